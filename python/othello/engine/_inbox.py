"""Commands that are read ahead, so that a `ping` can interrupt a search."""

import queue
import threading
import time
from collections.abc import Iterable, Iterator

# A script may end its input and still want the answers, but nobody waits for long.
_SECONDS_AFTER_END = 10.0


class Interrupted(Exception):
    """Nobody wants the answer to the search that is running."""


class Inbox:
    """Yields each line as its first word and the rest, up to `quit` or the end."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._commands: queue.SimpleQueue[tuple[str, str] | None] = queue.SimpleQueue()
        # Each count is changed by one thread only.
        self._pings_read = self._pings_taken = 0
        self._ended_at: float | None = None
        threading.Thread(target=self._read, args=(lines,), daemon=True).start()

    def __iter__(self) -> Iterator[tuple[str, str]]:
        while command := self._commands.get():
            if command[0] == "ping":
                self._pings_taken += 1
            if self._ended_at is not None:
                self._ended_at = time.monotonic()
            yield command

    def check(self, _progress: object = None) -> None:
        """Raises `Interrupted` if the present command should be dropped."""
        ended_at = self._ended_at
        is_abandoned = ended_at is not None and time.monotonic() > ended_at + _SECONDS_AFTER_END
        if is_abandoned or self._pings_read > self._pings_taken:
            raise Interrupted

    def _read(self, lines: Iterable[str]) -> None:
        try:
            for line in lines:
                name, _, rest = " ".join(line.lstrip("\ufeff").split()).partition(" ")
                if name == "quit":
                    break
                if name == "ping":
                    self._pings_read += 1
                self._commands.put((name, rest))
        finally:
            self._ended_at = time.monotonic()
            self._commands.put(None)
