"""What a player is, and the two that do not search."""

import random
from collections.abc import Callable
from typing import TypeAlias

from othello import OthelloError, Position, _core
from othello._base.types import Square, SquareLike
from othello._support.arguments import whole_number

Player: TypeAlias = Callable[[Position], SquareLike]


def moves_of(position: Position) -> list[Square]:
    if not isinstance(position, _core._Board):
        raise TypeError(f"a player is given a Position, not {type(position).__name__}")
    moves = position.legal_moves()
    if not moves:
        why = "the game is over" if position.is_over else "the side to move must pass"
        raise OthelloError(f"a player has no move to choose: {why}")
    return moves


class RandomPlayer:
    """Plays any legal move. Without a `seed` it draws on the `random` module."""

    def __init__(self, seed: int | None = None) -> None:
        self.seed = None if seed is None else whole_number(seed, "seed")
        self._generator = None if seed is None else random.Random(self.seed)

    def __call__(self, position: Position) -> Square:
        moves = moves_of(position)
        # Of a generator's methods, only `random` is promised to stay the same in every Python.
        return moves[int((self._generator or random).random() * len(moves))]

    def __repr__(self) -> str:
        return f"RandomPlayer(seed={self.seed})"


class GreedyPlayer:
    """Flips as many discs as it can. Of equal moves it takes the first, row by row."""

    def __call__(self, position: Position) -> Square:
        return max(moves_of(position), key=lambda move: len(position.flips(move)))

    def __repr__(self) -> str:
        return "GreedyPlayer()"
