"""A program that is spoken to a line at a time. The logger `othello.dialogue` gets every line."""

import contextlib
import logging
import math
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Iterator

from othello._sandbox.child import Child, Launch
from othello._sandbox.jobs import stop_if_cancelled
from othello._sandbox.meter import INTERVAL, Meter
from othello._support.excerpt import Excerpt

_LONGEST_LINE = 1 << 16
_MOST_WAITING_LINES = 200
_SURE_TO_FIT = 4000
_MOST_SLOWDOWN = 20
_SECONDS_TO_SETTLE = 0.1
_SECONDS_TO_END = 0.5

_logger = logging.getLogger("othello.dialogue")


class EndedError(Exception):
    def __init__(self, exit_code: int) -> None:
        self.exit_code = exit_code


class Dialogue:
    """Starts a program, which may use `memory` MiB. The caller must `close` the dialogue."""

    def __init__(self, launch: Launch, errors: Excerpt, memory: float = math.inf) -> None:
        # The processor's time that the latest line took.
        self.seconds = 0.0
        self._child, self._memory = Child(launch, errors), memory
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._is_closed = False
        _logger.debug("%d is %r", self._child.process.pid, launch.command)
        self._reader = threading.Thread(target=self._read_lines, daemon=True)
        try:
            self._reader.start()
        except BaseException:
            self._child.kill()
            raise

    @property
    def is_running(self) -> bool:
        return self._child.process.poll() is None

    def send(self, line: str) -> None:
        """Send a line. This does not fail if the program has ended; `lines` reports that."""
        _logger.debug("%d << %.200r", self._child.process.pid, line)
        if len(line) < _SURE_TO_FIT:
            self._write(line)
        else:  # A program that does not read must not block us.
            threading.Thread(target=self._write, args=[line], daemon=True).start()

    def _write(self, line: str) -> None:
        if pipe := self._child.process.stdin:
            with contextlib.suppress(OSError, ValueError):  # Its input may have been closed.
                pipe.write(f"{line}\n".encode())
                pipe.flush()

    def lines(self, seconds: float) -> Iterator[bytes]:
        """Yield each line as it comes, until EndedError or OverLimitError is raised."""
        meter = Meter(self._child, seconds, self._memory)
        while True:
            try:
                line = meter.wait_for(self._next_line)
            finally:
                self.seconds = meter.seconds
            if not line:
                raise EndedError(self.close())
            yield line

    def check_size(self) -> None:
        self._child.check_size(self._memory, is_due=True)

    def unread_lines(self) -> list[bytes]:
        return [self._lines.get() for _ in range(self._lines.qsize())]

    def end_input(self, seconds_to_end: float = 0) -> None:
        self._child.end_input()
        self._reader.join(seconds_to_end)

    def close(self) -> int:
        """End the program and its children. Returns its exit code."""
        self._is_closed = True
        return self._child.kill()

    def wait_for_errors(self) -> None:
        self._child.wait_for_errors()

    def wait_until_idle(self, seconds: float) -> bool:
        """Say whether the program sleeps, as when it awaits input, before it uses `seconds`."""
        tree, idle_looks = self._child.tree, 0
        used = first = tree.processor_seconds()
        # Except on Linux, only processor time shows idleness, and it moves in 10 or 16 ms steps.
        pause = 0.001 if sys.platform == "linux" else 0.03
        deadline = time.monotonic() + _MOST_SLOWDOWN * seconds
        while idle_looks < 2 and self.is_running:
            if used - first > seconds or time.monotonic() > deadline:
                break
            stop_if_cancelled()
            time.sleep(pause)
            self._child.check_size(self._memory)
            before, used = used, tree.processor_seconds()
            is_idle = not tree.wants_processor() if sys.platform == "linux" else used == before
            idle_looks = idle_looks + 1 if is_idle else 0
        return idle_looks == 2

    def falls_silent(self, seconds: float) -> bool:
        """Say whether the program goes idle within `seconds`, without ending or printing a line."""
        deadline = time.monotonic() + seconds
        while self._lines.empty() and self.is_running and time.monotonic() < deadline:
            if self.wait_until_idle(_SECONDS_TO_SETTLE):
                return self._lines.empty()
        return False

    def interrupt_python(self) -> bool:
        """Interrupt a Python program for its traceback. Return False for others, or on Windows."""
        if sys.platform == "win32" or not self._child.tree.interrupt("python"):
            return False
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._child.process.wait(_SECONDS_TO_END)
        self.wait_for_errors()
        return True

    def _next_line(self) -> bytes | None:
        """Return the next line, None if there is none yet, or b"" if the program has ended."""
        try:
            return self._lines.get(timeout=INTERVAL)
        except queue.Empty:
            if self.is_running:
                return None
        # A child of the program may keep the pipe open, so its end is not waited for long.
        self._reader.join(0.5)
        return b"" if self._lines.empty() else self._lines.get()

    def _read_lines(self) -> None:
        with self._child.stdout as pipe:
            while line := pipe.readline(_LONGEST_LINE):
                _logger.debug("%d >> %.200r", self._child.process.pid, line)
                self._lines.put(line)
                while self._lines.qsize() > _MOST_WAITING_LINES:
                    if self._is_closed:
                        return
                    time.sleep(0.001)
        self._lines.put(b"")
