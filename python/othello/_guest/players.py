"""Finds the player in a Python file, and what it wants to be given."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

USUAL_NAMES = ("choose", "choose_move", "player", "agent", "play", "move", "get_move", "best_move")


class NoPlayerError(Exception):
    pass


def load_file(path: str, source: bytes, name: str | None, module_name: str) -> Any:
    """Run the file, and return its function or class of that `name`, or else its likely player."""
    module = sys.modules[module_name] = type(sys)(module_name)
    module.__file__, file = path, os.path.basename(path)
    exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    found = getattr(module, name, None) if name else _likely_player(module, file)
    if not callable(found):
        raise NoPlayerError(f"{file} has no function or class called {name!r}")
    return found


def _likely_player(module: Any, file: str) -> object:
    names = {name.lower(): value for name, value in vars(module).items() if callable(value)}
    for name in USUAL_NAMES:
        if name in names and _takes_a_position(names[name]):
            return names[name]
    own = {
        name: value
        for name, value in names.items()
        if getattr(value, "__module__", None) == module.__name__
        and not name.startswith("_")
        and _takes_a_position(value)
    }
    if len(own) != 1:
        why = f"it could be any of {', '.join(own)}" if own else "no function takes a position"
        raise NoPlayerError(f"{file} has no clear player: {why}; call it choose")
    return next(iter(own.values()))


def instance_of(player: Any) -> Any:
    """A class stands for a new instance of it."""
    return player() if isinstance(player, type) else player


def extra_parameters(player: Any) -> set[str]:
    """Say which of `clock` and `game` the player is to be given, after the position."""
    if _has_one_parameter(player):
        return set()
    from . import signatures

    return signatures.extra_parameters(player)


def is_game_first(player: Any) -> bool:
    """Say whether its first parameter is called `game`, and so gets that and not the position."""
    if _has_one_parameter(player):
        return bool(player.__code__.co_varnames[0] == "game")
    from . import signatures

    return signatures.first_parameter(player) == "game"


def _takes_a_position(value: Any) -> bool:
    if _has_one_parameter(value):
        return True
    from . import signatures

    return signatures.takes_a_position(value)


def _has_one_parameter(value: Any) -> bool:
    """Most players are such a function, and can do without `inspect`, which is slow to load."""
    if type(value) is not type(instance_of) or hasattr(value, "__wrapped__"):
        return False
    return (value.__code__.co_argcount, value.__code__.co_kwonlyargcount) == (1, 0)
