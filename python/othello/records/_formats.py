"""The names and file endings of the formats."""

import os
from typing import IO, Any, TypeAlias

from othello import ArgumentError

PathOrFile: TypeAlias = str | os.PathLike[str] | IO[Any]

READABLE = ("wthor", "pgn", "ggf", "transcripts", "obf", "csv", "sgf", "logistello")
WRITABLE = ("pgn", "ggf", "transcripts", "obf", "csv")

_ENDINGS = {
    "wtb": "wthor",
    "pgn": "pgn",
    "ggf": "ggf",
    "txt": "transcripts",
    "obf": "obf",
    "csv": "csv",
    "tsv": "csv",
    "sgf": "sgf",
    "gam": "logistello",
}


def canonical(name: str) -> str:
    """The usual name for a format's name or file ending, in any case."""
    word = name.lower().lstrip(".")
    return "transcripts" if word == "transcript" else _ENDINGS.get(word, word)


def format_named(name: str, choices: tuple[str, ...]) -> str:
    """One of `choices`, given by its name or its file ending in any case."""
    if not isinstance(name, str):
        raise TypeError(f"format is a name such as 'pgn', not {type(name).__name__}")
    word = canonical(name)
    if word not in choices:
        raise ArgumentError(f"format must be one of {', '.join(choices)}, not {name!r}")
    return word


def format_of_file(name: str) -> str | None:
    """The format that a file's ending stands for, under any .gz or .zip."""
    inner = name.lower().removesuffix(".gz").removesuffix(".zip")
    return _ENDINGS.get(os.path.splitext(inner)[1][1:])


def file_name(file: object) -> str | None:
    """The path of a path or of an open file, if it has one."""
    name = file if isinstance(file, str | os.PathLike) else getattr(file, "name", None)
    return os.fsdecode(name) if name and isinstance(name, str | bytes | os.PathLike) else None
