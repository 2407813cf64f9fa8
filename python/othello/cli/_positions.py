"""The POSITION argument of `othello solve`."""

import io
import os
import re
from collections.abc import Iterator

from othello import OthelloError, ParseError, Position, othello, records
from othello.cli._files import open_input

# A file with one board in it is smaller than this, in any encoding.
_LARGEST_BOARD_FILE = 4096
_MOVE = re.compile(r"[a-h][1-8]", re.IGNORECASE)
_FILE_NAME = re.compile(r"\w\.[a-z]{2,4}$", re.IGNORECASE)
_BOARD_AND_SIDE = re.compile(r"(.*?)\s+([BWXO*]|black|white);?", re.IGNORECASE | re.DOTALL)


def read_positions(source: str, turn: str | None, size: int | None) -> Iterator[Position]:
    """The positions that `source` spells out, or that the file of that name holds."""
    is_board = set(source.upper()) <= set("BWXO*-./ ")
    if source == "-" or os.path.isfile(source) or (_FILE_NAME.search(source) and not is_board):
        found = _in_file(source)
    elif ";" in source and not _MOVE.match(source):
        found = (position for position, _ in records.read_positions(io.StringIO(source)))
    elif _MOVE.search(source):
        found = iter([othello.from_transcript(source, Position(size=size)).position])
    else:
        found = iter([_board(source)])
    return (Position(position, turn or position.turn) for position in found)


def _board(text: str) -> Position:
    try:
        return Position(text)
    except ParseError:
        with_side = _BOARD_AND_SIDE.fullmatch(text.strip())
        if with_side is None:
            raise
    return Position(with_side[1], "W" if with_side[2][0] in "WwOo" else "B")


def _in_file(path: str) -> Iterator[Position]:
    with open_input(path) as file:
        content = file.read(_LARGEST_BOARD_FILE)
        text = content.decode("utf-16" if b"\0" in content[:4] else "utf-8-sig", errors="replace")
        if len(text.split("\n", 3)) > 3 and not re.search(r"[^\s]{16}|[0-9;]", text):
            yield _board(text)
            return
        is_plain_file = os.path.isfile(path)
        found = records.read_positions(path if is_plain_file else io.BytesIO(content + file.read()))
    is_empty = True
    for position, _ in found:
        is_empty = False
        yield position
    if is_empty:
        raise OthelloError(f"{path} holds no position")
