"""What a widget is given to show: a game, a record, pasted text or a file."""

import os
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from othello import OthelloError, othello
from othello.records import Record
from othello.records._captions import caption_of, result_of
from othello.records._games import GameLike, games_of
from othello.review._review import given_plies


class Loaded(NamedTuple):
    """A game to show. `ending` says how it was cut short. Nobody chose the first `given` plies."""

    game: othello
    is_record: bool = False
    caption: str = ""
    ending: str = ""
    given: int = 0


def load(source: GameLike | None) -> Loaded:
    if source is None or isinstance(source, othello):
        return Loaded(othello() if source is None else source)
    found = list(islice(games_of(source, is_one=True), 2))
    if not found:
        raise OthelloError(f"{getattr(source, 'name', source)} holds no game")
    caption, ending = caption_of(found[0]), _ending(found[0])
    if len(found) > 1:
        caption = f"The file's first game. {caption}".strip()
    is_record = bool(caption or ending) or _is_stored(source)
    return Loaded(found[0].game(), is_record, caption, ending, given_plies(found[0]))


def _is_stored(source: object) -> bool:
    """Whether it is a record or a file, rather than a board or pasted moves to play on from."""
    if isinstance(source, str):
        return os.path.isfile(source)
    return isinstance(source, os.PathLike | Iterator) or hasattr(source, "game")


def _ending(record: Record) -> str:
    result = "" if record.position.is_over else result_of(record)
    return result and f"The game ended here: {result}."
