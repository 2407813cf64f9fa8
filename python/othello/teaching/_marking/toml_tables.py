"""Helps to check the TOML tables of an assignment, so that every mistake names its key."""

import contextlib
import difflib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, get_args

import pydantic

from othello import OthelloError
from othello._support.toml import Keys


class Table(pydantic.BaseModel):
    model_config = pydantic.ConfigDict(extra="forbid", strict=True, arbitrary_types_allowed=True)


def keys_of(table: type[Table]) -> list[str]:
    return [field.alias or name for name, field in table.model_fields.items()]


class KeyMistakeError(Exception):
    """The value at `keys` is wrong. A number among the keys is an index into a list."""

    def __init__(self, keys: Keys, cause: str) -> None:
        self.keys, self.cause = keys, cause


@contextlib.contextmanager
def about(*keys: str | int) -> Iterator[None]:
    """Report any error in the `with` block as a mistake at, or under, these keys."""
    try:
        yield
    except KeyMistakeError as mistake:
        raise KeyMistakeError([*keys, *mistake.keys], mistake.cause) from None
    except (OthelloError, TypeError) as error:
        raise KeyMistakeError(keys, str(error)) from None
    except OSError as error:
        raise KeyMistakeError(keys, f"{error.filename}: {error.strerror}") from None


def read_by(read: Callable[[Any, Path], Any], written_as: Any = str) -> pydantic.PlainValidator:
    """Make a validator that calls `read` with a key's text and the folder that paths start from."""
    kinds = tuple(getattr(kind, "__origin__", kind) for kind in get_args(written_as) or [str])

    def validate(value: object, info: pydantic.ValidationInfo) -> Any:
        if not isinstance(value, kinds) or "\0" in str(value):
            raise ValueError(f"it must be text in quotes, not {value!r}")
        try:
            with about():
                return read(value, Path(str(info.context)))
        except KeyMistakeError as mistake:
            raise ValueError(mistake.cause) from None

    return pydantic.PlainValidator(validate, json_schema_input_type=written_as)


def existing_file(name: str, folder: Path) -> Path:
    if not (folder / name).is_file():
        raise OthelloError(f"there is no file {folder / name}")
    return folder / name


def mistake_in(error: pydantic.ValidationError, homes: Mapping[str, list[str]]) -> KeyMistakeError:
    """Put the first mistake in plain words. `homes` has each table's keys; "" is the top level."""
    # Report an unknown key first, since a misspelt key also shows up as a missing one.
    first = min(error.errors(), key=lambda one: one["type"] != "extra_forbidden")
    keys = list(first["loc"])
    if keys[0] == "marks":
        del keys[2:3]  # pydantic puts the kind of mark here, but it is not a key.
    if first["type"] == "extra_forbidden":
        return KeyMistakeError(
            keys, _advice(str(keys[-1]), str(keys[0]) if keys[1:] else "", homes)
        )
    causes = {
        "missing": "it is missing",
        "model_type": f"it must be a table, written [{keys[0]}]",
        "list_type": "each must be a table, written [[marks]]" if keys == ["marks"] else "",
        "value_error": first["msg"].removeprefix("Value error, "),
    }
    usual = f"{first['msg'].replace('Input should', 'it must')}, not {first['input']!r}"
    return KeyMistakeError(keys, causes.get(first["type"]) or usual)


def _advice(key: str, table: str, homes: Mapping[str, list[str]]) -> str:
    if key in homes[table]:
        return "it does not go with the other keys of this mark"
    for home, keys in homes.items():
        if key in keys:
            place = "[[marks]]" if home == "marks" else f"[{home}]"
            return (
                f"it belongs under {place}" if home else "it belongs at the top, before any table"
            )
    if near := difflib.get_close_matches(key.lower(), homes[table], 1):
        return f"there is no such key; did you mean {near[0]}?"
    return f"there is no such key; those here are {', '.join(homes[table])}"
