"""An opponent that may be a student's unfinished function."""

import copy
import functools
import inspect
import operator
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
        self._has_failed = self._is_unchanged = False
        # A lambda or a closure has no name but that of a variable. IPython's own begin with `_`.
        self._assigned = given
        self._variables = [
            name
            for name, value in list(_notebook().items())
            if value is given and callable(given) and not name.startswith("_")
        ]

    @property
    def has_failed_unchanged(self) -> bool:
        """Whether it failed before, and no new code was found for it."""
        return self._has_failed and self._is_unchanged

    @property
    def name(self) -> str:
        if isinstance(self.given, int | str | os.PathLike):
            return f"level {self.given}" if str(self.given).isdigit() else str(self.given)
        function = self.given.func if isinstance(self.given, functools.partial) else self.given
        if name := getattr(function, "__name__", None):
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
        """Running a cell again gives a name a new function, class or object.

        Only an opponent that has failed follows its name, so that two versions can be compared.
        """
        if not self._has_failed:
            return
        now = [_notebook().get(name) for name in self._variables]
        assigned = [one for one in now if callable(one) and one is not self._assigned]
        if assigned:
            self._assigned = assigned[0]
        latest = _latest(assigned[0] if assigned else self.given)
        self._is_unchanged = latest is self.given
        if not self._is_unchanged:
            self._host.player = self.given = latest


def _notebook() -> dict[str, Any]:
    return vars(sys.modules["__main__"])


def _latest(old: Any) -> Any:
    """`old` with the latest code of whatever it is made of. It is itself if none has changed."""
    if inspect.isfunction(old) or inspect.isclass(old):
        return _redefined(old)
    if inspect.ismethod(old):
        owner = _latest(old.__self__)
        return old if owner is old.__self__ else getattr(owner, old.__name__)
    if isinstance(old, functools.partial):
        function, *arguments = map(_latest, [old.func, *old.args])
        named = {name: _latest(value) for name, value in old.keywords.items()}
        before = [old.func, *old.args, *old.keywords.values()]
        is_same = all(map(operator.is_, before, [function, *arguments, *named.values()]))
        return old if is_same else functools.partial(function, *arguments, **named)
    kind = _redefined(type(old))
    if kind is type(old):
        return old
    # It keeps its settings, and gets the new methods.
    instance = copy.copy(old)
    instance.__class__ = kind
    return instance


def _redefined(definition: Any) -> Any:
    """What now has the name of a function or class, where that was defined."""
    module = sys.modules.get(definition.__module__)
    names = getattr(definition, "__globals__", getattr(module, "__dict__", {}))
    found = names.get(definition.__qualname__)
    is_alike = callable(found) and inspect.isclass(found) == inspect.isclass(definition)
    return found if is_alike else definition
