"""Writes records to files. An old file is lost only if the caller allows it."""

import codecs
import contextlib
import gzip
import io
import os
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any

from othello import ArgumentError, OthelloError
from othello._base.basics import after_any_pass
from othello._base.streams import write_all
from othello._core import Record, record_text
from othello._support.files import PathLike, append_bytes, replacing
from othello._support.text import printable
from othello.records import _csv
from othello.records import _old_files as old_files
from othello.records._formats import (
    READABLE,
    WRITABLE,
    PathOrFile,
    file_name,
    format_named,
    format_of_file,
)
from othello.records._games import games_of


def write(
    path: PathOrFile,
    records: object,
    *,
    format: str | None = None,
    append: bool = False,
    overwrite: bool | None = None,
) -> int:
    """Write games to a path or an open file, and return how many there were.

    `records` is a game in any form, a `(Position, {move: score})` pair, an iterable of those, a
    tournament's result, or a file. The ending of `path` tells the format unless `format` does:
    "pgn", "ggf", "transcripts" (.txt), "obf" or "csv". A further .gz or .zip packs it.

    With `append=True` the games are added, and what the file holds stays as it is. Otherwise an
    old file is replaced, but FileExistsError is raised if that would drop its comments or
    variations, or leave it with no game. `overwrite=True` replaces it even then, and
    `overwrite=False` only if nothing at all is lost. If anything fails, an old file stays whole.
    """
    if not isinstance(path, str | os.PathLike) and not hasattr(path, "write"):
        raise TypeError(f"write takes a path or an open file first, not {type(path).__name__}")
    name = printable(file_name(path) or "<file>")
    format = format_of_file(name) if format is None else format
    if format is None or (format in READABLE and format not in WRITABLE):
        cause = "its name tells no format" if format is None else f"{format.upper()} is only read"
        raise ArgumentError(
            f"{name}: {cause}; end it in .pgn, .ggf, .txt, .obf or .csv, or give such a format"
        )
    format = format_named(format, WRITABLE)
    if append and overwrite:
        raise ArgumentError("append adds to a file and overwrite replaces it; give only one")
    texts = _texts(games_of(records), format, name)
    if append and _has_content(path):
        return _append(path, list(texts), format)
    count = 0

    def check(new: Path) -> None:
        if overwrite is None:
            old_files.refuse_to_drop_notes(file_name(path) or "", format, count)
        elif not overwrite:
            old_files.refuse_any_loss(file_name(path) or "", format, new)

    with _sink(path, "txt" if format == "transcripts" else format, check) as put:
        if format == "csv":
            put(_csv.header_line())
        for text in texts:
            put(text)
            count += 1
    return count


def add_missing(path: PathLike, records: object) -> int:
    """Add to a file those games that it lacks, and return how many there were.

    If the file exists but cannot take more games, it raises even when there are none to add. So an
    empty list checks an old file before long work begins.
    """
    if _has_content(path):
        write(path, [], append=True)
    held = Counter(map(old_files.identity, old_files.games_in(path)))
    missing = []
    for record in games_of(records):
        held[old_files.identity(record)] -= 1
        if held[old_files.identity(record)] < 0:
            missing.append(record)
    return write(path, missing, append=True) if missing else 0


def would_lose(path: PathLike, records: list[Record], *, ignoring: str = "") -> bool:
    """Say whether a PGN file holds any notes, or any games other than `records`.

    Notes that match the regular expression `ignoring` do not count.
    """
    text = re.sub(ignoring, "", "\n".join(old_files.lines_of(os.fspath(path))))
    return old_files.holds_notes(text.splitlines(), "pgn") or not all(
        any(old_files.has_all(new, old) for new in records) for old in old_files.games_in(path)
    )


def _texts(games: Iterator[Record], format: str, file: str) -> Iterator[str]:
    before = None
    for number, record in enumerate(games, 1):
        try:
            text = _csv.record_line(record) if format == "csv" else record_text(record, format)
        except OthelloError as error:
            raise OthelloError(f"{file}: game {number}: {error}", game=number) from None
        needs_gap = format == "transcripts" and before and _could_go_on(before, record)
        yield f"\n{text}" if needs_gap else text
        before = record


def _could_go_on(before: Record, record: Record) -> bool:
    """Whether a line of moves could be read as the rest of the line above it."""
    end = before.position
    if end.is_over or not record.history:
        return False
    return after_any_pass(end).is_legal(record.history[0])


def _has_content(file: PathOrFile) -> bool:
    if isinstance(file, str | os.PathLike):
        return os.path.isfile(file) and not old_files.is_blank(os.fsdecode(file))
    return file.seekable() and file.seek(0, os.SEEK_END) > 0


def _append(file: PathOrFile, texts: list[str], format: str) -> int:
    if not isinstance(file, str | os.PathLike):
        _writer(file)("".join(["\n\n", *texts]))  # Its last line may be unfinished.
        return len(texts)
    path = os.fsdecode(file)
    added = "".join([old_files.gap_after(path, format), *texts]).encode()
    if texts:
        append_bytes(path, gzip.compress(added, mtime=0) if path.lower().endswith(".gz") else added)
    return len(texts)


def _writer(file: IO[Any]) -> Callable[[str], object]:
    is_text = isinstance(file, io.TextIOBase | codecs.StreamWriter) or hasattr(file, "encoding")
    return file.write if is_text else lambda text: write_all(file, text.encode())


@contextlib.contextmanager
def _sink(
    file: PathOrFile, ending: str, check: Callable[[Path], None]
) -> Iterator[Callable[[str], object]]:
    """A function that writes text. `ending` is for the file inside a .zip whose name has none.

    `check` sees the new file before it replaces an old one, and may raise.
    """
    if not isinstance(file, str | os.PathLike):
        yield _writer(file)
        return
    path = os.fsdecode(file)
    with contextlib.ExitStack() as stack:
        stream: IO[bytes] | gzip.GzipFile = stack.enter_context(replacing(path, check))
        # No times are stored, so the same games give the same bytes.
        if path.lower().endswith(".gz"):
            stream = stack.enter_context(gzip.GzipFile("", "wb", 6, stream, mtime=0))
        elif path.lower().endswith(".zip"):
            name = os.path.basename(path)[: -len(".zip")]
            member = zipfile.ZipInfo(name if "." in name else f"{name}.{ending}")
            member.compress_type, member.external_attr = zipfile.ZIP_DEFLATED, 0o644 << 16
            archive = stack.enter_context(zipfile.ZipFile(stream, "w"))
            stream = stack.enter_context(archive.open(member, "w", force_zip64=True))
        yield lambda text: stream.write(text.encode())
