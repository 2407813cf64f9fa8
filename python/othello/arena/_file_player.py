"""Players that live in a Python file."""

import os
import sys
import types
from pathlib import Path
from typing import cast

from othello import OthelloError, Position
from othello._base.types import SquareLike
from othello.players import Player


class FilePlayer:
    """The function or class called `name` in the Python file at `path`.

    The file is run only when the player is needed. In a tournament that is in the player's own
    process, so a file that fails or hangs forfeits its games and harms nothing else.
    """

    def __init__(self, path: str | os.PathLike[str], name: str) -> None:
        self.path = Path(path).absolute()
        self.name = name
        self._source = self.path.read_bytes()
        self._player: Player | None = None

    def load(self) -> Player:
        """Run the file, and return its player."""
        module = types.ModuleType(f"othello_player_{self.path.stem}")
        module.__file__ = str(self.path)
        sys.modules[module.__name__] = module
        # As for a script, modules beside it can be imported.
        if str(self.path.parent) not in sys.path:
            sys.path.insert(0, str(self.path.parent))
        exec(compile(self._source, self.path, "exec"), vars(module))
        found = getattr(module, self.name, None)
        if not callable(found):
            raise OthelloError(f"{self.path.name} has no function or class called {self.name!r}")
        return ready(found)

    def __call__(self, position: Position) -> SquareLike:
        if self._player is None:
            self._player = self.load()
        return self._player(position)

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_player": None}

    def __repr__(self) -> str:
        return f"FilePlayer({str(self.path)!r}, {self.name!r})"


def ready(entrant: Player | type) -> Player:
    """The player that an entrant stands for: a file is run, and a class is made an instance of."""
    if isinstance(entrant, FilePlayer):
        return entrant.load()
    return cast(Player, entrant() if isinstance(entrant, type) else entrant)
