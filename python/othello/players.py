"""Opponents. A player is any callable from a `Position` to a square, asked only when it can move.

>>> GreedyPlayer()(Position())
(3, 4)
"""

import random
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from othello import OthelloError, Position, _core
from othello._base.asking import Clock
from othello._base.terms import WHOLE_GAME, empties
from othello._base.types import Square, SquareLike
from othello._support.arguments import time_limit, whole_number

__all__ = ["Clock", "EnginePlayer", "GreedyPlayer", "Player", "RandomPlayer", "named"]

Player: TypeAlias = Callable[[Position], SquareLike]


class _Level(NamedTuple):
    depth: int
    exact_empties: int
    # Each move's score is blurred by up to this many discs either way.
    blur: float = 0


_LEVELS = {
    1: _Level(1, 0, 60),
    2: _Level(1, 0, 18),
    3: _Level(1, 0, 7),
    4: _Level(1, 4),
    5: _Level(2, 6),
    6: _Level(3, 9),
    7: _Level(4, 12),
    8: _Level(6, 14),
    9: _Level(8, 16),
    10: _Level(12, 20),
}
_DEFAULT_LEVEL = 5


def _moves(position: Position) -> list[Square]:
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
        moves = _moves(position)
        # Of a generator's methods, only `random` is promised to stay the same in every Python.
        return moves[int((self._generator or random).random() * len(moves))]

    def __repr__(self) -> str:
        return f"RandomPlayer(seed={self.seed})"


class GreedyPlayer:
    """Flips as many discs as it can. Of equal moves it takes the first, row by row."""

    def __call__(self, position: Position) -> Square:
        return max(_moves(position), key=lambda move: len(position.flips(move)))

    def __repr__(self) -> str:
        return "GreedyPlayer()"


class EnginePlayer:
    """The engine, on one thread, at a `level` from 1 to 10 (by default 5).

    Instead of a level, give the `depth` to look ahead, the `seconds` to think, or both. Without
    `seconds` it plays the same move in the same position on every machine.
    """

    def __init__(
        self, level: int | None = None, *, depth: int | None = None, seconds: float | None = None
    ) -> None:
        if depth is None and seconds is None:
            level = whole_number(_DEFAULT_LEVEL if level is None else level, "level", 1, 10)
        elif level is not None:
            raise OthelloError("give either a level, or a depth or seconds, but not both")
        self.level = level
        self.depth = None if depth is None else whole_number(depth, "depth", 1)
        self.seconds = time_limit(seconds, "seconds")

    def __call__(self, position: Position) -> Square:
        moves = _moves(position)
        depth = min(self.depth or WHOLE_GAME, WHOLE_GAME)
        if self.level is not None:
            level = _LEVELS[self.level]
            if level.blur:
                return _blurred_choice(Position(position), level) or moves[0]
            is_late = empties(position) <= level.exact_empties
            depth = WHOLE_GAME if is_late else level.depth
        return _core.best_move(position, depth, self.seconds) or moves[0]

    def __repr__(self) -> str:
        settings = (f"{name}={value}" for name, value in vars(self).items() if value is not None)
        return f"EnginePlayer({', '.join(settings)})"


def _blurred_choice(position: Position, level: _Level) -> Square | None:
    black, white = position.bitboards
    # Seeded by the position, so that a weak level is as repeatable as a strong one.
    generator = random.Random(black << 64 | white)
    scores = _core.analyse(position, level.depth, 1, None, None)[0]
    return max(scores, key=lambda scored: scored[1] + level.blur * 2 * generator.random())[0]


def named(name: str) -> Player:
    """The built-in player called `random`, `greedy`, or `level1` to `level10` (or just `7`)."""
    if not isinstance(name, str):
        kind = type(name).__name__
        raise TypeError(
            f"named takes a name such as 'level3', not {kind}; a level is EnginePlayer(3)"
        )
    word = name.strip().lower()
    if word in ("random", "greedy"):
        return RandomPlayer() if word == "random" else GreedyPlayer()
    number = word.removeprefix("level").lstrip(" -_:=")
    if number in map(str, _LEVELS):
        return EnginePlayer(int(number))
    raise OthelloError(f"{name!r} is no built-in player; use random, greedy, or level1 to level10")
