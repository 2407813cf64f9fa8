"""Checks of the numbers that callers pass."""

import numbers
import operator
from typing import SupportsIndex

from othello import OthelloError


def whole_number(name: str, value: object, within: range | None = None) -> int:
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}")
    number = operator.index(value)
    if within is not None and number not in within:
        raise OthelloError(f"{name} must be from {within[0]} to {within[-1]:,}, not {number:,}")
    return number


def positive_number(name: str, value: object, most: int) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    if not (value <= most and float(value) > 0):
        raise OthelloError(f"{name} must be above 0 and at most {most:,}, not {value}")
    return float(value)
