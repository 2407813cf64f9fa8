"""What a record says of its players, its occasion and its result, in words for a reader."""

import re

from othello._base.basics import COLOUR_NAMES, lead_of
from othello._core import Position, Record, victory

_COLOURS = (COLOUR_NAMES["B"], COLOUR_NAMES["W"])
_PGN_LEADS = {"1-0": 1, "0-1": -1, "1/2-1/2": 0}
# GGF's result is Black's lead, and perhaps a letter that says how the game ended.
_GGF_RESULT = re.compile(r"([-+]?\d+(?:\.\d*)?)(?::(\w))?")
_GGF_ENDINGS = {"r": " by resignation", "t": " on time", "s": " by agreement"}


def players_of(record: Record) -> tuple[str, str]:
    """Black's name and White's. One that is not known is empty."""
    return _known(record.black), _known(record.white)


def pairing_of(record: Record) -> str:
    """Name the players, as in `Ada (Black) v Bo (White)`. Return "" if neither has a name."""
    names = players_of(record)
    sides = zip(names, _COLOURS, strict=True)
    pairing = " v ".join(f"{name} ({colour})" if name else colour for name, colour in sides)
    return pairing if any(names) else ""


def occasion_of(record: Record) -> str:
    """The event, and as much of the date as is known."""
    event = _known(record.event)
    date = _known(re.sub(r"[-./]?\?.*", "", record.date or ""))
    return event if date in event else ", ".join(filter(None, [event, date]))


def caption_of(record: Record) -> str:
    """The players and the occasion. It may be empty."""
    return ", ".join(filter(None, [pairing_of(record), occasion_of(record)]))


def result_of(record: Record) -> str:
    """Say who won, by the board if the game is over, or else by the record. It may be empty."""
    if end := record.position.outcome:
        return by_score(end.black, end.white, record.start.goal)
    tags, result = record.tags, record.tags.get("Result", "")
    if record.score is not None:
        result = by_score(*record.score, record.start.goal)
    elif ggf := _GGF_RESULT.fullmatch(tags.get("RE", "")):
        result = _verdict(float(ggf[1])) + _GGF_ENDINGS.get(ggf[2], "")
    if not _known(result.strip("*")):
        return ""
    reason = tags.get("Termination", "normal")
    why = "" if reason.lower() == "normal" else f" ({reason})"
    return (_verdict(_PGN_LEADS[result]) if result in _PGN_LEADS else result) + why


def by_score(black: int, white: int, goal: str, names: tuple[str, str] = _COLOURS) -> str:
    """Say who wins, as in "White wins 40-24". `names` are Black's and White's."""
    lead = lead_of(black, white, goal)
    if lead == 0:
        return f"a draw, {black}-{white}"
    return victory(names[0] if lead > 0 else names[1], lead > 0, black, white)


def _verdict(lead: float) -> str:
    return "a draw" if lead == 0 else f"{_COLOURS[0] if lead > 0 else _COLOURS[1]} wins"


def _known(text: str | None) -> str:
    """Return `text`, or "" if it is missing or just the question marks that PGN writes then."""
    return text if text and text.strip("? ") else ""


def goal_of(position: Position) -> str:
    """Return a sentence that states the goal, or "" in the usual game."""
    return "" if position.goal == "most" else "The side with fewer discs wins."
