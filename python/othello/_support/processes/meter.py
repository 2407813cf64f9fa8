"""Times a program so that a busy machine is not held against it."""

import time

from othello._support.processes.child import Child

# A program that has used no processor for this long is asleep, whatever the system says of it.
_LONGEST_WAIT = 1.0


class Meter:
    """Counts `seconds` on the clock, less those spent waiting for a processor.

    It learns only by being asked: call `sample` about every `INTERVAL`. Work that ends before the
    first sample costs no system call.
    """

    INTERVAL = 0.01

    def __init__(self, child: Child) -> None:
        self.memory = 0
        self._tree = child.tree
        self._sampled = self._started = self._last_active = time.monotonic()
        self._processor: float | None = None
        self._counted = 0.0

    @property
    def seconds(self) -> float:
        now = time.monotonic()
        return min(now - self._started, self._counted + min(now - self._sampled, self.INTERVAL))

    @property
    def is_due(self) -> bool:
        return time.monotonic() - self._sampled >= self.INTERVAL

    def sample(self) -> None:
        self.memory, processor = self._tree.usage()
        now = time.monotonic()
        passed = now - self._sampled
        if self._processor is None:
            used = min(passed, self.INTERVAL)
        else:
            used = max(0.0, processor - self._processor)
        if used:
            self._last_active = now
        is_asleep = now - self._last_active > _LONGEST_WAIT or not self._tree.wants_processor()
        self._counted += max(used, passed) if is_asleep else used
        self._processor, self._sampled = processor, now
