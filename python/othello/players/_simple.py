"""What a player is, and the two that do not search."""

import random
from collections.abc import Callable
from typing import TypeAlias

from othello import OthelloError, Position, othello
from othello._base.types import Square, SquareLike
from othello._support.arguments import whole_number
from othello.records import Record
from othello.records._games import game_of

Player: TypeAlias = Callable[[Position], SquareLike]
# Our own players also take a game, its record, or its moves as text.
Asked: TypeAlias = Position | othello | Record | str


def board_of(given: Asked) -> Position | othello:
    if isinstance(given, Position | othello):
        return given
    if isinstance(given, str | Record):
        return game_of(given).game()
    raise TypeError(f"a player is given a Position, not {type(given).__name__}")


def moves_of(position: Position | othello) -> list[Square]:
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

    def __call__(self, position: Asked) -> Square:
        moves = moves_of(board_of(position))
        # Of a generator's methods, only `random` is promised to stay the same in every Python.
        return moves[int((self._generator or random).random() * len(moves))]

    def __repr__(self) -> str:
        return f"RandomPlayer(seed={self.seed})"


class GreedyPlayer:
    """Plays the first of the moves that flip the most discs, or the fewest if that is the goal."""

    def __call__(self, position: Asked) -> Square:
        board = board_of(position)
        best = max if board.goal == "most" else min
        return best(moves_of(board), key=lambda move: len(board.flips(move)))

    def __repr__(self) -> str:
        return "GreedyPlayer()"
