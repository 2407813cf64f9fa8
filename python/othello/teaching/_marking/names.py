"""Compares people's names, which each platform and each teacher spells in their own way."""

import functools

from othello._support.names import plain_words

_SHORTEST_PART = 3


@functools.lru_cache(maxsize=2**14)
def words_of(name: str) -> tuple[str, ...]:
    """Split a name into words without accents, which a platform may drop from a file's name."""
    return tuple(plain_words(name))


def squashed(name: str) -> str:
    """Join a name's words, since Moodle drops a group's punctuation and Canvas drops spaces."""
    return "".join(words_of(name))


def is_name_of(written: str, name: str, id: str) -> bool:
    """Say whether `written` is the id, or the whole name with the family name first or last."""

    def orders(text: str) -> set[str]:
        words = words_of(text)
        return {"".join(words[at:] + words[:at]) for at in range(len(words))}

    return bool(id and written == id) or bool(orders(written) & orders(name))


def mentions(written: str, name: str, id: str) -> bool:
    """Say whether a word of `written` is the id or the whole name, as in doejane_fixed."""
    return any(is_name_of(word, name, id) for word in words_of(written))


def could_mean(written: str, name: str) -> bool:
    """Say whether `written` is one part of the name, as doe is of Jane Doe and of doejane."""
    part, whole = squashed(written), squashed(name)
    is_an_end = len(words_of(name)) == 1 and (whole.startswith(part) or whole.endswith(part))
    return len(part) >= _SHORTEST_PART and (part in words_of(name) or is_an_end)
