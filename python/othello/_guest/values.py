"""Carries a player's return value as a literal, which unlike a pickle is safe to read."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_DEEPEST = 5


class _Shown:
    """Stands for an object that could not be sent, and keeps only its `repr`."""

    def __init__(self, text: object) -> None:
        self._text = str(text)

    def __repr__(self) -> str:
        return self._text


_REBUILDERS: dict[str, Any] = {"float": float, "set": set, "dict": dict, "shown": _Shown}


def as_literal(value: Any, depth: int = _DEEPEST) -> object:
    """Reduce a value to tuples, lists, text and whole numbers. A dict stands for anything else."""
    kind = type(value)
    if value is None or kind is bool:
        return value
    if isinstance(value, str):
        return str.__str__(value)
    if hasattr(kind, "tolist"):  # A NumPy array or scalar.
        return as_literal(value.tolist(), depth)
    if hasattr(kind, "__index__"):
        return int(value)
    if hasattr(kind, "__float__"):
        return {"float": repr(float(value))}
    if depth == 0 or not hasattr(kind, "__iter__") or kind is bytes:
        return {"shown": repr(value)[:200]}
    if isinstance(value, dict):
        return {"dict": [as_literal(item, depth) for item in value.items()]}
    parts = [as_literal(item, depth - 1) for item in value]
    if isinstance(value, set | frozenset):
        return {"set": parts}
    return tuple(parts) if isinstance(value, tuple) else parts


def from_literal(value: Any) -> Any:
    """Undo `as_literal`. A malformed value raises KeyError, TypeError or ValueError."""
    if isinstance(value, dict):
        ((tag, content),) = value.items()
        return _REBUILDERS[tag](from_literal(content))
    return type(value)(map(from_literal, value)) if isinstance(value, tuple | list) else value
