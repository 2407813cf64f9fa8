"""The named tuples that the engine hands out."""

from typing import NamedTuple


class Counts(NamedTuple):
    """The discs on the board."""

    black: int
    white: int


class Outcome(NamedTuple):
    """The official score, with empties to the winner, who is `None` in a draw."""

    winner: str | None
    black: int
    white: int


Counts.__module__ = Outcome.__module__ = "othello"
