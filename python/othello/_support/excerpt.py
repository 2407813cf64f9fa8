"""What a program printed, cut down to a length that can be kept and shown."""

import io
import threading

_EXCERPT_BYTES = 4000


class Excerpt(io.BufferedIOBase):
    """A stream that keeps only the start and the end, since debugging prints are no fault."""

    name = "<output>"

    def __init__(self) -> None:
        self._kept = bytearray()
        self._lock = threading.Lock()

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        """Stay open, since the excerpt is still needed after a writer has closed it."""

    def write(self, piece: bytes) -> int:  # type: ignore[override]
        with self._lock:
            self._kept += piece
            if len(self._kept) > _EXCERPT_BYTES:
                half = _EXCERPT_BYTES // 2
                self._kept[half:-half] = b"\n...\n"
        return len(piece)

    def take(self) -> str:
        """What has been written since the last call."""
        if not self._kept:
            return ""
        with self._lock:
            taken, self._kept = self._kept, bytearray()
        return taken.decode(errors="backslashreplace").replace("\r\n", "\n")
