"""The `opponent` argument of the widget and of the environments."""

from collections.abc import Callable
from typing import Any


def player_from(opponent: object, named: Callable[[str], Any]) -> Callable[..., Any]:
    """A player, from a player, its class, a level or a name. `named` is `players.named`."""
    if isinstance(opponent, str | int) and not isinstance(opponent, bool):
        opponent = named(str(opponent))
    elif isinstance(opponent, type):
        opponent = opponent()
    if not callable(opponent):
        raise TypeError(f"opponent is a player, a level or a name, not {type(opponent).__name__}")
    return opponent
