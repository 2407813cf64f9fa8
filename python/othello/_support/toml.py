"""TOML files, ours and teachers'."""

import contextlib
import functools
import itertools
import operator
import os
import re
import sys
from collections.abc import Sequence
from typing import Any

from othello import OthelloError
from othello._base.decoding import decode
from othello._support.files import PathLike, read_at_most

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

_LARGEST_MIB = 1
_MOST_LINES_TRIED = 300

Keys = Sequence[str | int]


class TomlFile:
    def __init__(self, path: PathLike) -> None:
        self._text = decode(read_at_most(path, _LARGEST_MIB)).removeprefix("\ufeff")
        try:
            self.tables = tomllib.loads(self._text)
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise OthelloError(f"{os.fspath(path)}: {error}") from None

    def line_of(self, keys: Keys) -> int | None:
        """Where a value is set, or a table begins. A number among `keys` is a place in an array.

        The parser does not tell, so this finds the line on which changing the key has that effect.
        """
        *outer, key = keys
        if isinstance(key, int):
            table = _at(self.tables, keys)
            inner = next(iter(table), None) if isinstance(table, dict) else None
            return self.line_of(outer if inner is None else [*keys, inner])
        uses = re.finditer(rf"(?<![\w-]){re.escape(key)}(?![\w-])", self._text)
        for use in itertools.islice(uses, _MOST_LINES_TRIED):
            changed = f"{self._text[: use.end()]}__{self._text[use.end() :]}"
            with contextlib.suppress(tomllib.TOMLDecodeError, LookupError, TypeError):
                _at(tomllib.loads(changed), [*outer, f"{key}__"])
                return self._text.count("\n", 0, use.start()) + 1
        return self.line_of(outer) if outer else None


def _at(tables: Any, keys: Keys) -> Any:
    return functools.reduce(operator.getitem, keys, tables)


def read_toml(path: PathLike) -> dict[str, Any]:
    return TomlFile(path).tables
