"""Checks of the numbers and arrays that callers pass."""

import operator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from othello._base.errors import OthelloError

_INT64 = np.iinfo(np.int64)


def array(values: ArrayLike, name: str) -> NDArray[Any]:
    try:
        return np.asarray(values)
    except ValueError as error:
        raise OthelloError(f"{name} must be a regular array: {error}") from None


def integers(values: ArrayLike, name: str) -> NDArray[np.int64]:
    """Integers of any type as int64. One that is too large saturates, and so stays out of range."""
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


def _are_small_ints(values: Any, found: NDArray[Any]) -> bool:
    return found.dtype.kind == "i" and {bool, np.bool_}.isdisjoint(map(type, values))


def _saturated(item: Any, name: str, index: int) -> int:
    if isinstance(item, bool | np.bool_) or not hasattr(item, "__index__"):
        raise TypeError(f"{name} must be integers, but index {index} is {type(item).__name__}")
    return min(max(operator.index(item), _INT64.min), _INT64.max)
