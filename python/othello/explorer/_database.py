"""Games, indexed by position."""

import os
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, islice
from typing import Any

from othello import OthelloError, Position, othello, records
from othello._base.types import BoardLike
from othello._core import ExplorerCore
from othello._support.arguments import whole_number
from othello._support.text import counted
from othello.explorer._asked import game_of
from othello.explorer._players import Players
from othello.explorer._rows import MoveRow, MoveTable
from othello.records import Record

_MOST_GAMES = 5_000_000


class Database:
    """Games that can be asked about by position, across move orders and symmetries.

    `source` is whatever `records.read` takes, or records, games, or a tournament's result. For the
    options of `read`, pass `records.read(path, on_error="skip")`. It never changes.

    A question takes a position, a game, a record, or moves or a board as text. `player` keeps the
    games in which that player has the move there, and `since` those from that year on.
    """

    def __init__(self, source: object) -> None:
        self._records = list(islice(_records(source), _MOST_GAMES + 1))
        if len(self._records) > _MOST_GAMES:
            raise OthelloError(f"a database holds at most {_MOST_GAMES:,} games")
        self._core = ExplorerCore(self._records)

    def moves(
        self, position: BoardLike | Record, *, player: str | None = None, since: int | None = None
    ) -> MoveTable:
        """A row for each move that was played in `position`, the most played first.

        Moves lie as on the board that you give, and results are for its side to move. Moves that
        are mirror images in a symmetric position are one row.
        """
        asked = _position(position)
        rows = self._core.moves(asked, *self._filter(player, since))
        return MoveTable(map(MoveRow._make, rows), asked)

    def games(
        self, position: BoardLike | Record, *, player: str | None = None, since: int | None = None
    ) -> list[Record]:
        """The records that reach `position`, as they were read and in that order."""
        places = self._core.games(_position(position), *self._filter(player, since))
        return [self._records[place] for place in places]

    def _filter(self, player: str | None, since: int | None) -> tuple[int | None, int | None]:
        return (
            None if player is None else self._players.number(player),
            None if since is None else whole_number(since, "since, a year,", 0, 9999),
        )

    @cached_property
    def _players(self) -> Players:
        return Players(self._core.players)

    def __len__(self) -> int:
        return len(self._records)

    def __repr__(self) -> str:
        return f"<Database of {counted(len(self), 'game')}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._records,)


def _position(asked: BoardLike | Record) -> Position:
    return asked if isinstance(asked, Position) else game_of(asked).position


def _is_file(source: object) -> bool:
    return isinstance(source, str | bytes | os.PathLike) or hasattr(source, "read")


def _records(source: Any) -> Iterator[Record]:
    if _is_file(source):
        return records.read(source)
    if isinstance(source, Database):
        return iter(source._records)
    games = getattr(source, "games", source)
    is_one = isinstance(games, othello | Position) or not isinstance(games, Iterable)
    items = iter([games] if is_one else games)
    first = list(islice(items, 1))
    if first and _is_file(first[0]):
        return records.read([*first, *items])
    return map(_record, chain(first, items))


def _record(item: Any) -> Record:
    if isinstance(item, Record):
        return item
    if callable(getattr(item, "record", None)):
        return _record(item.record())
    if isinstance(item, othello | Position):
        return Record(item)
    raise TypeError(f"a database is made of files, records or games, not {type(item).__name__}")
