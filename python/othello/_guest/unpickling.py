"""Rebuilds the parts of a notebook's player that cloudpickle does not pickle well."""

import functools
import linecache
import marshal
from collections.abc import Callable
from types import CodeType
from typing import Any


def cached(function: Callable[..., object], parameters: dict[str, Any]) -> object:
    return functools.lru_cache(**parameters)(function)


def code_with_source(marshalled: bytes, cell: Any) -> CodeType:
    code: CodeType = marshal.loads(marshalled)
    if cell:
        linecache.cache[code.co_filename] = cell
    return code
