"""What a file already holds: whether it may be replaced, and whether games can be added to it."""

import codecs
import errno
import gzip
import os
import re
import warnings
import zipfile
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest
from pathlib import Path

from othello import OthelloError
from othello._base.decoding import decoded
from othello._core import Record, record_text
from othello._support.files import PathLike
from othello.records import _csv
from othello.records._csv_layout import layout_of
from othello.records._reading import read
from othello.records._sources import sources

# All that a line may hold beside notes: tags, moves, numbers, results and boards.
_PLAIN = re.compile(
    r'\[[\w-]+\s*"(?:[^"\\]|\\.)*"\]|(?i:[a-p]\d|\d+x\d+|fewest|pass|pa|ps)|[-\d\s.,:;+*/½XOBW]+'
)
# Notes that `_PLAIN` lets through: a `;` comment in PGN, and a result after a transcript.
_NOTES = {"pgn": re.compile(r"(?!\s*\[).*;"), "transcripts": re.compile(r".*\s\d+-\d")}
# In GGF, a move's evaluation and time follow it after a slash.
_PLAIN_GGF = re.compile(r"\(;|;\)|\s+|\b(?![BW]\[[^\]/]*/[^\]]*\d)\w+\[[^\]]*\]")


_ADVICE = "add to it with append=True, or replace it with overwrite=True"


def refuse_to_drop_notes(path: str, format: str, new_games: int) -> None:
    """Raise if the file has more than its games, or if no game would take their place."""
    if is_blank(path):
        return
    if not new_games and _has_game(path):
        raise _refusal(path, "there is no game to put in its place; was the iterator used before?")
    try:
        has_notes = _has_title(path) if format == "csv" else holds_notes(lines_of(path), format)
    except OthelloError:
        has_notes = True
    if has_notes:
        raise _refusal(path, f"its comments, variations or other text would be lost; {_ADVICE}")


def refuse_any_loss(old: str, format: str, new: Path) -> None:
    """Raise unless each game of `old` is in `new`, in order, and `old` holds nothing else."""
    try:
        is_kept = is_blank(old) or (_is_only_games(old, format) and _are_kept(old, new, format))
    except OthelloError:
        is_kept = False
    if not is_kept:
        raise _refusal(old, "it holds something that would be lost")


def gap_after(path: str, format: str) -> str:
    """What must stand between the file's games and new ones. It raises if none can be added."""
    refusal = f"games cannot be added to {path}"
    if zipfile.is_zipfile(path):
        raise OthelloError(f"{refusal}, which is a zip; unpack it, or use a name that ends in .gz")
    try:
        next(games_in(path, format), None)
        first, last = _ends_of(path)
    except (OthelloError, OSError, EOFError) as error:
        raise OthelloError(f"{refusal}: {error}") from None
    except UnicodeError:
        raise OthelloError(f"{refusal}, which is not UTF-8; save it as UTF-8 first") from None
    if not first.strip():
        return _csv.header_line() if format == "csv" else ""
    if format == "csv" and first.splitlines()[0] != _csv.header_line().strip():
        raise OthelloError(f"{refusal}, which has other columns; convert it, or give a new name")
    line_ends = last[len(last.rstrip()) :].count("\n")
    return "\n" * max(0, (2 if format in ("pgn", "transcripts") else 1) - line_ends)


def games_in(path: PathLike, format: str | None = None) -> Iterator[Record]:
    """Yield a file's games, with no warnings. A file that does not exist has none."""
    if not os.path.isfile(path) or is_blank(path):
        return
    games = read(path, format=format)
    while True:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            game = next(games, None)
        if game is None:
            return
        yield game


def identity(game: Record) -> tuple[str | None, str | None, str]:
    """Return the players and the moves, by which a game is recognised in a file."""
    return game.black, game.white, game.transcript()


def is_blank(path: PathLike) -> bool:
    with open(path, "rb") as file:
        return not file.read(4096).strip() and not file.read(1)


def _refusal(path: str, cause: str) -> FileExistsError:
    return FileExistsError(errno.EEXIST, cause, path)


def _has_game(path: str) -> bool:
    try:
        return next(games_in(path), None) is not None
    except OthelloError:
        return True


def _ends_of(path: str) -> tuple[str, str]:
    """The first and the last part of a file, all of which must be UTF-8."""
    first = last = ""
    with gzip.open(path) if path.lower().endswith(".gz") else open(path, "rb") as file:
        for text in codecs.iterdecode(iter(lambda: file.read(1 << 20), b""), "utf-8-sig"):
            first, last = first or text, last[-4:] + text[-80:]
    if "\0" in first:
        raise UnicodeError
    return first, last


def lines_of(path: str) -> Iterator[str]:
    """The lines of a file, unpacked."""
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            if len(archive.namelist()) > 1:
                raise OthelloError("it holds several files")
    last = ""
    for source in sources([path]):
        for text in decoded(source.pieces()):
            *whole, last = (last + text).split("\n")
            yield from whole
    yield last


def holds_notes(lines: Iterable[str], format: str) -> bool:
    """Whether the lines have anything that writing their games would not give again."""
    plain, unplain = _PLAIN_GGF if format == "ggf" else _PLAIN, _NOTES.get(format)
    return any(plain.sub("", line) or (unplain and unplain.match(line)) for line in lines)


def _has_title(path: str) -> bool:
    """Say whether a table has text above its header, which is all that rewriting it can lose."""
    deque(games_in(path), maxlen=0)  # A table that cannot be read raises.
    layout = layout_of("\n".join(islice(lines_of(path), 50)), is_expected=True)
    return layout is None or layout.header > 1


def _is_only_games(path: str, format: str) -> bool:
    """Whether writing its records gives the file again, so that reading it drops nothing."""

    def rewritten() -> Iterator[str]:
        if format == "csv":
            yield from _csv.header_line().strip()
        for record in games_in(path, format):
            text = _csv.record_line(record) if format == "csv" else record_text(record, format)
            yield from "".join(text.split())

    written = (mark for line in lines_of(path) for mark in "".join(line.split()))
    return all(old == new for old, new in zip_longest(written, rewritten()))


def _are_kept(old: str, new: Path, format: str) -> bool:
    coming = games_in(new, format)
    return all(any(has_all(one, other) for one in coming) for other in games_in(old, format))


def has_all(new: Record, old: Record) -> bool:
    fields = ("black", "white", "event", "date", "score")
    return (
        (new.start, new.history) == (old.start, old.history)
        and all(getattr(old, field) in (None, getattr(new, field)) for field in fields)
        and old.tags.items() <= new.tags.items()
    )
