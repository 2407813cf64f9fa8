"""Packing a player for its own process."""

import functools
import io
import linecache
import marshal
import os
import sys
from collections.abc import Callable
from types import CodeType
from typing import Any

import cloudpickle

_CACHED_FUNCTION = type(functools.cache(len))


def pickled(player: object) -> bytes:
    """The recursion limit and `player`, by value, with the caches of `functools` emptied."""
    file = io.BytesIO()
    _Pickler(file).dump((sys.getrecursionlimit(), player))
    return file.getvalue()


class _Pickler(cloudpickle.CloudPickler):  # type: ignore[misc]
    def reducer_override(self, thing: Any) -> Any:
        # Left alone, this goes by name, and a notebook's names are unknown in the other process.
        if type(thing) is _CACHED_FUNCTION and not _is_importable(thing):
            return _cached, (thing.__wrapped__, thing.cache_parameters())
        # Before Python 3.12 this holds a lock.
        if type(thing) is functools.cached_property:
            return functools.cached_property, (thing.func,), {"attrname": thing.attrname}
        # cloudpickle would drop the file's name, and with it the source lines of a traceback.
        if type(thing) is CodeType:
            file = thing.co_filename
            cell = None if os.path.isfile(file) else linecache.cache.get(file)
            # An entry of one item is a loader that has not read its source yet.
            return _code, (marshal.dumps(thing), cell if cell and len(cell) > 1 else None)
        return super().reducer_override(thing)


def _cached(function: Callable[..., object], parameters: dict[str, Any]) -> object:
    return functools.lru_cache(**parameters)(function)


def _code(marshalled: bytes, cell: Any) -> CodeType:
    code: CodeType = marshal.loads(marshalled)
    if cell:
        linecache.cache[code.co_filename] = cell
    return code


def _is_importable(function: Any) -> bool:
    module = None if function.__module__ == "__main__" else sys.modules.get(function.__module__)
    return getattr(module, getattr(function, "__qualname__", ""), None) is function
