"""Named tuples, and aliases for annotations. `import othello` does not load this module."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, SupportsFloat, SupportsIndex, TypeAlias

from othello._core import Position, othello

Square: TypeAlias = tuple[int, int]
SquareLike: TypeAlias = str | Sequence[SupportsIndex]
BoardLike: TypeAlias = str | Iterable[Iterable[str | SupportsFloat]] | Position | othello


class Counts(NamedTuple):
    """The number of discs that each side has on the board."""

    black: int
    white: int


class Outcome(NamedTuple):
    """The official score, in which empty squares go to the winner. A draw's `winner` is `None`."""

    winner: str | None
    black: int
    white: int


class Clock(NamedTuple):
    """The seconds left for this `move` and for the player's whole `game`; `None` is no limit."""

    move: float | None
    game: float | None


Clock.__module__ = "othello.players"
Counts.__module__ = Outcome.__module__ = "othello"
