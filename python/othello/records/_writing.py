"""Records in, files out."""

import functools
import os

from othello._base.errors import OthelloError
from othello._core import record_text
from othello._support.arguments import ArgumentError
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
from othello.records._gather import gather
from othello.records._replacing import refuse_loss
from othello.records._sinks import sink


def write(
    path: PathOrFile, records: object, *, format: str | None = None, overwrite: bool = True
) -> int:
    """Write games to a path or an open file, and return how many there were.

    `records` is a Record, an `othello` game, a Position, a `(Position, {move: score})` pair, an
    arena game, an iterable of those, or a tournament's result. The file's ending tells the format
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
    check = None if overwrite else functools.partial(refuse_loss, file_name(path) or "", format)
    with sink(path, "txt" if format == "transcripts" else format, check) as put:
        if format == "csv":
            put(_csv.header_line())
        for count, record in enumerate(gather(records), 1):
            try:
                text = _csv.record_line(record) if format == "csv" else record_text(record, format)
            except OthelloError as error:
                raise OthelloError(f"{name}: game {count}: {error}", game=count) from None
            put(text)
    return count
