"""Players by the names that commands take."""

import re

from othello import OthelloError
from othello.players._engine import LEVELS, EnginePlayer
from othello.players._other_engines import GtpPlayer, NBoardPlayer
from othello.players._simple import GreedyPlayer, Player, RandomPlayer

# This matches the name of a player that is a program. `_hosting` starts those that begin with run.
COMMAND = re.compile(
    r"\s*(?P<protocol>run|gtp|nboard(?P<depth>\d{0,9})):(?P<command>.*)", re.I | re.DOTALL
)
_NBOARD_DEPTH = 12


def named(name: str) -> Player:
    """The built-in player called `random`, `greedy`, or `level1` to `level10` (or just `7`).

    `gtp:COMMAND` and `nboard:COMMAND` are other engines. The second searches to depth 12, or to
    another as in `nboard16:COMMAND`.
    """
    if not isinstance(name, str):
        kind = type(name).__name__
        raise TypeError(
            f"named takes a name such as 'level3', not {kind}; a level is EnginePlayer(3)"
        )
    word = name.strip().lower()
    found = COMMAND.fullmatch(name)
    if found and word.startswith("gtp"):
        return GtpPlayer(found["command"])
    if found and word.startswith("nboard"):
        return NBoardPlayer(found["command"], depth=int(found["depth"] or _NBOARD_DEPTH))
    if word in ("random", "greedy"):
        return RandomPlayer() if word == "random" else GreedyPlayer()
    number = word.removeprefix("level").lstrip(" -_:=")
    if number in map(str, LEVELS):
        return EnginePlayer(int(number))
    raise OthelloError(
        f"{name!r} is no built-in player; use random, greedy, level1 to level10, gtp:COMMAND"
        " or nboard:COMMAND"
    )
