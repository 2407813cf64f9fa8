"""Finds the player in a Python file, and what it wants to be given."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# A player may have parameters of these names, after its position.
EXTRAS = {"clock", "game"}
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
    """Return a new instance if `player` is a class, and otherwise `player` itself."""
    return player() if isinstance(player, type) else player


class Caller:
    """Calls a player with the position, and with the game and the clock if it asks for them."""

    def __init__(self, player: Any) -> None:
        self._player = player
        self.extras: set[str] = set()
        if _has_one_parameter(player):
            first = player.__code__.co_varnames[0]
        else:
            from .signatures import extra_parameters, first_parameter

            self.extras, first = extra_parameters(player), first_parameter(player)
        self._is_game_first = first == "game"

    def __call__(self, game: Any, clock: Any) -> Any:
        """Call the player. It gets only copies of `game`, so it cannot change the real one."""
        extras = {name: clock if name == "clock" else game.copy() for name in self.extras}
        return self._player(game.copy() if self._is_game_first else game.position, **extras)


def _takes_a_position(value: Any) -> bool:
    if _has_one_parameter(value):
        return True
    from . import signatures

    return signatures.takes_a_position(value)


def _has_one_parameter(value: Any) -> bool:
    """Recognise a plain function of one parameter without `inspect`, which is slow to load."""
    if type(value) is not type(instance_of) or hasattr(value, "__wrapped__"):
        return False
    return (value.__code__.co_argcount, value.__code__.co_kwonlyargcount) == (1, 0)
