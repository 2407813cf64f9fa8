"""Players as they are given, packed for their games."""

import contextlib
import hashlib
import inspect
import os
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from othello import OthelloError
from othello.arena._file_player import FilePlayer
from othello.arena._match import Packed
from othello.arena._program import ProgramPlayer
from othello.arena._python_seat import PickledPlayer
from othello.players import named

Players: TypeAlias = Mapping[str, Any]


@dataclass(frozen=True)
class Entrant:
    """`fingerprint` changes with the player. If it is not `packed`, `trouble` says why."""

    packed: Packed | None
    fingerprint: str
    id: str = ""
    language: str = ""
    is_late: bool = False
    trouble: str = ""


def entrants_of(players: Players, argument: str) -> dict[str, Entrant]:
    if not isinstance(players, Mapping):
        raise TypeError(f"{argument} is a dict from names to players, not {type(players).__name__}")
    entrants = {}
    for name, player in players.items():
        if not isinstance(name, str):
            raise TypeError(f"a player's name is text, not {type(name).__name__}")
        if isinstance(player, str | int):
            player = named(str(player))
        if not callable(player):
            raise TypeError(f"player {name!r} must be callable, not {type(player).__name__}")
        entrants[name] = Entrant(packed(name, player), _fingerprint(player))
    return entrants


def packed(name: str, player: object, *, may_search: bool = True) -> Packed:
    from othello.arena import _pickling

    if isinstance(player, ProgramPlayer):
        return player
    try:
        pickled = _pickling.pickled(player)
    except Exception as error:
        raise OthelloError(
            f"player {name!r} cannot be sent to its own process: {error}."
            " Make such objects inside the player instead"
        ) from error
    return PickledPlayer(pickled, [os.path.abspath(path) for path in sys.path], may_search)


def _fingerprint(player: Any) -> str:
    """Of how it prints and of its own source. What that imports or opens is not followed."""
    digest = hashlib.sha256(re.sub(r" at 0x\w+", "", ascii(player)).encode())
    files = player.command if isinstance(player, ProgramPlayer) else []
    for file in filter(os.path.isfile, [player.path] if isinstance(player, FilePlayer) else files):
        digest.update(Path(file).read_bytes())
    if not type(player).__module__.startswith("othello."):
        with contextlib.suppress(OSError, TypeError):
            is_code = inspect.isroutine(player) or inspect.isclass(player)
            digest.update(ascii(inspect.getsource(player if is_code else type(player))).encode())
    return digest.hexdigest()
