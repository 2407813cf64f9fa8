"""The one loop that holds a program to its limits."""

import time
from collections.abc import Callable
from typing import TypeVar

from othello._sandbox.child import Child
from othello._sandbox.jobs import stop_if_cancelled
from othello._sandbox.limits import OverLimitError

T = TypeVar("T")

INTERVAL = 0.01
# Extra time for passing the question and the answer, so a program may use its whole limit.
_GRACE = 0.03
# A program that used less of the processor than this, in such a period, was asleep or blocked.
_PERIOD, _LEAST_WORK = 0.25, 0.004


class Meter:
    """Counts the processor's `seconds` that `child` uses from now on, and its `idle_seconds`.

    Neither grows because the machine is busy, or because this process was suspended.
    """

    def __init__(self, child: Child, seconds: float, memory: float) -> None:
        self.seconds = self.idle_seconds = 0.0
        self._child, self._most_seconds, self._memory = child, seconds, memory
        self._started = self._period_started = time.monotonic()
        self._used_before = self._used_before_period = child.tree.processor_seconds()

    def wait_for(self, look: Callable[[], T | None]) -> T:
        """Call `look`, which waits up to `INTERVAL`, until it gives a value. Raise at a limit."""
        while True:
            stop_if_cancelled()
            found = look()
            self._child.check_size(self._memory)
            self._count()
            is_stuck = self.idle_seconds > self._most_seconds + _PERIOD
            if is_stuck or self.seconds > self._most_seconds + _GRACE:
                raise OverLimitError("time")
            if found is not None:
                return found

    def _count(self) -> None:
        now, used = time.monotonic(), self._child.tree.processor_seconds()
        self.seconds = used - self._used_before
        if not self._child.is_on_one_core:  # On several cores, this could exceed elapsed time.
            self.seconds = min(self.seconds, now - self._started)
        if now - self._period_started >= _PERIOD:
            if used - self._used_before_period < _LEAST_WORK:
                self.idle_seconds += _PERIOD
            self._period_started, self._used_before_period = now, used
