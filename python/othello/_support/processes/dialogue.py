"""A program that is spoken to a line at a time."""

import contextlib
import queue
import sys
import threading
import time
from collections.abc import Mapping, Sequence

from othello._support.files import PathLike
from othello._support.processes.child import Child
from othello._support.processes.meter import Meter
from othello._support.processes.output import Log

_LONGEST_LINE = 1 << 16
_MOST_WAITING_LINES = 200
_KEPT_LOG_BYTES = 4000


class Dialogue:
    """Starts `command`. `close` must end its life."""

    def __init__(
        self,
        command: Sequence[str],
        *,
        cwd: PathLike | None = None,
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self.child = Child(command, cwd=cwd, environment=environment)
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._is_closed = False
        try:
            self.log = Log(self.child.stderr, _KEPT_LOG_BYTES)
            self._reader = threading.Thread(target=self._read_lines, daemon=True)
            self._reader.start()
        except BaseException:
            self.child.kill()
            raise

    def send(self, message: bytes, *, is_last: bool = False) -> None:
        """If the program has gone, it is `receive` that says so."""
        pipe = self.child.process.stdin
        assert pipe
        if pipe.closed:
            return
        with contextlib.suppress(OSError):
            pipe.write(message)
            pipe.flush()
            if is_last:
                pipe.close()

    def receive(self, seconds: float = Meter.INTERVAL) -> bytes | None:
        """The next line with its end; empty if the program has ended; `None` after `seconds`."""
        with contextlib.suppress(queue.Empty):
            return self._lines.get(timeout=seconds)
        if self.child.process.poll() is None:
            return None
        # A child of the program may keep the pipe open, so its end is not waited for long.
        self._reader.join(0.5)
        return b"" if self._lines.empty() else self._lines.get()

    def waiting(self) -> list[bytes]:
        """The lines that have come and were not yet received."""
        return [self._lines.get() for _ in range(self._lines.qsize())]

    def close(self) -> int:
        """End the program and its children. Returns its exit code."""
        self._is_closed = True
        code = self.child.kill()
        self.log.join(1)
        return code

    def wait_for_end(self, seconds: float) -> None:
        self._reader.join(seconds)

    def wait_until_idle(self, seconds: float) -> None:
        """Let the program start up, until it sleeps as it does when it waits for input."""
        deadline, idle_looks, processor = time.monotonic() + seconds, 0, -1.0
        # Without Linux's word on it, only its processor time shows, in steps of 10 or 16 ms.
        pause = 0.001 if sys.platform == "linux" else 0.03
        while idle_looks < 2 and time.monotonic() < deadline and self.child.process.poll() is None:
            time.sleep(pause)
            if sys.platform == "linux":
                is_idle = not self.child.tree.wants_processor()
            else:
                before, processor = processor, self.child.tree.usage()[1]
                is_idle = processor == before
            idle_looks = idle_looks + 1 if is_idle else 0

    def _read_lines(self) -> None:
        with self.child.stdout as pipe:
            while line := pipe.readline(_LONGEST_LINE):
                self._lines.put(line)
                while self._lines.qsize() > _MOST_WAITING_LINES:
                    if self._is_closed:
                        return
                    time.sleep(0.001)
        self._lines.put(b"")
