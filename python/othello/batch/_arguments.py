"""Checks of the numbers and arrays that callers pass."""

import operator
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from othello import ArgumentError
from othello._base.types import BoardLike
from othello._core import Position, othello
from othello._support.arguments import drawn_seed, whole_number, worker_count
from othello.records._games import position_of

_MOST_THREADS = 1024
_INT64 = np.iinfo(np.int64)


def array(values: ArrayLike, name: str) -> NDArray[Any]:
    try:
        return np.asarray(values)
    except ValueError as error:
        raise ArgumentError(f"{name} must be a regular array: {error}") from None


def integers(values: ArrayLike, name: str) -> NDArray[np.int64]:
    """Integers of any type as int64. One that is too large saturates, and so stays out of range."""
    if type(values) is np.ndarray and values.dtype == np.int64:  # As `argmax` gives them.
        return values
    found = array(values, name)
    # NumPy would turn a bool among ints into 1, and a huge or unsigned int among them into a float.
    is_list = isinstance(values, list | tuple) and found.ndim == 1
    if found.dtype.kind == "O" or (is_list and not _are_small_ints(values, found)):
        items = np.asarray(values, object)
        exact = [_saturated(item, name, index) for index, item in enumerate(items.flat)]
        return np.array(exact, np.int64).reshape(items.shape)
    if found.dtype.kind not in "iu":
        raise TypeError(f"{name} must be integers, not {found.dtype}")
    if found.dtype.kind == "u" and found.dtype.itemsize == 8:
        found = np.minimum(found, np.uint64(_INT64.max))
    return found.astype(np.int64, copy=False)


def in_one_piece(values: NDArray[Any]) -> NDArray[Any]:
    """Return the array, or a copy if it is not contiguous and aligned, as the engine needs."""
    flags = values.flags
    return values if flags.c_contiguous and flags.aligned else values.copy()


def filled_array(
    write: Callable[[NDArray[Any]], None], shape: tuple[int, ...], kind: type
) -> NDArray[Any]:
    """Make an uninitialised array, and have `write` fill every byte of it."""
    values: NDArray[Any] = np.empty(shape, kind)
    write(values)
    return values


def thread_count(threads: SupportsIndex | None) -> int:
    return worker_count(threads, "threads", _MOST_THREADS)


def actions_of(actions: ArrayLike, n: int) -> NDArray[np.int64]:
    """An action for each of `n` games, as the engine takes them."""
    chosen = integers(actions, "actions")
    if chosen.shape != (n,):
        raise ArgumentError(f"actions must have shape ({n},), one a game, not {chosen.shape}")
    return in_one_piece(chosen)


def mask_bytes(where: ArrayLike | None, n: int) -> bytes | None:
    """A bool for each of `n` games, as the engine takes them. `None` picks them all."""
    if where is None:
        return None
    mask = array(where, "where")
    if mask.dtype != np.bool_:
        raise TypeError(f"where must be booleans, one a game, not {mask.dtype}")
    if mask.shape != (n,):
        raise ArgumentError(f"where must have shape ({n},), one a game, not {mask.shape}")
    return mask.tobytes()


def positions_of(boards: Iterable[BoardLike], taker: str, most: int) -> list[Position]:
    if isinstance(boards, str | Position | othello) or not isinstance(boards, Iterable):
        raise TypeError(f"{taker} takes many positions; for one, pass [position] * n")
    positions = [position_of(board) for board in islice(boards, most + 1)]
    if len(positions) > most:
        raise ArgumentError(f"{taker} takes at most {most:,} games")
    return positions


def seed_of(seed: SupportsIndex | None) -> int:
    return drawn_seed() if seed is None else whole_number(seed, "seed", 0, 2**64 - 1)


def _are_small_ints(values: Any, found: NDArray[Any]) -> bool:
    return found.dtype.kind == "i" and {bool, np.bool_}.isdisjoint(map(type, values))


def _saturated(item: Any, name: str, index: int) -> int:
    if isinstance(item, bool | np.bool_) or not hasattr(item, "__index__"):
        raise TypeError(f"{name} must be integers, but index {index} is {type(item).__name__}")
    return min(max(operator.index(item), _INT64.min), _INT64.max)
