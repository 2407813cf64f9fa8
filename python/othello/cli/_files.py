"""Standard input and output as binary files."""

from __future__ import annotations

import errno
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO


def open_input(path: str) -> BinaryIO:
    """The file at `path`, or standard input for `-`. Closing it leaves standard input open."""
    if path != "-":
        return open(path, "rb")
    if sys.stdin is None:
        raise OSError(errno.EBADF, "standard input is closed")
    return open(sys.stdin.fileno(), "rb", closefd=False)


def binary_output() -> BinaryIO:
    """Standard output, with no translation of line ends."""
    if sys.stdout is None:
        raise OSError(errno.EBADF, "standard output is closed")
    return sys.stdout.buffer
