"""Asking a player for a move, and judging its answer."""

import contextlib
import inspect
import math
import reprlib
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from othello import IllegalMoveError, Position, othello, parse_square, square_name
from othello._base.types import Square
from othello._guest.faults import Fault
from othello._guest.players import Caller, instance_of
from othello._hosting.calling import call, captured
from othello._sandbox.limits import Limits
from othello._support.excerpt import Excerpt
from othello.players import Clock

T = TypeVar("T")

# The clock outside a tournament. Only a generator or a program is stopped when it runs out.
USUAL_CLOCK = Clock(5.0, None)
RETURNED_NONE = "returned None: a player that is asked has a move, and must return it"


class Turn(NamedTuple):
    """A legal `move` or else a `fault`, what the player `printed`, and the `seconds` it took."""

    move: Square | None
    fault: Fault | None
    printed: str
    seconds: float


class Host(ABC):
    """Runs one player for one game. The caller must `close` it."""

    def __init__(self) -> None:
        self.printed = Excerpt()
        self.seconds = 0.0

    def ask(self, game: othello, clock: Clock = USUAL_CLOCK) -> Turn:
        """Ask for a move and check it. The side to move must have one. `game` is unchanged."""
        move, fault = None, None
        try:
            move = judged(self.answer(game, clock), game.position)
        except Fault as raised:
            fault = raised
        return Turn(move, fault, self.printed.take(), self.seconds)

    @abstractmethod
    def answer(self, game: othello, clock: Clock) -> Any:
        """Return the player's unchecked answer, and set `seconds`. This may raise a Fault."""

    def load(self) -> object:  # noqa: B027
        """Get the player ready for its game, or raise a Fault."""

    def finish(self) -> str:
        """End the game, and return what the player has printed since its last turn."""
        return self.printed.take()

    def close(self) -> None:  # noqa: B027
        """End any process."""


class PythonHost(Host):
    """Hosts a function, a generator or a callable object in this process.

    Unless `captures` is true, the player shares our standard input and output.
    """

    def __init__(self, player: Any, *, captures: bool = False) -> None:
        super().__init__()
        self.player = player
        self._captures = captures
        # The latest legal move that a generator has yielded in time.
        self.best: Square | None = None

    @property
    def player(self) -> Any:
        return self._player

    @player.setter
    def player(self, player: Any) -> None:
        self._player = instance_of(player)
        self._caller = Caller(self._player)

    def answer(self, game: othello, clock: Clock) -> Any:
        return self.run(lambda: self.think(game, clock, seconds_allowed(clock)))

    def run(self, work: Callable[[], T], seconds: float = math.inf) -> T:
        """Run the player's code, which is interrupted after `seconds`."""
        started = time.monotonic()
        try:
            with captured(self.printed) if self._captures else contextlib.nullcontext():
                return call(work, seconds)
        finally:
            self.seconds = time.monotonic() - started

    def think(self, game: othello, clock: Clock, seconds: float) -> Any:
        """Call the player. A generator gives its last move in `seconds`, or its first bad one."""
        deadline = time.monotonic() + seconds
        self.best = None
        answer = self._caller(game, clock)
        if not inspect.isgenerator(answer):
            return answer
        for move in answer:
            if time.monotonic() > deadline:
                return self.best or move
            if move is None:  # It has no move yet.
                continue
            try:
                self.best = judged(move, game.position)
            except Fault:
                return move
        return self.best


def judged(answer: Any, position: Position) -> Square:
    """Return `answer` as a square, or raise a Fault if it is not a legal move."""
    try:
        position.after(answer)
        return parse_square(square_name(answer))
    except Exception as error:
        if answer is None:
            raise Fault("bad_type", RETURNED_NONE, error=error) from None
        reason = f"returned {reprlib.repr(answer)}: {error}"
        if not isinstance(error, IllegalMoveError):
            raise Fault("bad_type", reason, error=error) from None
        is_on_board = error.move and all(1 <= line <= position.size for line in error.move)
        square = square_name(error.move) if is_on_board else ""
        raise Fault("illegal_move", reason, error=error, square=square) from None


def seconds_allowed(clock: Clock) -> float:
    return min((seconds for seconds in clock if seconds is not None), default=math.inf)


def out_of_time(clock: Clock, limits: Limits, advice: str = "") -> Fault:
    if clock.game is not None and clock.game == seconds_allowed(clock):
        return Fault("timeout", f"took over {limits.time_per_game:g} s for its game")
    return Fault("timeout", f"took over {clock.move:g} s for a move{advice}")


def slow_to_load(limits: Limits) -> Fault:
    return Fault("timeout", f"took over {limits.time_to_load:g} s to load")
