"""The POSITION arguments of `othello solve`."""

import io
import os
import re
from collections.abc import Iterator

from othello import OthelloError, ParseError, Position, othello, records
from othello.cli._files import open_input

# Past this, a file is taken for records, which are read as a stream.
_LARGEST_TYPED_FILE = 64 * 1024
_MOVE = re.compile(r"[a-h][1-8]", re.IGNORECASE)
_FILE_NAME = re.compile(r"\w\.[a-z]{2,4}$|[/\\]\w*[^\W\dBWXO]{2}", re.IGNORECASE)
_SQUARES = re.compile(r"[-BWXO*./\s]+", re.IGNORECASE)
_LIKE_A_FLAG = re.compile(r"-[-BWXO*./]{3}", re.IGNORECASE)
_BOARD_AND_SIDE = re.compile(r"(.*\S)\s+([BWXO*]|black|white);?", re.IGNORECASE | re.DOTALL)


def with_boards_escaped(words: list[str]) -> list[str]:
    """The command line with a space before each board that starts with `-`, as flags do."""
    return [
        f" {word}" if _LIKE_A_FLAG.match(word) else word
        for word, following in zip(words, [*words[1:], ""], strict=True)
        if not (word == "--" and _LIKE_A_FLAG.match(following))
    ]


def read_positions(words: list[str], turn: str | None, size: int | None) -> Iterator[Position]:
    """The position that `words` spell out, or those that the files of these names hold."""
    found: Iterator[Position]
    if any(map(_is_path, words)):
        found = (position for path in words for position in _in_file(path, size))
    else:
        found = _typed(" ".join(words).strip(), size)
    return (Position(position, turn or position.turn) for position in found)


def _is_path(word: str) -> bool:
    if word == "-" or os.path.isfile(word):
        return True
    return not _SQUARES.fullmatch(word) and (os.path.exists(word) or bool(_FILE_NAME.search(word)))


def _typed(text: str, size: int | None) -> Iterator[Position]:
    if ";" in text and not _MOVE.match(text):
        return (position for position, _ in records.read_positions(io.StringIO(text)))
    return iter([_after(text, size) if _MOVE.search(text) else _board(text)])


def _after(transcript: str, size: int | None) -> Position:
    return othello.from_transcript(transcript, Position(size=size)).position


def _board(text: str) -> Position:
    try:
        return Position(text)
    except ParseError:
        with_side = _BOARD_AND_SIDE.fullmatch(text.rstrip())
        if with_side is None:
            raise
    return Position(with_side[1], "W" if with_side[2][0] in "WwOo" else "B")


def _in_file(path: str, size: int | None) -> Iterator[Position]:
    with open_input(path) as file:
        head = file.read(_LARGEST_TYPED_FILE)
        found = _typed_in(head, path, size) if len(head) < _LARGEST_TYPED_FILE else None
        if found is None:
            source = path if os.path.isfile(path) else io.BytesIO(head + file.read())
            found = (position for position, _ in records.read_positions(source))
    is_empty = True
    for position in found:
        is_empty = False
        yield position
    if is_empty:
        raise OthelloError(f"{path} holds no position")


def _typed_in(content: bytes, path: str, size: int | None) -> Iterator[Position] | None:
    """What no record format can say: a board in rows, or transcripts on a small board."""
    text = content.decode("utf-16" if b"\0" in content[:4] else "utf-8-sig", errors="replace")
    if not text.strip() or "\0" in text or re.search(r"[\[;]", text):
        return None
    if _MOVE.search(text):
        return None if size in (None, 8) else _small_games(text, path, size)
    try:
        return iter([_board(text)])
    except ParseError as error:
        if len(text.splitlines()) > 1 and re.search(r"\S{16}", text):
            return None  # Several boards, each on its line.
        raise OthelloError(f"{path}: {error}") from None


def _small_games(text: str, path: str, size: int | None) -> Iterator[Position]:
    for number, line in enumerate(text.splitlines(), 1):
        if _MOVE.search(line):
            try:
                yield _after(line, size)
            except OthelloError as error:
                raise OthelloError(f"{path}: line {number}: {error}") from None
