"""Sets up the terminal for the commands in which a person types moves."""

import contextlib
import os
import sys

from othello import OthelloError


def prepare_keyboard(*, is_needed: bool) -> None:
    if sys.stdout is None or (sys.stdin is None and is_needed):
        raise OthelloError("standard input or output is closed, so nobody can play")
    if hasattr(sys.stdin, "reconfigure"):
        sys.stdin.reconfigure(errors="replace")
    if sys.stdin and sys.stdin.isatty():
        # It gives `input` the arrow keys. Windows has no such module, and needs none.
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401


def shows_colour() -> bool:
    is_capable = os.environ.get("TERM", "dumb") != "dumb" or "WT_SESSION" in os.environ
    is_unicode = sys.stdout.encoding.lower().startswith("utf")
    return sys.stdout.isatty() and is_capable and is_unicode and not os.environ.get("NO_COLOR")
