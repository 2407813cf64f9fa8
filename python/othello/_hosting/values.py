"""What a student's function returns, as JSON. Unlike a pickle, that is safe to read."""

import json
import numbers
import reprlib
from collections.abc import Iterable, Mapping
from typing import Any

_DEEPEST = 5
_CONTAINERS: dict[str, Any] = {"tuple": tuple, "set": set, "dict": dict}


class _Shown:
    """Any other object, of which only its `repr` is left."""

    def __init__(self, text: object) -> None:
        self._text = str(text)

    def __repr__(self) -> str:
        return self._text


def dumped(value: object) -> str:
    return json.dumps(_plain(value, _DEEPEST))


def loaded(text: str) -> object:
    """Raises ValueError for text that `dumped` did not give."""
    try:
        return json.loads(text, object_hook=_rebuilt)
    except (KeyError, TypeError, RecursionError) as error:
        raise ValueError(error) from None


def _plain(value: Any, depth: int) -> object:
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, numbers.Real):
        return int(value) if isinstance(value, numbers.Integral) else float(value)
    if depth == 0 or not isinstance(value, Iterable) or isinstance(value, bytes):
        return {"shown": reprlib.repr(value)}
    items = value.items() if isinstance(value, Mapping) else value
    parts = [_plain(item, depth - 1) for item in items]
    if isinstance(value, tuple):
        return {"tuple": parts}
    if isinstance(value, set | frozenset):
        return {"set": parts}
    return {"dict": parts} if isinstance(value, Mapping) else parts


def _rebuilt(tagged: dict[str, Any]) -> object:
    ((tag, content),) = tagged.items()
    return _Shown(content) if tag == "shown" else _CONTAINERS[tag](content)
