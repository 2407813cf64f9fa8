"""The rules of a tournament: as they are given, or else as a resumed folder has them."""

import math
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypedDict

from othello import ArgumentError, Position
from othello._games.openings import Openings, openings_of, random_plies_in
from othello._hosting.resolve import located
from othello._sandbox.limits import GAME_LIMITS, MOST_MEMORY, Limits
from othello._support.arguments import drawn_seed, positive_number, time_limit, whole_number


class GivenRules(TypedDict, total=False):
    games: int
    against: Mapping[str, Any] | None
    seconds_per_move: float | None
    seconds_per_game: float | None
    seconds_to_load: float | None
    memory_limit: float | None
    seed: int | None
    size: int
    goal: str
    opening_plies: int | None
    openings: Any


_TIMES = ("seconds_per_move", "seconds_per_game", "seconds_to_load")
_DEFAULTS: dict[str, Any] = {
    **dict.fromkeys(GivenRules.__annotations__),
    "games": 10,
    "seconds_per_move": GAME_LIMITS.time,
    "seconds_to_load": GAME_LIMITS.time_to_load,
    "size": 8,
    "goal": "most",
}


@dataclass(frozen=True)
class Rules:
    """A tournament's rules. A folder stores `fixed`, which resuming cannot change, and `others`."""

    games: int
    against: Mapping[str, Any]
    limits: Limits
    seed: int
    start: Position
    openings: Openings
    fixed: dict[str, Any]
    others: dict[str, Any]

    @classmethod
    def of(cls, given: Mapping[str, Any], stored: Mapping[str, Any]) -> "Rules":
        if unknown := given.keys() - _DEFAULTS.keys():
            raise TypeError(f"tournament() got an unexpected keyword argument {min(unknown)!r}")
        given = {key: one for key, one in given.items() if one is not None or key in _TIMES}
        rules = _DEFAULTS | _recalled(stored, given) | given
        seed = drawn_seed() if rules["seed"] is None else whole_number(rules["seed"], "seed")
        start = Position(size=rules["size"], goal=rules["goal"])
        memory = rules["memory_limit"]
        if memory is not None:
            memory = positive_number(memory, "memory_limit", MOST_MEMORY)
        openings = openings_of(rules["openings"], rules["opening_plies"], start, seed)
        times = {name: time_limit(rules[name], name) for name in _TIMES}
        fixed = dict(times, seed=seed, size=start.size, openings=openings.name, memory_limit=memory)
        # Stored games are keyed by a hash of these, which must leave out the usual goal.
        fixed |= {} if start.goal == "most" else {"goal": start.goal}
        stored = {"goal": "most", **stored} if stored else {}
        for name, value in ({"goal": start.goal} | fixed).items():
            if stored.get(name, value) != value:
                raise ArgumentError(
                    f"the folder was begun with other {name} ({stored[name]});"
                    " resume with the same, or give a new folder"
                )
        move, game, load = (seconds or math.inf for seconds in times.values())
        limits = Limits(move, memory or math.inf, time_per_game=game, time_to_load=load)
        against = rules["against"] or {}
        games = whole_number(rules["games"], "games")
        others = {"games": games, "openings_file": _path_of(rules["openings"]), **_stored(against)}
        return cls(games, against, limits, seed, start, openings, fixed, others)


def _recalled(stored: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
    rules = {name: stored[name] for name in _DEFAULTS.keys() & stored.keys() - {"openings"}}
    if stored and not given.keys() & {"openings", "opening_plies"}:
        rules["opening_plies"] = random_plies_in(stored.get("openings", ""))
        rules["openings"] = stored.get("openings_file")
    folder = Path(stored.get("current_folder") or "")
    rules["against"] = {
        name: located(player, folder) if isinstance(player, str) else player
        for name, player in (rules.get("against") or {}).items()
    }
    return rules


def _stored(against: Mapping[str, Any]) -> dict[str, Any]:
    """Return the baselines to store. Unless all are names or levels, they must be given again."""
    if not isinstance(against, Mapping) or not {*map(type, against.values())} <= {str, int}:
        return {"against": None}
    here = Path.cwd()
    return {"against": {name: located(str(player), here) for name, player in against.items()}}


def _path_of(source: object) -> str | None:
    if isinstance(source, str | os.PathLike) and os.path.exists(source):
        return os.path.abspath(source)
    return None
