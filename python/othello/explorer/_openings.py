"""The names of the well-known openings."""

import difflib
import functools
from importlib import resources

from othello import OthelloError, Position, othello
from othello._support.names import plain_words
from othello._support.text import quoted
from othello.records._games import GameLike, game_of


def opening_name(game: GameLike) -> str | None:
    """Name the longest known opening that a game follows, in any orientation or order of moves.

    `game` is a game, a record or a transcript; a position has a name only if an opening ends on it.

    >>> opening_name("c4e3f6e6f5"), opening_name("f5")
    ('Tiger', None)
    """
    names = _names()
    found = (names.get(position.canonical()) for position in reversed(game_of(game).positions()))
    return next(filter(None, found), None)


def opening(name: str) -> othello:
    """Return a game with the named opening played. Case and the word "opening" are ignored.

    >>> opening("tiger").transcript()
    'f5d6c3d3c4'
    """
    if not isinstance(name, str):
        raise TypeError(f"opening takes a name such as 'tiger', not {type(name).__name__}")
    lines = {_key(known): (moves, known) for moves, known in reversed(_table())}
    if _key(name) in lines:
        return othello.from_transcript(lines[_key(name)][0])
    close = [
        repr(lines[key][1]) for key in difflib.get_close_matches(_key(name), lines, cutoff=0.7)
    ]
    advice = f"; did you mean {' or '.join(close)}?" if close else ""
    raise OthelloError(f"no opening is called {quoted(name)}{advice}")


def _key(name: str) -> str:
    return "".join(word for word in plain_words(name) if word != "opening")


@functools.cache
def _table() -> list[list[str]]:
    """Read openings.tsv as rows of [moves, name]."""
    table = (resources.files("othello.explorer") / "openings.tsv").read_text(encoding="utf-8")
    return [line.split("\t") for line in table.splitlines() if not line.startswith("#")]


@functools.cache
def _names() -> dict[Position, str]:
    return {othello.from_transcript(moves).position.canonical(): name for moves, name in _table()}
