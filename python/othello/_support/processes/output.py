"""Reading what a program prints, in bounded memory."""

import io
import threading
import time
from typing import IO, cast


class Output(threading.Thread):
    """Reads a pipe until it ends or has given more than `most` bytes."""

    def __init__(self, pipe: IO[bytes], most: int) -> None:
        super().__init__(daemon=True)
        self.overflowed = False
        self._pipe, self._most = cast(io.BufferedReader, pipe), most
        self._data = bytearray()
        self.start()

    def run(self) -> None:
        with self._pipe:
            while not self.overflowed and (piece := self._pipe.read1(65536)):
                self.add(piece)
                if len(piece) < 1024:
                    time.sleep(0.001)  # Let tiny writes gather, or reading them slows the program.

    def add(self, piece: bytes) -> None:
        self._data += piece
        self.overflowed = len(self._data) > self._most

    def collect(self) -> bytes:
        """All that was read. Call it once the program has ended."""
        self.join(1)  # A process that we could not find may hold the pipe open for ever.
        return bytes(self._data)


class Log(Output):
    """Keeps only the start and the end, since debugging prints are no fault."""

    def __init__(self, pipe: IO[bytes], most: int) -> None:
        self._lock = threading.Lock()
        self._has_any = False
        super().__init__(pipe, most)

    def add(self, piece: bytes) -> None:
        with self._lock:
            self._has_any = True
            self._data += piece
            if len(self._data) > self._most:
                half = self._most // 2
                self._data[half:-half] = b"\n...\n"

    def take(self) -> str:
        """What has been printed since the last call, while the program may still be running."""
        if self._has_any:
            time.sleep(0.003)  # Its last words may still be in the pipe.
        with self._lock:
            taken, self._data = self._data, bytearray()
        return _as_text(taken)

    def text(self) -> str:
        return _as_text(self.collect())


def _as_text(printed: bytes | bytearray) -> str:
    return printed.decode(errors="backslashreplace").replace("\r\n", "\n")
