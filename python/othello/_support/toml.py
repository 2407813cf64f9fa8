"""TOML files, ours and teachers'."""

import os
import re
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from othello import OthelloError
from othello._base.decoding import decode
from othello._support.files import PathLike, read_at_most

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

_LARGEST_MIB = 1
_START_OF_A_LINE = re.compile(r"\s*(?:\[\s*(?P<array>\[)?\s*(?P<table>\w+)|(?P<key>[\w-]+)\s*=)")

Keys = Sequence[str | int]


class TomlFile:
    def __init__(self, path: PathLike) -> None:
        self.path = Path(path)
        self._text = decode(read_at_most(path, _LARGEST_MIB))
        try:
            self.tables = tomllib.loads(self._text)
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise OthelloError(f"{os.fspath(path)}: {error}") from None

    def line_of(self, keys: Keys) -> int | None:
        """Find where a value is set, or else the table around it. A number is a place in an array.

        tomllib gives no line numbers, so this knows only the usual way to write a table or a key.
        """
        lines: dict[tuple[str | int, ...], int] = {}
        table: tuple[str | int, ...] = ()
        arrays = Counter[str]()
        for number, line in enumerate(self._text.split("\n"), 1):
            if not (found := _START_OF_A_LINE.match(line)):
                continue
            if name := found["table"]:
                table = (name, arrays[name]) if found["array"] else (name,)
                arrays[name] += 1
            lines.setdefault(table if name else (*table, found["key"]), number)
        places = (tuple(keys[:end]) for end in range(len(keys), 0, -1))
        return next((lines[place] for place in places if place in lines), None)


def read_toml(path: PathLike) -> dict[str, Any]:
    return TomlFile(path).tables
