"""Turns anything that stands for games into records, for every function that takes a game."""

import contextlib
import inspect
import io
import itertools
import numbers
import os
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from typing import IO, Any, Protocol, TypeAlias

from othello._base.errors import OthelloError
from othello._base.types import BoardLike
from othello._core import (
    Position,
    Record,
    othello,
    pasted_record,
    position_with_side,
    scored_record,
)
from othello.records._formats import file_name
from othello.records._reading import SkippedGameWarning, of_goal, read

_FILE_NAME = re.compile(r"\w\.[a-z]{2,4}$|[/\\]\w*[^\W\dBWXOP]{2}", re.IGNORECASE)
_SQUARES = re.compile(r"[-BWXO*./\s]+", re.IGNORECASE)


class _HasGame(Protocol):
    def game(self) -> othello: ...


GameLike: TypeAlias = BoardLike | _HasGame | os.PathLike[str] | IO[Any] | Iterable[Record]


class _Text(io.StringIO):
    name = "the text"


def games_of(source: Any, *, is_one: bool = False, **reading: Any) -> Iterator[Record]:
    """Yield each game of `source` as a Record. The options of `read` apply to files and to text.

    `source` is a record, a game, a tournament's game, a position or a board, a position with its
    moves' scores, moves as text, a file or a folder, or any collection of those.

    Text is read as a file would be, unless it names a file. With `is_one=True`, text is taken to
    be a single game even if it has several lines, and to name a file only if it is no game.
    """
    if isinstance(source, str) and is_one:
        return _one_game_or_file(source, reading)
    if _is_file(source):
        return read(source, **reading)
    if isinstance(source, str):
        return read(_Text(source), **reading)
    if (record := _record_of(source)) is not None:
        return iter([record])
    return _collected(source, reading)


def game_of(source: Any, **reading: Any) -> Record:
    """Return the only game in `source`, which may be anything that `games_of` takes."""
    found = list(itertools.islice(games_of(source, is_one=True, **reading), 2))
    if len(found) != 1:
        problem = "several games; choose one" if found else "no game"
        raise OthelloError(f"{file_name(source) or 'what was given'} holds {problem}")
    return found[0]


def position_of(source: Any) -> Position:
    """Return `source` as a Position. A game gives its last position."""
    if source is None:
        raise TypeError("give a position, a game or a board, not None; the start is Position()")
    if isinstance(source, Position | othello | list | tuple):
        return position_with_side(source)
    return game_of(source).position


def _is_path(text: str) -> bool:
    """Whether `text` names a file or a folder, even a missing one, rather than spelling a game."""
    if os.path.isfile(text):
        return True
    if _SQUARES.fullmatch(text) or "\n" in text or "://" in text:
        return False
    return os.path.exists(text) or bool(_FILE_NAME.search(text.replace("*", "a")))


def _is_file(source: object) -> bool:
    if isinstance(source, str):
        is_word = source.isidentifier() and source[:3].isalpha()
        return _is_path(source) or (is_word and not _SQUARES.fullmatch(source))
    return isinstance(source, bytes | os.PathLike) or hasattr(source, "read")


def _record_of(item: Any) -> Record | None:
    if isinstance(item, Record):
        return item
    # Before `othello`, so that a subclass can add its players' names.
    if isinstance(made := _result_of(item, "record"), Record):
        return made
    match item:
        case othello() | Position():
            return Record(item)
        case (Position() as position, Mapping() as scores):
            return scored_record(position, scores)
        # Trying an open file as a row would use it up.
        case list() | tuple() if not any(map(_is_file, item)):
            if _is_board(item):
                return Record(position_with_side(item))
    return None if (game := _result_of(item, "game")) is None else _record_of(game)


def _is_board(item: Any) -> bool:
    """Say whether `item` is a board, even one that does not say who is to move."""
    for turn in "BW":
        with contextlib.suppress(OthelloError, TypeError):
            Position(item, turn)
            return True
    return False


def _result_of(item: object, method: str) -> object:
    """Call the item's `method` if it has one that needs no argument, and otherwise return None."""
    if not callable(found := getattr(item, method, None)):
        return None
    try:
        inspect.signature(found).bind()
    except (TypeError, ValueError):
        return None
    return found()


def _one_game_or_file(text: str, reading: dict[str, Any]) -> Iterator[Record]:
    try:
        return iter([of_goal(_record_in(text, reading), reading.get("goal"))])
    except OthelloError:
        if not _is_path(text):
            raise
    return read(text, **reading)


def _record_in(text: str, reading: dict[str, Any]) -> Record:
    turn = reading.get("turn")
    start = Position(size=reading.get("size"), goal=reading.get("goal"))
    try:
        board = position_with_side(text, turn)
        return Record(Position(board, goal="fewest") if reading.get("goal") == "fewest" else board)
    except OthelloError as error:
        board_error = error
    try:
        record = pasted_record(text, start, turn)
    except OthelloError:
        if any(map(str.isdigit, text)):
            raise
        raise board_error from None  # As moves, a row of dashes would be an illegal pass.
    # Pasted PGN, GGF and SGF have names and a result, which a game does not keep.
    return record if "[" in text else Record(record.game())


def _collected(source: Any, reading: dict[str, Any]) -> Iterator[Record]:
    games = getattr(source, "games", source)  # A tournament's result has them.
    if isinstance(games, Mapping) or not isinstance(games, Iterable):
        raise TypeError(_not_games(source))
    items = iter(games)
    first = list(itertools.islice(items, 1))
    if first and _is_part_of_a_board(first[0]):
        return iter([Record(position_with_side(itertools.chain(first, items)))])
    return _each_game(itertools.chain(first, items), reading)


def _is_part_of_a_board(item: Any) -> bool:
    if isinstance(item, str):
        return bool(_SQUARES.fullmatch(item)) and len(item.replace(" ", "")) < 16  # 4x4 has 16.
    is_row = isinstance(item, Iterable) and not _is_file(item) and _record_of(item) is None
    return is_row or isinstance(item, numbers.Number)


def _each_game(items: Iterator[Any], reading: dict[str, Any]) -> Iterator[Record]:
    number = 0
    for are_files, run in itertools.groupby(items, _is_file):
        if are_files:  # Together, since some may only hold names for the others.
            files = list(run)
            number += len(files)
            yield from read(files, **reading)
            continue
        for item in run:
            number += 1
            try:
                is_text = isinstance(item, str)
                record = _record_in(item, reading) if is_text else _record_of(item)
            except OthelloError as error:
                if reading.get("on_error") != "skip":
                    raise
                warnings.warn(SkippedGameWarning(f"item {number}: {error}"), stacklevel=2)
                continue
            if record is None:
                raise TypeError(f"item {number}: {_not_games(item)}")
            yield record


def _not_games(given: object) -> str:
    return f"give files, records or games, not {type(given).__name__}"
