"""Records in, files out. An old file is lost only if the caller allows it."""

import codecs
import contextlib
import errno
import functools
import gzip
import io
import os
import warnings
import zipfile
from collections.abc import Callable, Iterator
from itertools import zip_longest
from pathlib import Path
from typing import IO

from othello import ArgumentError, OthelloError
from othello._base.decoding import Decoding
from othello._base.streams import write_all
from othello._core import Record, record_text
from othello._support.files import replacing
from othello._support.text import printable
from othello.records import _csv
from othello.records._formats import (
    READABLE,
    WRITABLE,
    PathOrFile,
    file_name,
    format_named,
    format_of_file,
)
from othello.records._games import games_of
from othello.records._reading import read
from othello.records._sources import sources


def write(
    path: PathOrFile, records: object, *, format: str | None = None, overwrite: bool = True
) -> int:
    """Write games to a path or an open file, and return how many there were.

    `records` is a game in any form, a `(Position, {move: score})` pair, an iterable of those, a
    tournament's result, or a file. The ending of `path` tells the format
    unless `format` does: "pgn", "ggf", "transcripts" (.txt), "obf" or "csv". A further .gz or .zip
    packs it. If anything fails, an old file at the path stays whole. With `overwrite=False`, an
    old file is replaced only if nothing in it would be lost; otherwise it raises FileExistsError.
    """
    if not isinstance(path, str | os.PathLike) and not hasattr(path, "write"):
        raise TypeError(f"write takes a path or an open file first, not {type(path).__name__}")
    name = printable(file_name(path) or "<file>")
    format = format_of_file(name) if format is None else format
    if format is None or (format in READABLE and format not in WRITABLE):
        cause = "its name tells no format" if format is None else f"{format.upper()} is only read"
        raise ArgumentError(
            f"{name}: {cause}; end it in .pgn, .ggf, .txt, .obf or .csv, or give the format"
        )
    format = format_named(format, WRITABLE)
    count = 0
    check = None if overwrite else functools.partial(_refuse_loss, file_name(path) or "", format)
    with _sink(path, "txt" if format == "transcripts" else format, check) as put:
        if format == "csv":
            put(_csv.header_line())
        for count, record in enumerate(games_of(records), 1):
            try:
                text = _csv.record_line(record) if format == "csv" else record_text(record, format)
            except OthelloError as error:
                raise OthelloError(f"{name}: game {count}: {error}", game=count) from None
            put(text)
    return count


@contextlib.contextmanager
def _sink(
    file: PathOrFile, ending: str, check: Callable[[Path], None] | None = None
) -> Iterator[Callable[[str], object]]:
    """A function that writes text. `ending` is for the file inside a .zip whose name has none.

    `check` sees the new file before it replaces an old one, and may raise.
    """
    if not isinstance(file, str | os.PathLike):
        is_text = isinstance(file, io.TextIOBase | codecs.StreamWriter) or hasattr(file, "encoding")
        yield file.write if is_text else lambda text: write_all(file, text.encode())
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


def _refuse_loss(old: str, format: str, new: Path) -> None:
    """Raise unless each game of `old` is in `new`, in order, and `old` holds nothing else."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            is_kept = _is_blank(old) or (
                _is_only_games(old, format) and _are_kept(old, new, format)
            )
        except OthelloError:
            is_kept = False
    if not is_kept:
        raise FileExistsError(errno.EEXIST, "it holds something that would be lost", old)


def _characters(path: str) -> Iterator[str]:
    """The characters of a file, unpacked, without white space."""
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            if len(archive.namelist()) > 1:
                raise OthelloError("it holds several files")
    for source in sources([path]):
        for text in Decoding().pieces(source.pieces()):
            yield from "".join(text.split())


def _is_blank(path: str) -> bool:
    with open(path, "rb") as file:
        return not file.read(4096).strip() and not file.read(1)


def _is_only_games(path: str, format: str) -> bool:
    """Whether writing its records gives the file again, so that reading it drops nothing."""

    def rewritten() -> Iterator[str]:
        if format == "csv":
            yield from _csv.header_line().strip()
        for record in read(path, format=format):
            text = _csv.record_line(record) if format == "csv" else record_text(record, format)
            yield from "".join(text.split())

    return all(old == new for old, new in zip_longest(_characters(path), rewritten()))


def _are_kept(old: str, new: Path, format: str) -> bool:
    coming = read(new, format=format)
    return all(any(_has_all(one, other) for one in coming) for other in read(old, format=format))


def _has_all(new: Record, old: Record) -> bool:
    fields = ("black", "white", "event", "date", "score")
    return (
        (new.start, new.history) == (old.start, old.history)
        and all(getattr(old, field) in (None, getattr(new, field)) for field in fields)
        and old.tags.items() <= new.tags.items()
    )
