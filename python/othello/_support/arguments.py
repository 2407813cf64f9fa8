"""Checks of arguments, with the same words everywhere."""

import itertools
import math
import numbers
import operator
import os
import random
import sys
from collections.abc import Collection
from typing import SupportsIndex, cast

from othello import ArgumentError  # Stored pickles look for it here too.

MOST_SEARCH_THREADS = 256
MOST_JOBS = 256
MOST_WORKERS = 1024
# Work is marked out of this, unless a teacher gives other points.
FULL_SCORE = 100
VISIBILITIES = ("visible", "hidden", "after_due_date", "after_published")


def whole_number(
    value: object, name: str, least: int | None = None, most: int | None = None
) -> int:
    """`value` as an `int`, from `least` to `most` if they are given."""
    # NumPy's bool had `__index__` before NumPy 2.3.
    if type(value).__name__ in ("bool", "bool_") or not isinstance(value, SupportsIndex):
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}")
    number = operator.index(value)
    if (least is not None and number < least) or (most is not None and number > most):
        if least is None or most is None:
            allowed = f"at least {least:,}" if most is None else f"at most {most:,}"
        else:
            allowed = f"from {least:,} to {most:,}"
        raise ArgumentError(f"{name} must be {allowed}, not {number:,}")
    return number


def checked_plies(opening_plies: object, size: int) -> int:
    """Check the length of a random opening, which may fill up to half of the board."""
    return whole_number(opening_plies, "opening_plies", 0, size * size // 2)


def drawn_seed() -> int:
    """A seed that nobody can guess, and that any reader of JSON or TOML keeps exactly."""
    return random.SystemRandom().randrange(10**15)


def positive_number(value: object, name: str, most: float = math.inf) -> float:
    """`value` as a `float` above zero and at most `most`."""
    number = _real_number(value, name)
    if not 0 < number <= most:
        ceiling = "" if math.isinf(most) else f" and at most {most:,}"
        raise ArgumentError(f"{name} must be above 0{ceiling}, not {value}")
    return float(number)


def share(value: object, name: str) -> float:
    """`value` as a `float` from 0 to 1."""
    number = _real_number(value, name)
    if not 0 <= number <= 1:
        raise ArgumentError(f"{name} must be from 0 to 1, not {value}")
    return float(number)


def shares_of(total: float, count: int, *, digits: int) -> list[float]:
    """Divide `total` evenly. Rounding the running sum keeps the shares' sum exact."""
    sums = [round(total * done / count, digits) for done in range(count + 1)]
    return [round(after - before, digits) for before, after in itertools.pairwise(sums)]


def _real_number(value: object, name: str) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    return cast(float, value)


def time_limit(value: object, name: str) -> float | None:
    """`value` as seconds, or `None` for no limit."""
    return None if value is None or value == math.inf else positive_number(value, name)


def worker_count(value: object, name: str, most: int) -> int:
    """`value` as a number of threads or processes. `None` is one for each usable core."""
    return min(_usable_cores(), most) if value is None else whole_number(value, name, 1, most)


def _usable_cores() -> int:
    if sys.platform == "emscripten":  # A browser may count its cores, but starts no thread.
        return 1
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def one_of(value: str, name: str, choices: Collection[str]) -> str:
    if value not in choices:
        raise ArgumentError(f"{name} is one of {', '.join(choices)}, not {value!r}")
    return value


def checked_visibility(visibility: str) -> str:
    """Check the setting that says when Gradescope shows students their results."""
    return one_of(visibility, "visibility", VISIBILITIES)
