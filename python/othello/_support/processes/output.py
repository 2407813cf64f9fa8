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

    def add(self, piece: bytes) -> None:
        self._data += piece
        if len(self._data) > self._most:
            half = self._most // 2
            self._data[half:-half] = b"\n...\n"

    def text(self) -> str:
        return self.collect().decode(errors="backslashreplace").replace("\r\n", "\n")
