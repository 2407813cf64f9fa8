"""Finds a player from a name as someone would type it."""

import difflib
from collections.abc import Sequence

from othello import OthelloError
from othello._support.names import plain_words
from othello._support.text import listed, quoted

_MOST_SUGGESTIONS = 5


class Players:
    """The players' names in a database. A player's number is the index of the name."""

    def __init__(self, names: Sequence[str]) -> None:
        self._numbers = {name: number for number, name in enumerate(names)}
        self._words = {name: words_in(name) for name in names}

    def number(self, typed: str) -> int:
        """Find the one player with this name, or else with these words in any order or case."""
        if not isinstance(typed, str):
            raise TypeError(f"player must be a name, not {type(typed).__name__}")
        if typed in self._numbers:
            return self._numbers[typed]
        wanted = words_in(typed)
        partly = [name for name, words in self._words.items() if wanted and wanted <= words]
        found = [name for name in partly if self._words[name] == wanted] or partly
        if len(found) == 1:
            return self._numbers[found[0]]
        if found:
            raise OthelloError(f"{len(found)} players match {quoted(typed)}: {_listed(found)}")
        close = self._close_to(wanted)
        advice = f"; the closest are {_listed(close)}" if close else ""
        raise OthelloError(f"no game has a player called {quoted(typed)}{advice}")

    def _close_to(self, wanted: frozenset[str]) -> list[str]:
        known = {word for words in self._words.values() for word in words}
        longest = max(sorted(wanted), key=len, default="")
        close = difflib.get_close_matches(longest, known, _MOST_SUGGESTIONS, 0.75)
        return [name for word in close for name, words in self._words.items() if word in words]


def words_in(name: str) -> frozenset[str]:
    """Return the words of a name, without case or accents."""
    return frozenset(plain_words(name))


def _listed(names: Sequence[str]) -> str:
    return listed(list(map(quoted, names)), _MOST_SUGGESTIONS)
