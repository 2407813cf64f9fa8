"""Calls a student's function for an exercise."""

from __future__ import annotations

import zlib

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any


def evaluate(position: Any) -> int:
    """Give an arbitrary but fixed score. Ties are rare, so any mistake in a search shows."""
    return zlib.crc32(position.obf().encode()) % 199 - 99


def call_counting(function: Callable[..., Any], arguments: Sequence[Any]) -> tuple[object, int]:
    """Return the function's value, and how often it called the functions among its arguments."""
    callbacks = 0

    def counted(callback: Callable[..., object]) -> Callable[..., object]:
        def count(*given: object, **named: object) -> object:
            nonlocal callbacks
            callbacks += 1
            return callback(*given, **named)

        return count

    value = function(*(counted(one) if callable(one) else one for one in arguments))
    return list(value) if hasattr(type(value), "__next__") else value, callbacks
