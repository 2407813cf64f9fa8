"""The files that a command line names, and standard input and output as binary files."""

from __future__ import annotations

import errno
import io
import os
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
    raw = io.FileIO(sys.stdin.fileno(), closefd=False)
    raw.name = "<stdin>"
    return io.BufferedReader(raw)


def binary_output() -> BinaryIO:
    """Standard output, with no translation of line ends."""
    if sys.stdout is None:
        raise OSError(errno.EBADF, "standard output is closed")
    return sys.stdout.buffer


def expanded(words: list[str]) -> list[str]:
    """The names, with patterns such as `*.wtb` matched, which Windows's shells leave to us."""
    import glob

    return [
        path
        for word in words
        for path in ([word] if os.path.lexists(word) else sorted(glob.glob(word)) or [word])
    ]


def show(text: object) -> None:
    """Print a result and go on even if nobody is reading, so that the exit code is still right."""
    try:
        print(text, flush=True)
    except BrokenPipeError:
        drop_output()


def drop_output() -> None:
    """Keep the interpreter from failing again when it flushes stdout on exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def say_what_was_written(folder: str, *names: str) -> None:
    """Print that `names` were written, along with any gradebook files that the folder has."""
    from othello._support.text import printable

    found = [name for name in ("upload.csv", "feedback.zip") if os.path.exists(f"{folder}/{name}")]
    *others, last = (_newest(folder, name) for name in [*found, *names])
    print(printable(f"Wrote {', '.join(others)} and {last} in {folder}"), file=sys.stderr)


def _newest(folder: str, name: str) -> str:
    """Return the name that a table was written under, which differs if a spreadsheet locked it."""
    spare = name.replace(".csv", ".new.csv")
    return spare if os.path.exists(f"{folder}/{spare}") else name
