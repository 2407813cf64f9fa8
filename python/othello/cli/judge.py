"""Answer the contest problem UVa 220, in constant memory and as the commands arrive.

The input is a game count, then for each game 8 rows of - B W, the side to move,
and commands: L lists the moves, M35 plays row 3 column 5, Q prints the board.
"""

from __future__ import annotations

import sys

from othello import judge_stream
from othello.cli._files import binary_output, open_input

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace
    from typing import BinaryIO, Literal


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="the input (default: standard input)"
    )
    parser.add_argument(
        "--on-illegal",
        choices=["raise", "ignore"],
        default="raise",
        help="stop at an illegal move (the default), or print the unchanged counts and go on",
    )


def run(arguments: Namespace) -> int:
    return judge_file(arguments.file, arguments.on_illegal)


def judge_file(path: str, on_illegal: Literal["raise", "ignore"] = "raise") -> int:
    with open_input(path) as source:
        if source.isatty():
            end = "Ctrl-Z, Enter" if sys.platform == "win32" else "Ctrl-D"
            print(f"Type the number of games, then the games. {end} ends.", file=sys.stderr)
        sink = binary_output()
        _widen_pipe(sink)
        judge_stream(source, sink, on_illegal=on_illegal)
    return 0


def _widen_pipe(sink: BinaryIO) -> None:
    """Enlarge the output pipe. At the usual 64 KiB, most of the time goes on waking the reader."""
    if sys.platform == "linux" and not sink.seekable():
        import contextlib
        import fcntl

        with contextlib.suppress(OSError):
            fcntl.fcntl(sink, fcntl.F_SETPIPE_SZ, 1 << 20)
