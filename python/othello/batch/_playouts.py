"""Uniformly random games."""

from typing import Literal, SupportsIndex, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from othello._base.types import BoardLike
from othello._core import random_playouts
from othello._support.arguments import whole_number
from othello.batch._arguments import seed_of, thread_count
from othello.records._games import position_of

_MOST_PLAYOUTS = 200_000_000
_MOST_WITH_MOVES = 10_000_000

ScoreArray: TypeAlias = NDArray[np.int32]
MoveArray: TypeAlias = NDArray[np.int8]


@overload
def playouts(
    position: BoardLike,
    n: SupportsIndex,
    *,
    seed: SupportsIndex | None,
    threads: SupportsIndex | None = None,
    moves: Literal[False] = False,
) -> ScoreArray: ...
@overload
def playouts(
    position: BoardLike,
    n: SupportsIndex,
    *,
    seed: SupportsIndex | None,
    threads: SupportsIndex | None = None,
    moves: Literal[True],
) -> tuple[ScoreArray, MoveArray]: ...
def playouts(
    position: BoardLike,
    n: SupportsIndex,
    *,
    seed: SupportsIndex | None,
    threads: SupportsIndex | None = None,
    moves: bool = False,
) -> ScoreArray | tuple[ScoreArray, MoveArray]:
    """Play `n` uniformly random games, and return each one's final score: Black minus White.

    Empty squares go to the winner. For the fewest discs, it is White's discs minus Black's.

    With `moves=True` it returns `(scores, moves)`, where each row
    of `moves` has a game's actions, passes included, padded with -1. `seed` alone decides the
    games, and None picks a new one. By default every processor is used.

    >>> scores = playouts(Position(), 1000, seed=1)
    >>> scores.shape, bool(abs(scores).max() <= 64)
    ((1000,), True)
    """
    games = whole_number(n, "n", 0, _MOST_WITH_MOVES if moves else _MOST_PLAYOUTS)
    start, key = position_of(position), seed_of(seed)
    workers = thread_count(threads)
    played = np.frombuffer(random_playouts(start, games, key, workers, bool(moves)), np.int8)
    scores = played[:games].astype(np.int32)
    if not moves:
        return scores
    rows = played[games:].reshape(games, -1 if games else 0)
    longest = int((rows.max(axis=0, initial=-1) >= 0).sum())
    return scores, rows[:, :longest].copy()
