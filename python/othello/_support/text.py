"""Other people's text, made safe and short enough to show."""

import io
import os
from _thread import allocate_lock  # `othello judge` loads this module, and must start quickly.

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container

_EXCERPT_BYTES = 4000


def printable(text: str, keep: str = "\n") -> str:
    """`text` with escapes for what a terminal would obey or hide, other than what is in `keep`."""
    if text.isprintable():  # Nearly always, and far quicker.
        return text
    return "".join(
        char if char.isprintable() or char in keep else char.encode("unicode_escape").decode()
        for char in text
    )


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def quoted(text: str) -> str:
    return f'"{printable(clipped(text, 40))}"'


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def unused_name(name: str, taken: "Container[str]") -> str:
    """Return `name`, or else the first of "name (2)", "name (3)" and so on that is not taken."""
    number, numbered = 1, name
    while numbered in taken:
        number += 1
        numbered = f"{name} ({number})"
    return numbered


def encodable(name: str) -> str:
    """Spell out the bytes of a file's name that are no characters, which no text file can hold."""
    return os.fsencode(name).decode(errors="backslashreplace")


def aligned(rows: list[list[str]], *, names_first: bool = False) -> list[str]:
    """The lines of a table of figures. A first column of names stands to the left."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for first, *others in rows:
        start = first.ljust(widths[0]) if names_first else first.rjust(widths[0])
        lines.append("  ".join([start, *map(str.rjust, others, widths[1:])]))
    return lines


class Excerpt(io.BufferedIOBase):
    """A stream that keeps only the start and the end, since debugging prints are no fault."""

    name = "<output>"

    def __init__(self) -> None:
        self._kept = bytearray()
        self._lock = allocate_lock()

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        """It outlives whoever writes to it."""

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
