"""The names of the well-known openings."""

import functools
from importlib import resources

from othello import Position, othello
from othello.records._games import GameLike, game_of


def opening_name(game: GameLike) -> str | None:
    """The longest named opening that a game follows, in any orientation and order of moves.

    `game` is a game, a record or a transcript; a position has a name only if an opening ends on it.

    >>> opening_name("c4e3f6e6f5"), opening_name("f5")
    ('Tiger', None)
    """
    names = _names()
    found = (names.get(position.canonical()) for position in reversed(game_of(game).positions()))
    return next(filter(None, found), None)


@functools.cache
def _names() -> dict[Position, str]:
    table = (resources.files("othello.explorer") / "openings.tsv").read_text(encoding="utf-8")
    rows = (line.split("\t") for line in table.splitlines() if not line.startswith("#"))
    return {othello.from_transcript(moves).position.canonical(): name for moves, name in rows}
