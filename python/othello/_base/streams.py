"""Helpers for open binary files."""

from __future__ import annotations

import io
import os
import stat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO


def is_disk_file(stream: IO[bytes]) -> bool:
    """Say whether `stream` is a regular file. On Windows, `seekable` is true for a pipe too."""
    is_plain = isinstance(stream, io.BufferedReader | io.BufferedWriter | io.FileIO)
    try:
        return is_plain and stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    except OSError:
        return False


def write_all(stream: IO[bytes], content: bytes) -> None:
    """Write all of `content`, even to an unbuffered file that takes only a part at a time."""
    written = stream.write(content)
    while isinstance(stream, io.RawIOBase) and written < len(content):
        content = content[written:]
        written = stream.write(content)
