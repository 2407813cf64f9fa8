"""Players that live in a Python file."""

import copy
import inspect
import os
import sys
import types
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any, cast

from othello import OthelloError, othello
from othello._base.types import SquareLike
from othello._hosting.host import USUAL_CLOCK, PythonHost, instance_of, seconds_allowed
from othello._hosting.python_files import USUAL_NAMES
from othello._hosting.surroundings import Surroundings
from othello.players import Clock, Player
from othello.players._simple import Asked, board_of


class FilePlayer:
    """The function or class called `name` in the Python file at `path`.

    Without a `name` it is the one called `choose`, `choose_move`, `player`, `agent`, `play`,
    `move`, `get_move` or `best_move`, or else the only one that takes just a position. The file is
    run only when the player is needed. In a tournament that is in the player's own process, so a
    file that fails or hangs forfeits its games and nothing more.

    In a tournament, the widget, the terminal or an environment, the modules beside its file are its
    own. It starts in its file's folder, or with a `name` in yours, and moves to the other to open a
    file that is only there. A class's agents stay in their own. If you call it yourself, it runs in
    your folder, with your modules. It `wants` the clock and the game, to pass them on.
    """

    __module__ = "othello.arena"
    wants = ("clock", "game")
    # Whether it has its own folder and modules, as it would in a tournament.
    _is_apart = False

    def __init__(self, path: str | os.PathLike[str], name: str | None = None) -> None:
        self.path = Path(path).absolute()
        self.name = name
        self._source = self.path.read_bytes()
        self._player: tuple[PythonHost, AbstractContextManager[None]] | None = None

    def load(self) -> Player:
        """Run the file, and return its player."""
        return cast(Player, instance_of(self._found()))

    def _found(self) -> Callable[..., Any]:
        module = types.ModuleType(f"othello_player_{self.path.stem}")
        module.__file__ = str(self.path)
        sys.modules[module.__name__] = module
        # As for a script, modules beside it can be imported.
        if str(self.path.parent) not in sys.path:
            sys.path.insert(0, str(self.path.parent))
        exec(compile(self._source, self.path, "exec"), vars(module))
        found = getattr(module, self.name, None) if self.name else self._likely_player(module)
        if not callable(found):
            raise OthelloError(f"{self.path.name} has no function or class called {self.name!r}")
        return cast(Callable[..., Any], found)

    def _likely_player(self, module: types.ModuleType) -> object:
        names = {name.lower(): value for name, value in vars(module).items() if callable(value)}
        if usual := [names[name] for name in USUAL_NAMES if _takes_a_position(names.get(name))]:
            return usual[0]
        own = {
            name: value
            for name, value in names.items()
            if getattr(value, "__module__", None) == module.__name__
            and not name.startswith("_")
            and _takes_a_position(value)
        }
        if len(own) != 1:
            why = f"it could be any of {', '.join(own)}" if own else "no function takes a position"
            raise OthelloError(f"{self.path.name} has no clear player: {why}; call it choose")
        return next(iter(own.values()))

    def __call__(
        self, position: Asked, *, clock: Clock | None = None, game: othello | None = None
    ) -> SquareLike:
        host, surroundings = self._player = self._player or self._hosted()
        game, clock = game or othello(board_of(position)), clock or USUAL_CLOCK
        with surroundings:
            return cast(SquareLike, host.think(game, clock, seconds_allowed(clock)))

    def _hosted(self) -> tuple[PythonHost, AbstractContextManager[None]]:
        if not self._is_apart:
            return PythonHost(self.load()), nullcontext()
        surroundings = Surroundings()
        with surroundings:
            return PythonHost(load_into(surroundings, self)), surroundings

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_player": None}

    def __repr__(self) -> str:
        return f"FilePlayer({str(self.path)!r}, {self.name!r})"


def kept_apart(file: FilePlayer) -> FilePlayer:
    apart = copy.copy(file)
    apart._is_apart = True
    return apart


def load_into(surroundings: Surroundings, file: FilePlayer) -> Player:
    """Run the file with its own modules. It can read the caller's files too.

    A whole file starts in its own folder, and a player that was named in the caller's.
    """
    folder = file.path.absolute().parent
    if folder.is_dir():  # On another machine of a cluster, there may be only its source.
        surroundings.import_from(folder)
        if file.name is None:
            surroundings.work_in(str(folder), os.getcwd())
        else:
            surroundings.work_in(os.getcwd(), str(folder))
    return file.load()


def load_submitted(
    surroundings: Surroundings, file: FilePlayer, folder: Path, command: list[str] | None
) -> Callable[..., Any]:
    """Run the file in a student's `folder`. A class that asks for their `command` is given it."""
    surroundings.import_from(file.path.parent)
    if folder.is_dir():
        surroundings.work_in(str(folder), None)
    if command is not None:  # The file is an adapter, and lies apart from the student's modules.
        surroundings.import_from(folder)
    found = file._found()
    if command and isinstance(found, type) and "command" in inspect.signature(found).parameters:
        return cast(Player, found(command=command))
    return found


def _takes_a_position(value: object) -> bool:
    """Whether it needs one argument, apart from a clock and the game."""
    if isinstance(value, type):
        value = value.__call__.__get__(value) if "__call__" in dir(value) else None
    try:
        first, *others = inspect.signature(cast(Player, value)).parameters.values()
    except (TypeError, ValueError):
        return False
    required = {
        one.name for one in others if one.default is one.empty and one.kind < one.VAR_POSITIONAL
    }
    return first.kind < first.KEYWORD_ONLY and required <= {"clock", "game"}
