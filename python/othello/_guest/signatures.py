"""Reads from its parameters how someone else's function or class is to be called."""

import inspect
from collections.abc import Sequence
from typing import Any

from .players import EXTRAS


def takes_a_position(value: Any) -> bool:
    """Say whether `value` needs just one argument, apart from a clock and the game."""
    if isinstance(value, type):
        value = value.__call__.__get__(value) if "__call__" in dir(value) else None
    parameters = _parameters_of(value)
    if not parameters:
        return False
    first, *others = parameters
    required = {
        one.name for one in others if one.default is one.empty and one.kind < one.VAR_POSITIONAL
    }
    return first.kind < first.KEYWORD_ONLY and required <= EXTRAS


def extra_parameters(player: Any) -> set[str]:
    """Return which of `clock` and `game` the player requires, or lists in its class's `wants`."""
    parameters = _parameters_of(player)[1:]
    required = {one.name for one in parameters if one.default is one.empty}
    wanted = {one.name for one in parameters} & set(getattr(type(player), "wants", ()))
    return EXTRAS & (required | wanted)


def first_parameter(player: Any) -> str | None:
    return next((one.name for one in _parameters_of(player)), None)


def takes_command(adapter: Any) -> bool:
    return isinstance(adapter, type) and "command" in [one.name for one in _parameters_of(adapter)]


def takes(function: Any, arguments: Sequence[object]) -> bool:
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError:
        return False
    except ValueError:  # Some built-in functions do not tell.
        pass
    return True


def _parameters_of(value: Any) -> list[inspect.Parameter]:
    try:
        return list(inspect.signature(value).parameters.values())
    except (TypeError, ValueError):
        return []
