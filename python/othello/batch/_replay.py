"""Recorded games as arrays."""

from collections.abc import Iterable
from itertools import islice
from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from othello import ArgumentError
from othello._base.errors import OthelloError
from othello._base.types import BoardLike
from othello._core import Position, othello, replay_games
from othello.batch._arguments import array, in_one_piece, integers, thread_count
from othello.records._games import position_of

_MOST_PLIES = 100_000_000
# Ctrl-C is noticed after each piece.
_PLIES_IN_A_PIECE = 1 << 20


class Replay(NamedTuple):
    """How each game stands after each ply. Every array starts with the axes `(games, plies)`.

    `boards` has 1 for black and -1 for white; `legal_mask` the actions that can come next;
    `flipped` the discs that the ply turned; and `turns` 0 where Black is next, 1 where White is.
    In the padding `turns` is -1, and the others are zero.
    """

    boards: NDArray[np.int8]
    legal_mask: NDArray[np.bool_]
    flipped: NDArray[np.bool_]
    turns: NDArray[np.int8]


def replay(
    moves: ArrayLike,
    *,
    size: int = 8,
    passes: bool = True,
    starts: BoardLike | Iterable[BoardLike] | None = None,
    threads: SupportsIndex | None = None,
) -> Replay:
    """The board, the legal actions, the flips and the turn after each ply of many games.

    `moves` has a row of actions for each game, padded with -1, as `playouts` and
    `records.to_arrays` give it. With `passes=False` the rows hold no passes, and each forced one
    is made at once. `starts` is a position, or one for each game, in place of the usual start on a
    board of `size`. An illegal action raises IllegalMoveError, with its game as `index`.
    Many games use every core unless `threads` says otherwise.

    >>> played = replay([[37, 43], [19, -1]])
    >>> played.boards.shape, played.turns.tolist()
    ((2, 2, 8, 8), [[1, 0], [1, -1]])
    """
    rows, workers = _rows(moves), thread_count(threads)
    games, plies = rows.shape
    begun = _starts(starts, size, games)
    side = begun[0].size if begun else size
    played = Replay(
        np.empty((games, plies, side, side), np.int8),
        np.empty((games, plies, side * side + 1), np.bool_),
        np.empty((games, plies, side, side), np.bool_),
        np.empty((games, plies), np.int8),
    )
    step = max(1, _PLIES_IN_A_PIECE // max(1, plies))
    for first in range(0, games, step):
        piece = slice(first, first + step)
        actions = in_one_piece(integers(rows[piece], "moves"))
        arrays = [whole[piece] for whole in played]
        replay_games(begun[piece], actions, bool(passes), first, workers, arrays)
    return played


def _rows(moves: ArrayLike) -> NDArray[Any]:
    if hasattr(moves, "starts"):
        raise TypeError("give the fields of to_arrays: replay(arrays.moves, starts=arrays.starts)")
    rows = array(moves, "moves, padded with -1,")
    if rows.ndim != 2:
        raise ArgumentError(f"moves must have shape (games, plies), not {rows.shape}")
    if max(rows.size, len(rows)) > _MOST_PLIES:
        raise OthelloError(
            f"replay takes at most {_MOST_PLIES:,} plies, padding included, but moves has shape"
            f" {rows.shape}; replay a slice at a time"
        )
    return rows


def _starts(starts: Any, size: int, games: int) -> list[Position]:
    usual = Position(size=size)
    if starts is None or isinstance(starts, str | Position | othello):
        return [usual if starts is None else position_of(starts)] * games
    given = islice(starts, games + 1)
    begun = [start if isinstance(start, Position) else position_of(start) for start in given]
    if len(begun) != games:
        raise ArgumentError(f"starts must be one Position, or one for each of the {games:,} games")
    for index, start in enumerate(begun):
        if start.size != begun[0].size:
            raise OthelloError(f"starts[{index}] has another size than the first")
    return begun
