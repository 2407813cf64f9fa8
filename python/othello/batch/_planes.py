"""Positions as planes, and the symmetries of planes and policies."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from othello import ArgumentError
from othello._base.errors import OthelloError
from othello._base.types import BoardLike
from othello._core import Position, Record, action_sources, othello, position_planes
from othello.batch._arguments import array, integers
from othello.records._games import position_of

_SIZES = (4, 6, 8)
_FIRST_MOVE = re.compile("[a-h][1-8]", re.IGNORECASE)


def to_planes(
    position: BoardLike | Sequence[Position | othello | Record | str],
) -> NDArray[np.bool_]:
    """Shape `(2, size, size)`: the discs of the side to move, then its opponent's.

    A list of n positions, games, records or transcripts gives `(n, 2, size, size)`.
    """
    if isinstance(position, list | tuple) and position and _is_a_game(position[0]):
        boards = list(map(position_of, position))
        if others := [at for at, board in enumerate(boards) if board.size != boards[0].size]:
            raise OthelloError(f"the position at index {others[0]} has another size than the first")
        return np.stack(list(map(to_planes, boards)))
    board = position_of(position)
    return np.frombuffer(position_planes(board), np.bool_).reshape(2, board.size, board.size)


def _is_a_game(item: object) -> bool:
    """Say whether a list's item is a game or a position, rather than a row of a board."""
    is_moves = isinstance(item, str) and _FIRST_MOVE.match(item) is not None
    return is_moves or isinstance(item, Position | othello | Record)


def from_planes(planes: ArrayLike, turn: str = "B") -> Position:
    """The Position with `turn` to move, whose discs are the first of two planes of 0 and 1.

    >>> position = Position().after("f5")
    >>> from_planes(to_planes(position), "W") == position
    True
    """
    discs = array(planes, "planes")
    if discs.shape not in [(2, size, size) for size in _SIZES]:
        raise OthelloError(
            f"planes must have shape (2, size, size) with size 4, 6 or 8, not {discs.shape}"
        )
    if discs.dtype.kind not in "biuf" or not np.isin(discs, (0, 1)).all():
        raise ArgumentError("planes must hold only 0 and 1")
    mover, opponent = discs.astype(np.bool_)
    if (shared := np.argwhere(mover & opponent) + 1).size:
        raise OthelloError("both planes have a disc on ({},{})".format(*shared[0]))
    ours, theirs = "BW" if Position(turn=turn).turn == "B" else "WB"
    return Position(np.where(mover, ours, np.where(opponent, theirs, "-")).tolist(), turn)


def transform(
    observations: ArrayLike, policies: ArrayLike, symmetry: ArrayLike
) -> tuple[NDArray[Any], NDArray[Any]]:
    """Turn or mirror observations and policies together, and return new arrays of the two.

    `observations` has shape `(..., planes, size, size)` and `policies` `(..., size * size + 1)`,
    in any dtype. `symmetry` counts from 0 to 7 in the order of `Position.symmetries()`: one
    number for all, or one for each sample. The pass entry stays last.
    """
    planes, weights = _matched(observations, policies)
    chosen, samples = integers(symmetry, "symmetry"), weights.shape[:-1]
    if chosen.shape not in ((), samples):
        raise OthelloError(
            f"symmetry must be one number or have shape {samples}, not {chosen.shape}"
        )
    if (wrong := chosen[(chosen < 0) | (chosen > 7)]).size:
        raise ArgumentError(f"symmetry must be from 0 to 7, not {wrong[0]}")
    size = planes.shape[-1]
    sources = _sources(size)[chosen]
    squares = planes.reshape(*planes.shape[:-2], size * size)
    if chosen.ndim == 0:
        return squares.take(sources[:-1], -1).reshape(planes.shape), weights.take(sources, -1)
    images = np.take_along_axis(squares, sources[..., None, :-1], -1)
    return images.reshape(planes.shape), np.take_along_axis(weights, sources, -1)


def symmetries(observations: ArrayLike, policies: ArrayLike) -> tuple[NDArray[Any], NDArray[Any]]:
    """All 8 results of `transform`, along a new first axis, with the identity first.

    >>> from othello.batch import Batch
    >>> batch = Batch(100)
    >>> [images.shape for images in symmetries(batch.observations, batch.legal_mask)]
    [(8, 100, 2, 8, 8), (8, 100, 65)]
    """
    planes, weights = _matched(observations, policies)
    images = [transform(planes, weights, symmetry) for symmetry in range(8)]
    return np.stack([image[0] for image in images]), np.stack([image[1] for image in images])


def _matched(observations: ArrayLike, policies: ArrayLike) -> tuple[NDArray[Any], NDArray[Any]]:
    planes = array(observations, "observations")
    weights = array(policies, "policies")
    if planes.ndim < 3 or planes.shape[-2:] not in [(size, size) for size in _SIZES]:
        raise OthelloError(
            "observations must have shape (..., planes, size, size) with size 4, 6 or 8, "
            f"not {planes.shape}"
        )
    wanted = (*planes.shape[:-3], planes.shape[-1] ** 2 + 1)
    if weights.shape != wanted:
        raise OthelloError(
            f"policies must have shape {wanted} to match the observations, not {weights.shape}"
        )
    return planes, weights


def _sources(size: int) -> NDArray[np.intp]:
    return np.frombuffer(b"".join(action_sources(size)), np.uint8).reshape(8, -1).astype(np.intp)
