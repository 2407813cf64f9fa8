"""Turns a level, a name, a class or a file into a player."""

import numbers
import os
import shlex
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

from othello import ArgumentError, OthelloError
from othello._guest.players import instance_of
from othello._hosting.file_player import FilePlayer, kept_apart
from othello._hosting.programs import ProgramPlayer
from othello._hosting.python_files import outline_of
from othello._sandbox.commands import may_be_a_path, words_of
from othello.players import named
from othello.players._names import COMMAND as COMMAND
from othello.players._seeding import reseeded

PlayerLike: TypeAlias = Callable[..., Any] | int | str | os.PathLike[str]


def resolve(given: object, role: str = "opponent") -> Any:
    """Return the player that a level, name or file means. A player or a class is returned as is.

    A name is one that `players.named` takes, FILE.py, FILE.py:FUNCTION or run:COMMAND.
    """
    if isinstance(given, numbers.Integral) and not isinstance(given, bool):
        return named(str(given))
    if isinstance(given, os.PathLike):
        return _from_file(given)
    if isinstance(given, str):
        return _from_name(given)
    if not callable(given):
        raise TypeError(
            f"{role} must be callable, not {type(given).__name__};"
            " an opponent is a player, its class, a level, a name or a file"
        )
    return given


def opponent_from(given: object, seed: int | None = None) -> Any:
    """Make a player ready for games outside a tournament. A built-in one is reseeded by `seed`."""
    player = resolve(given)
    player = kept_apart(player) if isinstance(player, FilePlayer) else instance_of(player)
    return player if seed is None else reseeded(player, seed)


def file_and_name(text: str) -> tuple[str, str | None]:
    """Split FILE:NAME into its parts. Text that has no `:NAME` gives `(text, None)`."""
    file, _, name = text.rpartition(":")
    return (file, name) if file and name.isidentifier() else (text, None)


def located(name: str, folder: Path) -> str:
    """Rewrite a player's name so that the files which it names are found in `folder`."""
    if command := COMMAND.fullmatch(name):
        words = [
            (folder / word).as_posix()
            if may_be_a_path(word, place) and os.path.exists(folder / word)
            else word
            for place, word in enumerate(words_of(command["command"]))
        ]
        return f"{command['protocol']}:{shlex.join(words)}"
    is_file = file_and_name(name)[0].lower().endswith(".py")
    return os.path.join(folder, name) if is_file else name


def _from_file(path: str | os.PathLike[str]) -> FilePlayer | ProgramPlayer:
    outline = outline_of(Path(path).read_bytes())
    if outline.reads_input and not outline.may_have_player:
        return ProgramPlayer([sys.executable, os.path.abspath(path)])
    return FilePlayer(path)


def _from_name(name: str) -> Any:
    if found := COMMAND.fullmatch(name):
        is_agent = found["protocol"].lower() == "run"
        return ProgramPlayer(found["command"]) if is_agent else named(name)
    if name.lower().endswith(".py"):
        return _from_file(name)
    path, function = file_and_name(name)
    if function:
        return FilePlayer(path, function)
    try:
        return named(name)
    except OthelloError as error:
        raise ArgumentError(f"{error}, or FILE.py, or run:COMMAND") from None
