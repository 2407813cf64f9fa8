"""Players that live in a Python file."""

import copy
import os
import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import cast

from othello import OthelloError, othello
from othello._base.types import SquareLike
from othello._guest.players import NoPlayerError, instance_of, load_file
from othello._hosting.host import USUAL_CLOCK, PythonHost, seconds_allowed
from othello._hosting.surroundings import Surroundings
from othello.players import Clock, Player
from othello.players._simple import Asked, board_of


class FilePlayer:
    """The function or class called `name` in the Python file at `path`.

    Without a `name` it is the one called `choose`, `choose_move`, `player`, `agent`, `play`,
    `move`, `get_move` or `best_move`, or else the only one that takes just a position. The file is
    run only when the player is needed. In a tournament that is in the player's own process, so a
    file that fails or hangs forfeits its games and nothing more.

    In a tournament, the widget, the terminal or an environment, it runs in its file's folder, and
    the modules there are its own. If you call it yourself, it runs in your folder, with your
    modules. It `wants` the clock and the game, and passes them on if the file's player asks.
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
        path = Path(self.path)
        if str(path.parent) not in sys.path:  # As for a script, modules beside it can be imported.
            sys.path.insert(0, str(path.parent))
        try:
            found = load_file(str(path), self._source, self.name, f"othello_player_{path.stem}")
        except NoPlayerError as error:
            raise OthelloError(str(error)) from None
        return cast(Player, instance_of(found))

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
    """Run the file in its own folder, with its own modules."""
    surroundings.move_to(file.path.absolute().parent)
    return file.load()
