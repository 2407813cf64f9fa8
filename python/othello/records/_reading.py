"""Files in, records out."""

import codecs
import contextlib
import os
import warnings
from collections.abc import Iterator
from typing import Literal

from othello._base.errors import OthelloError, ParseError
from othello._base.types import Square
from othello._core import Position, Record, RecordReader, detect_format, record_scores
from othello.records._formats import READABLE, PathOrFile, file_name, format_named, format_of_file
from othello.records._sources import NAME_ENDINGS, Source, sources
from othello.records._tables import COLUMNS

# Small enough for the records of one piece to stay in the processor's cache.
_PIECE = 16 * 1024
_CSV_HEADER = ",".join(COLUMNS[:4]).encode()
_OTHER_ARCHIVES = (".tar", ".tar.gz", ".tgz", ".bz2", ".xz", ".zst", ".7z", ".rar")

Run = tuple[list[Record], OthelloError | None]


class SkippedGameWarning(UserWarning):
    """A broken game that `on_error="skip"` left out, or an unreadable archive in a zip."""


def read(
    path_or_file: PathOrFile,
    *,
    format: str | None = None,
    on_error: Literal["raise", "skip"] = "raise",
) -> Iterator[Record]:
    """Yield each game of a file as a Record, checked against the rules.

    It takes a path or an open file, which may be a .gz or .zip archive. The content tells the
    format unless `format` does: "wthor", "pgn", "ggf", "transcripts" or "obf". A broken game
    raises ParseError or IllegalMoveError once the games before it have been yielded; with
    `on_error="skip"` it gives a SkippedGameWarning instead.
    """
    if on_error not in ("raise", "skip"):
        raise OthelloError(f"on_error must be 'raise' or 'skip', not {on_error!r}")
    format = None if format is None else format_named(format, READABLE)
    if isinstance(path_or_file, str | os.PathLike):
        if "\0" in os.fsdecode(path_or_file) or "\n" in os.fsdecode(path_or_file):
            raise OthelloError("this is no path; to read text, wrap it in io.StringIO")
        os.stat(path_or_file)  # A mistyped path fails here, not at the first game.
    elif not hasattr(path_or_file, "read"):
        found = type(path_or_file).__name__
        raise TypeError(f"read takes a path or an open file such as io.BytesIO, not {found}")
    return _records(path_or_file, format, on_error == "skip")


def read_positions(
    path_or_file: PathOrFile,
    *,
    format: str | None = None,
    on_error: Literal["raise", "skip"] = "raise",
) -> Iterator[tuple[Position, dict[Square | None, int]]]:
    """Yield `(Position, {move: score})` for each line of an OBF file. Arguments are as in `read`.

    A score is the final disc difference for the side to move; a line may have none. A file of
    games gives the position at the end of each game.
    """
    records = read(path_or_file, format=format, on_error=on_error)
    return ((record.position, record_scores(record)) for record in records)


def _records(file: PathOrFile, format: str | None, skips: bool) -> Iterator[Record]:
    has_games_file = False
    # An error's traceback would otherwise keep the file open.
    with contextlib.closing(sources(file)) as files:
        for source in files:
            if (source_format := _format(source, format)) is None:
                continue
            has_games_file = True
            for records, error in _runs(source, source_format):
                yield from records
                if error is not None:
                    _report(error, source, skips)
    if not has_games_file:
        raise ParseError(f"{file_name(file) or '<file>'}: the archive holds no file of games")


def _report(error: OthelloError, source: Source, skips: bool) -> None:
    if not skips or error.game is None:
        raise error
    _warn(error, source)


def _warn(error: OthelloError, source: Source) -> None:
    # No registry: it would remember every message, and hide them on a second reading.
    warnings.warn_explicit(
        str(error), SkippedGameWarning, source.name, error.line or 0, "othello.records"
    )


def _format(source: Source, asked: str | None) -> str | None:
    """The format to read a file in, or None for a file in an archive that holds no games."""
    if asked is not None and not source.is_member:
        return asked
    if source.head.removeprefix(codecs.BOM_UTF8).startswith(_CSV_HEADER):
        if source.is_member:
            return None
        raise ParseError(f"{source.name}: CSV is only written; keep games as PGN or GGF")
    by_ending = format_of_file(source.name)
    if by_ending == "wthor" and not source.head:
        return asked or by_ending
    try:
        detected = detect_format(source.head, source.name)
    except ParseError as error:
        if by_ending not in (None, "transcripts", "csv"):
            return asked or by_ending
        if source.is_member:
            if source.name.lower().endswith(_OTHER_ARCHIVES):
                _warn(error, source)
            return None
        source.read(1)  # If the head was cut short by damage, that is the cause to report.
        raise
    # Moves with no tags may be either, and then the ending decides.
    return asked or ("pgn" if (detected, by_ending) == ("transcripts", "pgn") else detected)


def _runs(source: Source, format: str) -> Iterator[Run]:
    names = [source.name_file(ending) if format == "wthor" else b"" for ending in NAME_ENDINGS]
    reader = RecordReader(format, source.name, *names)
    for start in range(0, len(source.head), _PIECE):
        yield from reader.feed(source.head[start : start + _PIECE])
    while piece := source.read(_PIECE):
        yield from reader.feed(piece)
    yield from reader.feed(b"")
