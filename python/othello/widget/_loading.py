"""What a widget is given to show: a game, a record, pasted text or a file."""

import contextlib
import io
import os
import re
from itertools import islice
from typing import Any, NamedTuple

from othello import OthelloError, Position, othello, records
from othello.records import Record

_FILE_NAME = re.compile(r"[^\n]*\w\.[a-z]{2,4}", re.IGNORECASE)
_VERDICTS = {"1-0": "Black wins", "0-1": "White wins", "1/2-1/2": "a draw"}
# GGF's result is Black's lead, and perhaps a letter that says how the game ended.
_GGF_RESULT = re.compile(r"([-+]?\d+(?:\.\d*)?)(?::(\w))?")
_GGF_ENDINGS = {"r": " by resignation", "t": " on time", "s": " by agreement"}


class Loaded(NamedTuple):
    """`ending` says how a game ended whose board is not finished."""

    game: othello
    is_record: bool = False
    caption: str = ""
    ending: str = ""


def load(source: Any) -> Loaded:
    if isinstance(source, othello):
        return Loaded(source)
    if isinstance(source, os.PathLike) or hasattr(source, "read"):
        return _from_file(source)
    if isinstance(source, str):
        return _from_text(source)
    if callable(getattr(source, "record", None)):
        return _from_record(source.record())
    if callable(getattr(source, "game", None)):
        return _from_record(source)
    return Loaded(othello(source))


def _from_file(file: Any) -> Loaded:
    found = list(islice(records.read(file), 2))
    if not found:
        raise OthelloError(f"{getattr(file, 'name', file)} holds no game")
    loaded = _from_record(found[0])
    if len(found) == 1:
        return loaded
    return loaded._replace(caption=f"The file's first game. {loaded.caption}".strip())


def _from_text(text: str) -> Loaded:
    if os.path.isfile(text):
        return _from_file(text)
    try:
        return Loaded(othello(Position(text)))
    except OthelloError as error:
        board_error = error
    try:
        game = othello.from_transcript(text)
    except OthelloError:
        if _FILE_NAME.fullmatch(text):
            os.stat(text)  # A mistyped path says so.
        # A row of dashes would be reported as an illegal pass.
        if not any(character.isdigit() for character in text):
            raise board_error from None
        raise
    # Pasted PGN has names and a result, which a game does not keep.
    with contextlib.suppress(OthelloError):
        for record in islice(records.read(io.StringIO(text)), 1):
            if record.game() == game and (_caption(record) or _ending(record)):
                return _from_record(record)
    return Loaded(game)


def _from_record(record: Any) -> Loaded:
    ending = _ending(record) if isinstance(record, Record) else ""
    return Loaded(record.game(), True, _caption(record), ending)


def _caption(record: object) -> str:
    black, white, event, date = (
        getattr(record, field, None) for field in ("black", "white", "event", "date")
    )
    players = f"{black or '?'} (Black) v {white or '?'} (White)" if black or white else ""
    return ", ".join(str(part) for part in (players, event, date) if part and part != "?")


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
    return "a draw" if lead == 0 else "Black wins" if lead > 0 else "White wins"
