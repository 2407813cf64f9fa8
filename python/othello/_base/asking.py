"""How any player is asked for a move: what it is given, and how its answer is taken."""

import inspect
import math
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from othello import othello

# For a move outside a tournament.
_USUAL_SECONDS = 5.0


class Clock(NamedTuple):
    """The seconds left for this `move` and for the player's whole `game`; `None` is no limit."""

    move: float | None
    game: float | None


Clock.__module__ = "othello.players"


def wishes(player: Callable[..., Any]) -> frozenset[str]:
    """Which of `clock` and `game` the player requires, after the position.

    A class whose instances can do without may still ask for them, in `wants = ("clock", "game")`.
    """
    try:
        parameters = list(inspect.signature(player).parameters.values())[1:]
    except (TypeError, ValueError):  # Some built-in functions do not tell.
        parameters = []
    required = {one.name for one in parameters if one.default is one.empty}
    return frozenset({"clock", "game"} & {*required, *getattr(type(player), "wants", ())})


def proposals(
    player: Callable[..., Any], game: othello, clock: Clock, wished: frozenset[str]
) -> Iterator[Any]:
    """The one move that the player returns, or each that it yields."""
    extras: dict[str, object] = {}
    if "clock" in wished:
        extras["clock"] = clock
    if "game" in wished:
        extras["game"] = game.copy()
    answer = player(game.position, **extras)
    return answer if inspect.isgenerator(answer) else iter([answer])


def ask(player: Callable[..., Any], game: othello, clock: Clock | None = None) -> Any:
    """The player's move, in this process. A generator is stopped once its time is up."""
    clock = clock or Clock(_USUAL_SECONDS, None)
    seconds = min((left for left in clock if left is not None), default=math.inf)
    deadline, move = time.monotonic() + seconds, None
    for move in proposals(player, game, clock, wishes(player)):  # noqa: B007
        if time.monotonic() > deadline:
            break
    return move
