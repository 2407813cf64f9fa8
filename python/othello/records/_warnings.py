"""What reading can warn of."""

import warnings


class SkippedGameWarning(UserWarning):
    """A broken game that `on_error="skip"` left out, or an unreadable archive in a zip."""


class ScoreWarning(UserWarning):
    """A finished game whose recorded score names another winner than its board does."""


class GuessedEncodingWarning(UserWarning):
    """A file that is not Unicode, so that names in it may be garbled."""


def warn(category: type[Warning], message: str, file: str, line: int | None = None) -> None:
    # No registry: it would remember every message, and hide them on a second reading.
    warnings.warn_explicit(message, category, file, line or 0, "othello.records")
