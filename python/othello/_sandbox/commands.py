"""Commands, as lists of words."""

import os
import shlex
import sys
from collections.abc import Sequence

from othello import ArgumentError

Command = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]


def this_python() -> str:
    """Return Python's path with no `..`, which could lead through folders that isolation hides."""
    return os.path.abspath(sys.executable)


def words_of(command: Command) -> list[str]:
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
