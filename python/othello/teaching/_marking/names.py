"""Labels and compares people's names, which platforms and teachers spell in many ways."""

from collections import Counter
from collections.abc import Iterable

from othello._support.names import plain_words

_SHORTEST_PART = 3


def with_id(name: str, id: str) -> str:
    return f"{name} ({id})" if id else name


def labels_of(students: Iterable[tuple[str, str]]) -> dict[tuple[str, str], str]:
    """Label each `(name, id)` with its name, adding the id if someone else has that name too."""
    everyone = dict.fromkeys(students)
    uses = Counter(name for name, _ in everyone)
    return {(name, id): f"{name} ({id})" if uses[name] > 1 else name for name, id in everyone}


def squashed(name: str) -> str:
    """Join a name's words, since Moodle drops a group's punctuation and Canvas drops spaces."""
    return "".join(plain_words(name))


def is_name_of(written: str, name: str, id: str) -> bool:
    """Say whether `written` is the id, or the whole name with the family name first or last."""

    def orders(text: str) -> set[str]:
        words = plain_words(text)
        return {"".join(words[at:] + words[:at]) for at in range(len(words))}

    return bool(id and written == id) or bool(orders(written) & orders(name))


def mentions(written: str, name: str, id: str) -> bool:
    """Say whether a word of `written` is the id or the whole name, as in doejane_fixed."""
    return any(is_name_of(word, name, id) for word in plain_words(written))


def could_mean(written: str, name: str) -> bool:
    """Say whether `written` is one part of the name, as doe is of Jane Doe and of doejane."""
    part, whole = squashed(written), squashed(name)
    is_an_end = len(plain_words(name)) == 1 and (whole.startswith(part) or whole.endswith(part))
    return len(part) >= _SHORTEST_PART and (part in plain_words(name) or is_an_end)
