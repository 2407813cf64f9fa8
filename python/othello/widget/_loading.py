"""What a widget is given to show: a game, a record, pasted text or a file."""

import os
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from othello import OthelloError, othello
from othello.records import Record
from othello.records._games import GameLike, games_of
from othello.review._judging import given_plies

_VERDICTS = {"1-0": "Black wins", "0-1": "White wins", "1/2-1/2": "a draw"}
# GGF's result is Black's lead, and perhaps a letter that says how the game ended.
_GGF_RESULT = re.compile(r"([-+]?\d+(?:\.\d*)?)(?::(\w))?")
_GGF_ENDINGS = {"r": " by resignation", "t": " on time", "s": " by agreement"}


class Loaded(NamedTuple):
    """`ending` says how an unfinished game ended. Its first plies may be `given`, as in XOT."""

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
    caption, ending = _caption(found[0]), _ending(found[0])
    if len(found) > 1:
        caption = f"The file's first game. {caption}".strip()
    is_record = bool(caption or ending) or _is_stored(source)
    return Loaded(found[0].game(), is_record, caption, ending, given_plies(found[0]))


def _is_stored(source: object) -> bool:
    """Whether it is a record or a file, rather than a board or pasted moves to play on from."""
    if isinstance(source, str):
        return os.path.isfile(source)
    return isinstance(source, os.PathLike | Iterator) or hasattr(source, "game")


def _caption(record: Record) -> str:
    black, white = record.black, record.white
    players = f"{black or '?'} (Black) v {white or '?'} (White)" if black or white else ""
    return ", ".join(part for part in (players, record.event, record.date) if part and part != "?")


def _ending(record: Record) -> str:
    if record.position.is_over:
        return ""
    tags, result = record.tags, record.tags.get("Result", "")
    if record.score is not None:
        black, white = record.score
        result = f"{_verdict(black - white)} {max(black, white)}-{min(black, white)}"
    elif ggf := _GGF_RESULT.fullmatch(tags.get("RE", "")):
        result = _verdict(float(ggf[1])) + _GGF_ENDINGS.get(ggf[2], "")
    if not result:
        return ""
    reason = tags.get("Termination", "normal")
    why = "" if reason.lower() == "normal" else f" ({reason})"
    return f"The game ended here: {_VERDICTS.get(result, result)}{why}."


def _verdict(lead: float) -> str:
    if lead == 0:
        return "a draw"
    return "Black wins" if lead > 0 else "White wins"
