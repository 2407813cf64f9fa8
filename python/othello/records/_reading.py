"""Reads files of games as records."""

import codecs
import contextlib
import os
import re
import warnings
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any, Literal, TypeAlias

from othello import ArgumentError, OthelloError, ParseError, Position, UnreadTextWarning
from othello._base.decoding import decode, decoded
from othello._base.types import Square
from othello._core import (
    Record,
    TextReader,
    WthorReader,
    is_wthor,
    record_contradicts_board,
    record_scores,
    text_format,
)
from othello._support.files import files_behind
from othello._support.text import printable
from othello.records import _csv
from othello.records._csv_layout import Layout, layout_of
from othello.records._formats import READABLE, PathOrFile, file_name, format_named, format_of_file
from othello.records._sources import SourceOfBytes, name_lists, sources

_OTHER_ARCHIVES = (".tar", ".tar.gz", ".tgz", ".bz2", ".xz", ".zst", ".7z", ".rar")
_SGF_CHARSET = re.compile(rb"(?<![A-Z])CA\s*\[([^\]]{1,40})\]")

Files: TypeAlias = PathOrFile | Iterable[PathOrFile]
# Records, and the error that follows them.
RecordsThenError: TypeAlias = tuple[list[Record], OthelloError | None]


class SkippedGameWarning(UserWarning):
    """A broken game that `on_error="skip"` left out, or an unreadable archive in a zip."""


class ScoreWarning(UserWarning):
    """A finished game whose recorded score names another winner than its board does."""


class GuessedEncodingWarning(UserWarning):
    """A file that is not Unicode, so that names in it may be garbled."""


def read(
    path_or_file: Files,
    *,
    format: str | None = None,
    on_error: Literal["raise", "skip"] = "raise",
    encoding: str | None = None,
    size: int | None = None,
    goal: str | None = None,
    column: str | None = None,
    turn: str | None = None,
    exclude: Files = (),
) -> Iterator[Record]:
    """Yield each game or board of a file as a Record, checked against the rules.

    It takes a path or an open file, which may be a .gz or .zip archive; a folder; or a list of
    those. The content tells the format unless `format` does: "wthor", "pgn", "ggf", "sgf", "csv",
    "transcripts", "logistello" or "obf". `encoding` is for text that is not Unicode, and `size`
    for moves that come with no board. `column` names the column of a table that holds the moves or
    the boards. `turn` is who moves on a board that does not say. With `goal="fewest"`, every game
    is taken to be for the fewest discs. A folder is read without the file or files in `exclude`.

    A game that is broken or in doubt raises ParseError or IllegalMoveError once the games before
    it have been yielded. With `on_error="skip"` it gives a SkippedGameWarning instead.
    """
    if on_error not in ("raise", "skip"):
        raise ArgumentError(f"on_error must be 'raise' or 'skip', not {on_error!r}")
    if column is not None and not isinstance(column, str):
        raise TypeError(f"column is a name such as 'moves', not {type(column).__name__}")
    reading = _Reading(
        None if format is None else format_named(format, READABLE),
        on_error == "skip",
        _checked_encoding(encoding),
        Position(size=size, goal=goal),
        column,
        None if turn is None else Position(turn=turn).turn,
    )
    found = reading.records(_checked_files(path_or_file), files_behind(_listed(exclude)))
    return (of_goal(record, goal) for record in found) if goal == "most" else found


def of_goal(record: Record, goal: str | None) -> Record:
    """Refuse a game that says it is for the fewest discs, if the caller has said otherwise."""
    if goal == "most" and record.start.goal == "fewest":
        raise ParseError("a game is for the fewest discs, but the goal here is the most")
    return record


def read_positions(
    path_or_file: Files,
    *,
    format: str | None = None,
    on_error: Literal["raise", "skip"] = "raise",
    encoding: str | None = None,
    size: int | None = None,
    goal: str | None = None,
    column: str | None = None,
    turn: str | None = None,
) -> Iterator[tuple[Position, dict[Square | None, int]]]:
    """Yield `(Position, {move: score})` for each board of a file. Arguments are as in `read`.

    A score is the final disc difference for the side to move; only OBF has any. A file of games
    gives the position at the end of each game.
    """
    records = read(
        path_or_file,
        format=format,
        on_error=on_error,
        encoding=encoding,
        size=size,
        goal=goal,
        column=column,
        turn=turn,
    )
    return ((record.position, record_scores(record)) for record in records)


def _checked_encoding(encoding: str | None) -> str | None:
    try:
        "a".encode("utf-8" if encoding is None else encoding)
    except LookupError:
        raise ArgumentError(
            f"there is no encoding {encoding!r}; try 'shift_jis' or 'cp1251'"
        ) from None
    is_utf8 = encoding is not None and codecs.lookup(encoding).name == "utf-8"
    return "utf-8-sig" if is_utf8 else encoding


def _listed(given: Any) -> list[PathOrFile]:
    is_one = isinstance(given, str | bytes | os.PathLike) or hasattr(given, "read")
    return [given] if is_one or not isinstance(given, Iterable) else list(given)


def _checked_files(given: Any) -> list[PathOrFile]:
    files = _listed(given)
    for file in files:
        if isinstance(file, str | os.PathLike):
            if "\0" in os.fsdecode(file) or "\n" in os.fsdecode(file):
                raise OthelloError("this is no path; to read text, wrap it in io.StringIO")
            os.stat(file)  # A mistyped path fails here, not at the first game.
        elif not hasattr(file, "read"):
            found = type(file).__name__
            raise TypeError(f"read takes paths, or open files such as io.BytesIO, not {found}")
    return files


@dataclass(frozen=True)
class _Reading:
    format: str | None
    skips: bool
    encoding: str | None
    start: Position
    column: str | None
    turn: str | None

    def records(
        self, files: list[PathOrFile], excluded: Collection[os.stat_result]
    ) -> Iterator[Record]:
        has_games_file = False
        # An error's traceback would otherwise keep the file open.
        with contextlib.closing(sources(files, excluded)) as opened:
            for source in opened:
                if (format := self._format_of(source)) is None:
                    continue
                has_games_file = True
                for records, error in self._runs(source, format):
                    yield from records
                    if error is not None:
                        if not self.skips or error.game is None:
                            raise error
                        _warn(SkippedGameWarning(str(error)), source.name, error.line)
        if not has_games_file:
            names = ", ".join(file_name(file) or "<file>" for file in files) or "the empty list"
            raise ParseError(f"{printable(names)}: it holds no file of games")

    def _format_of(self, source: SourceOfBytes) -> str | None:
        """The format to read a file in, or None if it is a member that holds no games."""
        if self.format is not None and not source.is_member:
            return self.format
        by_ending = format_of_file(source.name)
        try:
            return self._detected(source, by_ending)
        except ParseError as error:
            if by_ending not in (None, "transcripts", "csv"):
                return self.format or by_ending
            if source.is_member:
                if source.name.lower().endswith(_OTHER_ARCHIVES):
                    _warn(SkippedGameWarning(str(error)), source.name)
                return None
            source.read(1)  # If the head was cut short by damage, that is the cause to report.
            if not self.encoding and not source.is_text and not source.head.isascii():
                error.args = (f"{error.args[0]}; if it is text, give its encoding",)
            raise

    def _detected(self, source: SourceOfBytes, by_ending: str | None) -> str:
        if is_wthor(source.head, source.name) or (by_ending == "wthor" and not source.head):
            return self.format or "wthor"
        head = self._head(source)
        if layout_of(head, is_expected=by_ending == "csv", column=self.column):
            return self.format or "csv"
        detected = text_format(head, source.name)
        # Moves with no tags may be either, and then the ending decides.
        if (detected, by_ending) == ("transcripts", "pgn"):
            detected = "pgn"
        return self.format or detected

    def _head(self, source: SourceOfBytes) -> str:
        if self.encoding and not source.is_text:
            return source.head.decode(self.encoding, "replace")
        return decode(source.head)

    def _runs(self, source: SourceOfBytes, format: str) -> Iterator[RecordsThenError]:
        try:
            if format == "wthor":
                lists = name_lists(source.name_file, self.encoding)
                yield from _fed(WthorReader(source.name, *lists), source.pieces(), source.name)
            elif format == "csv" and (layout := self._layout(source)):
                yield from self._rows(source, layout)
            else:
                reader = TextReader(
                    format.replace("csv", "transcripts"), source.name, self.start, self.turn
                )
                yield from _fed(reader, self._text(source, format), source.name)
        except UnicodeError as error:
            raise ParseError(
                f"{source.name}: it is not in the encoding {self.encoding}: {error}"
            ) from None

    def _layout(self, source: SourceOfBytes) -> Layout | None:
        return layout_of(self._head(source), is_expected=True, column=self.column)

    def _rows(self, source: SourceOfBytes, layout: Layout) -> Iterator[RecordsThenError]:
        text = self._text(source, "csv")
        for game, found in enumerate(
            _csv.read(text, layout, source.name, self.start, self.turn), 1
        ):
            if isinstance(found, Record):
                _check_score(found, source.name, game)
                yield [found], None
            else:
                yield [], found

    def _text(self, source: SourceOfBytes, format: str) -> Iterator[str]:
        def warn_of_guess(encoding: str) -> None:
            if not declared and not encoding.startswith("utf"):
                message = f"is not Unicode, and is read as {encoding}"
                _warn_of_names(GuessedEncodingWarning, source.name, message)

        encoding = "utf-8-sig" if source.is_text else self.encoding
        declared = _declared_encoding(source) if format == "sgf" and not encoding else None
        is_whole = True
        for text in decoded(source.pieces(), encoding, declared=declared, on_found=warn_of_guess):
            if is_whole and not encoding and "\ufffd" in text:
                is_whole = False
                _warn_of_names(GuessedEncodingWarning, source.name, "has bytes that are not text")
            yield text


def _declared_encoding(source: SourceOfBytes) -> str | None:
    """Return the encoding that an SGF file's `CA` names, if all its games name the same one."""
    names = {name.lower() for name in _SGF_CHARSET.findall(source.head)}
    if len(names) != 1:
        return None
    name = names.pop().decode("ascii", "replace")
    try:
        return _checked_encoding(name)
    except ValueError:
        _warn_of_names(UnreadTextWarning, source.name, f"names an unknown encoding, {name!r}")
        return None


def _warn_of_names(kind: type[Warning], file: str, problem: str) -> None:
    _warn(kind(f"{file} {problem}; if names look wrong, give its encoding"), file)


def _fed(
    reader: TextReader | WthorReader, pieces: Iterable[Any], file: str
) -> Iterator[RecordsThenError]:
    games = 0
    for piece in chain(pieces, [None]):
        runs, doubtful = reader.feed(piece)
        for place, record in doubtful:
            _check_score(record, file, games + place + 1)
        yield from runs
        games += sum(len(records) for records, _ in runs) + len(runs) - 1


def _check_score(record: Record, file: str, game: int) -> None:
    if record_contradicts_board(record):
        recorded = "{}-{}".format(*record.score or ())
        counted = "{1}-{2}".format(*record.position.outcome or ())
        message = (
            f"{file}: game {game}: the recorded score is {recorded}, but the board gives {counted}"
        )
        _warn(ScoreWarning(message), file)


def _warn(warning: Warning, file: str, line: int | None = None) -> None:
    # No registry: it would remember every message, and hide them on a second reading.
    warnings.warn_explicit(warning, type(warning), file, line or 0, "othello.records")
