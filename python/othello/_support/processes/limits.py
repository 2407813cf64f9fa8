"""What a program may use, and the one loop that holds it to that."""

import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass
from typing import Literal, TypeVar

from othello._support.arguments import positive_number
from othello._support.processes.child import Child

T = TypeVar("T")

MIB = 2**20
MOST_MEMORY = 2**20
MOST_OUTPUT = 256
MOST_TIME = 3600
INTERVAL = 0.01
# A program that has used no processor for this long is asleep, whatever the system says of it.
_LONGEST_WAIT = 1.0


@dataclass(frozen=True)
class Limits:
    """Seconds and MiB. `time` is for one answer: a run of a solution, or a player's move."""

    time: float = math.inf
    memory: float = math.inf
    output: float = math.inf
    time_per_game: float = math.inf
    time_to_load: float = math.inf


RUN_LIMITS = Limits(time=2, memory=512, output=1)
# For a class's agents. Other players have these times, and any amount of memory.
CLASS_LIMITS = Limits(time=5.0, memory=1024, time_to_load=30.0)


def run_limits(time: float, memory: float, output: float) -> Limits:
    return Limits(
        positive_number(time, "the time limit", MOST_TIME),
        positive_number(memory, "the memory limit", MOST_MEMORY),
        positive_number(output, "the output limit", MOST_OUTPUT),
    )


class OverLimitError(Exception):
    def __init__(self, limit: Literal["time", "memory"]) -> None:
        self.limit = limit


class Meter:
    """Counts `seconds` on the clock, less those that `child` spent waiting for a processor.

    So a busy machine is not held against it. Work that ends within `INTERVAL` costs no system call.
    """

    def __init__(
        self, child: Child, seconds: float, memory: float, cancelled: threading.Event | None
    ) -> None:
        self._tree, self._cancelled = child.tree, cancelled
        self._most_seconds, self._most_bytes = seconds, memory * MIB
        self._sampled = self._started = self._last_active = time.monotonic()
        self._processor: float | None = None
        self._counted = 0.0

    @property
    def seconds(self) -> float:
        now = time.monotonic()
        return min(now - self._started, self._counted + min(now - self._sampled, INTERVAL))

    def wait_for(self, look: Callable[[], T | None]) -> T:
        """Call `look`, which waits up to `INTERVAL`, until it finds something within the limits."""
        while True:
            if self._cancelled and self._cancelled.is_set():
                raise CancelledError
            if self.seconds > self._most_seconds:
                raise OverLimitError("time")
            found = look()
            if found is None or time.monotonic() - self._sampled >= INTERVAL:
                self._sample()
            if found is not None:
                return found

    def _sample(self) -> None:
        memory, processor = self._tree.usage()
        if memory > self._most_bytes:
            raise OverLimitError("memory")
        now = time.monotonic()
        passed = now - self._sampled
        if self._processor is None:
            used = min(passed, INTERVAL)
        else:
            used = max(0.0, processor - self._processor)
        if used:
            self._last_active = now
        is_asleep = now - self._last_active > _LONGEST_WAIT or not self._tree.wants_processor()
        self._counted += max(used, passed) if is_asleep else used
        self._processor, self._sampled = processor, now
