"""Checks of numeric arguments, with the same words everywhere."""

import math
import numbers
import operator
import os
from typing import SupportsIndex

from othello._errors import OthelloError


def whole_number(value: object, name: str, least: int, most: int | None = None) -> int:
    """`value` as an `int` from `least` to `most`."""
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise TypeError(f"{name} is a whole number, not {type(value).__name__}")
    number = operator.index(value)
    if number < least or (most is not None and number > most):
        allowed = f"at least {least}" if most is None else f"from {least} to {most}"
        raise OthelloError(f"{name} must be {allowed}, not {number}")
    return number


def time_limit(value: object, name: str) -> float | None:
    """`value` as seconds above zero, or `None` for no limit."""
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} is a number of seconds, not {type(value).__name__}")
    seconds = float(value)
    if not seconds > 0:
        raise OthelloError(f"{name} must be above 0, not {value}")
    return None if math.isinf(seconds) else seconds


def usable_cores() -> int:
    """The cores that this process may run on."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
