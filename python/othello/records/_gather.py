"""Whatever stands for games, as records."""

import os
from collections.abc import Iterable, Iterator, Mapping

from othello._core import Position, Record, othello, scored_record

_WANTED = (
    "records are Records, othello games, Positions, (Position, scores) pairs, arena games or "
    "results, or an iterable of those"
)


def gather(games: object) -> Iterator[Record]:
    """One record, or each record of an iterable or of an object's `games`."""
    if (record := _single(games)) is not None:
        yield record
        return
    items = getattr(games, "games", games)
    if isinstance(items, str | bytes | os.PathLike | Mapping) or not isinstance(items, Iterable):
        hint = "; for a file, pass read(path)" if isinstance(items, str | os.PathLike) else ""
        raise TypeError(f"{_WANTED}, not {type(games).__name__}{hint}")
    for number, item in enumerate(items, 1):
        if (record := _single(item)) is None:
            raise TypeError(f"{_WANTED}, but item {number} is {type(item).__name__}")
        yield record


def _single(item: object) -> Record | None:
    if isinstance(item, Record):
        return item
    # Before `othello`, so that a subclass can add its players' names.
    if callable(method := getattr(item, "record", None)) and isinstance(made := method(), Record):
        return made
    match item:
        case othello() | Position():
            return Record(item)
        case (Position() as position, Mapping() as scores):
            return scored_record(position, scores)
    return None
