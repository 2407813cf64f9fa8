"""The tables of an assignment's file. Every mistake in them names its key and its line."""

import difflib
import warnings
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, TypeVar

from othello import OthelloError
from othello._support.toml import Keys, TomlFile

T = TypeVar("T")

KEYS = {
    "": ("title", "task", "seed", "isolate", "goal", "submission", "limits", "marks"),
    "submission": (
        *("entry", "starter", "provided", "build", "run", "adapter", "imports", "languages"),
    ),
    "limits": (
        *("seconds_per_move", "seconds_per_game", "seconds_to_load", "memory_limit"),
        *("time_limit", "output_limit", "size", "games", "opening_plies", "openings"),
    ),
    "marks": (
        *("against", "check", "positions", "rank", "groups"),
        *("points", "games", "wins", "withheld"),
    ),
}
_PLACES = {
    "": "at the top, before any table",
    "submission": "under [submission]",
    "limits": "under [limits]",
    "marks": "under a [[marks]]",
}


class Table:
    """The `values` at `keys` in the file at `path`."""

    def __init__(self, path: Path, file: TomlFile, keys: Keys, values: dict[str, Any]) -> None:
        self.folder, self.values = path.absolute().parent, values
        self._path, self._file, self._keys = path, file, keys
        for key in values:
            if key not in KEYS[self._name]:
                raise self.error(key, self._advice_on(key))

    def __contains__(self, key: str) -> bool:
        return key in self.values

    @property
    def _name(self) -> str:
        return str(self._keys[0]) if self._keys else ""

    def _advice_on(self, key: str) -> str:
        if homes := [_PLACES[name] for name, known in KEYS.items() if key in known]:
            return f"it belongs {homes[0]}"
        if near := difflib.get_close_matches(key.lower(), KEYS[self._name], 1):
            return f"there is no such key; did you mean {near[0]}?"
        return (
            f"there is no such key; those {_PLACES[self._name]} are {', '.join(KEYS[self._name])}"
        )

    def error(self, key: str, cause: str) -> OthelloError:
        """A key that is missing has the line of its table."""
        keys = [*self._keys, key] if key in self else self._keys
        line = self._file.line_of(keys) if keys else None
        place = f"{self._path}, line {line}" if line else self._path
        return OthelloError(f"{place}: {self._name}{'.' if self._name else ''}{key}: {cause}")

    def warn(self, key: str, cause: str) -> None:
        warnings.warn(str(self.error(key, cause)), RuntimeWarning, stacklevel=2)

    def read(self, key: str, check: Callable[..., T], *bounds: object) -> T | None:
        """`check` is given the value, a word for it, and `bounds`."""
        if key not in self:
            return None
        try:
            return check(self.values[key], "it", *bounds)
        except (OthelloError, TypeError) as error:
            raise self.error(key, str(error)) from None
        except OSError as error:
            raise self.error(key, f"{error.filename}: {error.strerror}") from None

    def table(self, key: str) -> "Table":
        values = self.values.get(key, {})
        if not isinstance(values, dict):
            raise self.error(key, f"it must be a table, written [{key}]")
        return Table(self._path, self._file, [key], values)

    def tables(self, key: str) -> list["Table"]:
        array = self.values.get(key, [])
        if not (isinstance(array, list) and all(isinstance(one, dict) for one in array)):
            raise self.error(key, f"each must be a table, written [[{key}]]")
        return [Table(self._path, self._file, [key, at], one) for at, one in enumerate(array)]

    def with_marks(self, marks: list[dict[str, Any]]) -> list["Table"]:
        """Tables of our own, for a file that has none."""
        return [Table(self._path, self._file, ["marks"], one) for one in marks]

    def existing_file(self, value: object, name: str) -> Path:
        path = self.folder / text(value, name)
        if not path.is_file():
            raise OthelloError(f"there is no file {path}")
        return path

    def existing_folder(self, value: object, name: str) -> Path:
        path = self.folder / text(value, name)
        if not path.is_dir():
            raise OthelloError(f"there is no folder {path}")
        return path


def text(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be text in quotes, not {value!r}")
    if not value.strip() or "\0" in value:
        raise OthelloError(f"{name} cannot be {value!r}")
    return value


def flag(value: object, name: str) -> bool:
    if not isinstance(value, bool):
        raise TypeError(f"{name} must be true or false, without quotes, not {value!r}")
    return value


def one_of(value: Any, name: str, choices: Collection[T]) -> T:
    for choice in choices:
        if value == choice:
            return choice
    raise OthelloError(f"{name} must be one of {', '.join(map(str, choices))}, not {value!r}")
