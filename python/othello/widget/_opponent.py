"""An opponent that may be a student's unfinished function."""

import copy
import inspect
import os
import sys
from typing import Any

from othello import othello
from othello._hosting.calling import fault_of
from othello._hosting.host import PythonHost, Turn
from othello._hosting.resolve import opponent_from
from othello._support.text import clipped


class Opponent:
    def __init__(self, given: object) -> None:
        self.given, self._host = given, PythonHost(opponent_from(given), captures=True)
        self._has_failed = False

    @property
    def name(self) -> str:
        if isinstance(self.given, int | str | os.PathLike):
            return f"level {self.given}" if str(self.given).isdigit() else str(self.given)
        if name := getattr(self.given, "__name__", None):
            return str(name)
        kind = type(self.given)
        return clipped(repr(self.given), 60) if "__repr__" in vars(kind) else kind.__name__

    def ask(self, game: othello) -> Turn:
        """Interrupting the kernel is a fault too, which shows where the opponent was."""
        try:
            self._take_up_a_fix()
            turn = self._host.ask(game)
        except (Exception, SystemExit, KeyboardInterrupt) as error:
            turn = Turn(None, fault_of(error), self._host.printed.take(), self._host.seconds)
        self._has_failed |= turn.fault is not None
        return turn

    def _take_up_a_fix(self) -> None:
        """Running a cell again makes a new function or class of the same name.

        Only an opponent that has failed follows its name, so that two versions can be compared.
        """
        if not self._has_failed:
            return
        given = self.given
        is_definition = inspect.isfunction(given) or inspect.isclass(given)
        old = given if is_definition else type(given)
        new = _latest(old)
        if new is old:
            return
        if is_definition:
            given = new
        else:
            # It keeps its settings, and gets the new methods.
            given = copy.copy(given)
            given.__class__ = new
        self._host.player = given
        self.given = given


def _latest(definition: Any) -> Any:
    """What now has the name of a function or class, where that was defined."""
    module = sys.modules.get(definition.__module__)
    names = getattr(definition, "__globals__", getattr(module, "__dict__", {}))
    found = names.get(definition.__qualname__)
    is_alike = callable(found) and inspect.isclass(found) == inspect.isclass(definition)
    return found if is_alike else definition
