"""An opponent that may be a student's unfinished function."""

import contextlib
import copy
import inspect
import io
import sys
import traceback
from typing import Any, NamedTuple

from othello import OthelloError, othello
from othello._base.asking import ask
from othello._base.opponents import player_from
from othello._base.types import SquareLike
from othello._support.text import clipped
from othello.players import named

_MOST_CHARACTERS = 4000


class Answer(NamedTuple):
    """A legal `move`, or else an `error`; and what was `printed` meanwhile."""

    move: SquareLike | None
    error: str
    printed: str


class Opponent:
    def __init__(self, given: object) -> None:
        self.given, self._player = given, player_from(given, named)
        self._has_failed = False

    @property
    def name(self) -> str:
        if isinstance(self.given, int | str):
            return f"level {self.given}" if str(self.given).isdigit() else str(self.given)
        if name := getattr(self.given, "__name__", None):
            return str(name)
        kind = type(self.given)
        return clipped(repr(self.given), 60) if "__repr__" in vars(kind) else kind.__name__

    def answer(self, game: othello) -> Answer:
        printed = _Tail()
        try:
            with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
                self._take_up_a_fix()
                move = ask(self._player, game)
        except (Exception, SystemExit, KeyboardInterrupt) as error:
            move, fault = None, error_text(error)
        else:
            fault = self._fault(game, move)
        self._has_failed |= bool(fault)
        return Answer(None if fault else move, fault, printed.text)

    def _fault(self, game: othello, move: Any) -> str:
        if move is None:
            return (
                f"{self.name} returned None. It must return a square, such as one of"
                " position.legal_moves(). Is a `return` missing?"
            )
        try:
            game.position.after(move)
        except (OthelloError, TypeError) as error:
            return f"{self.name} returned {clipped(repr(move), 200)}: {error}."
        return ""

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
        self.given, self._player = given, player_from(given, named)


def _latest(definition: Any) -> Any:
    """What now has the name of a function or class, where that was defined."""
    module = sys.modules.get(definition.__module__)
    names = getattr(definition, "__globals__", getattr(module, "__dict__", {}))
    found = names.get(definition.__qualname__)
    is_alike = callable(found) and inspect.isclass(found) == inspect.isclass(definition)
    return found if is_alike else definition


def error_text(error: BaseException) -> str:
    """The traceback, from where it enters the user's code."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals.get("__name__", "").startswith(
        ("othello.", "traitlets.", "ipywidgets.")
    ):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames))[-_MOST_CHARACTERS:]


class _Tail(io.TextIOBase):
    """A stream that keeps only the end of what is written to it."""

    text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text)[-_MOST_CHARACTERS:]
        return len(text)
