"""Records in, files out."""

import csv
import io
import json
import os
from collections.abc import Iterable

from othello._base.errors import OthelloError
from othello._core import Record, record_text
from othello._support.spreadsheets import guarded
from othello.records._formats import WRITABLE, PathOrFile, file_name, format_named, format_of_file
from othello.records._gather import gather
from othello.records._sinks import sink
from othello.records._tables import COLUMNS, row


def write(path: PathOrFile, records: object, *, format: str | None = None) -> int:
    """Write games to a path or an open file, and return how many there were.

    `records` is a Record, an `othello` game, a Position, a `(Position, {move: score})` pair, an
    arena game, an iterable of those, or a tournament's result. The file's ending tells the format
    unless `format` does: "pgn", "ggf", "transcripts" (.txt), "obf" or "csv". A further .gz or .zip
    packs it. If anything fails, an old file at the path stays whole.
    """
    if not isinstance(path, str | os.PathLike) and not hasattr(path, "write"):
        raise TypeError(f"write takes a path or an open file first, not {type(path).__name__}")
    name = file_name(path) or "<file>"
    format = format_of_file(name) if format is None else format
    if format is None:
        raise OthelloError(
            f"{name}: its name tells no format; end it in .pgn, .ggf, .txt, .obf or .csv, "
            "or give the format"
        )
    if format == "wthor":
        raise OthelloError(f"{name}: WTHOR is only read; write one of {', '.join(WRITABLE)}")
    format = format_named(format, WRITABLE)
    count = 0
    with sink(path, "txt" if format == "transcripts" else format) as put:
        if format == "csv":
            put(_csv_line([*COLUMNS, "tags"]))
        for count, record in enumerate(gather(records), 1):
            try:
                text = _csv_row(record) if format == "csv" else record_text(record, format)
            except OthelloError as error:
                raise OthelloError(f"{name}: game {count}: {error}", game=count) from None
            put(text)
    return count


def _csv_row(record: Record) -> str:
    tags = record.tags
    cells = [*row(record), json.dumps(tags, ensure_ascii=False) if tags else None]
    return _csv_line(guarded(cell) if isinstance(cell, str) else cell for cell in cells)


def _csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue().removesuffix("\r\n") + "\n"
