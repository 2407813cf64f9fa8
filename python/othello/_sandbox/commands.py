"""Commands, as lists of words."""

import os
import re
import shlex
import sys
from collections.abc import Mapping, Sequence

from othello import ArgumentError

CommandLike = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]


def this_python() -> str:
    """Return Python's path with no `..`, which could lead through folders that isolation hides."""
    return os.path.abspath(sys.executable)


def words_of(command: CommandLike) -> list[str]:
    """A command as its words. A string is split as a shell would, but nothing is expanded."""
    if isinstance(command, str):
        try:
            words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
        except ValueError as error:
            raise ArgumentError(f"cannot split the command {command!r}: {error}") from None
    elif isinstance(command, os.PathLike):
        words = [os.path.abspath(command)]
    elif isinstance(command, list | tuple):
        words = [os.fsdecode(word) for word in command]
    else:
        raise TypeError(f"a command is a string or a list of words, not {type(command).__name__}")
    if not words or not words[0] or "\0" in "".join(words):
        raise ArgumentError(f"{command!r} is not a command")
    return words


def filled(word: str, values: Mapping[str, str]) -> str:
    """Fill in the {placeholders} in `word`. One that has no value stays as it is."""
    return re.sub(r"\{(\w*)\}", lambda key: values.get(key[1], key[0]), word)


def may_be_a_path(word: str, place: int) -> bool:
    """Say whether a command's word may be a path. A bare first word is looked up on the PATH."""
    return place > 0 or bool(os.path.dirname(word))
