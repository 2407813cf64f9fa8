"""An opponent that may be a student's unfinished function."""

import copy
import functools
import inspect
import os
import sys
from typing import Any

from othello import othello
from othello._guest.faults import fault_of
from othello._hosting.file_player import FilePlayer
from othello._hosting.host import PythonHost, Turn
from othello._hosting.resolve import opponent_from
from othello._support.text import clipped
from othello.players import BookPlayer


class Opponent:
    def __init__(self, given: object, name: str = "") -> None:
        self._name = name
        self.given = given
        self._host = PythonHost(opponent_from(given), captures=True)
        self.failures_in_a_row = 0
        # A lambda, a closure or an object is known only by its variable. IPython's own have a `_`.
        self._first, owner = given, getattr(given, "__self__", given)
        self._variables = {
            name: value
            for name, value in list(_notebook().items())
            if callable(given) and (value is given or value is owner) and not name.startswith("_")
        }

    @property
    def name(self) -> str:
        if self._name:
            return self._name
        if isinstance(self.given, int | str | os.PathLike):
            return f"level {self.given}" if str(self.given).isdigit() else str(self.given)
        function = self.given.func if isinstance(self.given, functools.partial) else self.given
        if name := getattr(function, "__name__", None):
            return str(name)
        if isinstance(self.given, BookPlayer):
            return f"the book of {self.given.player}" if self.given.player else "a book"
        kind = type(self.given)
        return clipped(repr(self.given), 60) if "__repr__" in vars(kind) else kind.__name__

    @property
    def is_file(self) -> bool:
        return isinstance(self.given, str | os.PathLike | FilePlayer)

    def ask(self, game: othello) -> Turn:
        """Ask for a move. Interrupting the kernel gives a fault that shows where it had got to."""
        try:
            self._take_up_a_fix()
            turn = self._host.ask(game)
        except (Exception, SystemExit, KeyboardInterrupt) as error:
            turn = Turn(None, fault_of(error), self._host.printed.take(), self._host.seconds)
        self.failures_in_a_row = self.failures_in_a_row + 1 if turn.fault else 0
        return turn

    def _take_up_a_fix(self) -> None:
        """Reload the opponent's code, only after a failure, so that versions can be compared."""
        if not self.failures_in_a_row:
            return
        if isinstance(self.given, FilePlayer):
            self._host.player = opponent_from(FilePlayer(self.given.path, self.given.name))
        elif self.is_file:
            self._host.player = opponent_from(self.given)
        elif (latest := self._latest(self._first)) is not self.given:
            self._host.player = self.given = latest

    def _latest(self, old: Any) -> Any:
        """Rebuild `old` from the notebook's newest definitions, since a cell may have run again."""
        for name, value in self._variables.items():
            if value is old and (new := _notebook().get(name, old)) is not old:
                return new
        if inspect.isfunction(old) or inspect.isclass(old):
            return _redefined(old)
        if inspect.ismethod(old):
            return getattr(self._latest(old.__self__), old.__name__, old)
        if isinstance(old, functools.partial):
            named = {name: self._latest(value) for name, value in old.keywords.items()}
            return functools.partial(self._latest(old.func), *map(self._latest, old.args), **named)
        kind = _redefined(type(old))
        if kind is type(old):
            return old
        # It keeps its settings, and gets the new methods.
        instance = copy.copy(old)
        instance.__class__ = kind
        return instance


def _notebook() -> dict[str, Any]:
    return vars(sys.modules["__main__"])


def _redefined(definition: Any) -> Any:
    """Return the newest function or class that has this one's name, in the same module."""
    module = sys.modules.get(definition.__module__)
    names = getattr(definition, "__globals__", getattr(module, "__dict__", {}))
    found = names.get(definition.__qualname__)
    is_alike = callable(found) and inspect.isclass(found) == inspect.isclass(definition)
    return found if is_alike else definition
