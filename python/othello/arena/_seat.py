"""A player's place in a game: what a game asks of it, whatever kind of player it is."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

from othello import othello
from othello._base.asking import Clock
from othello._support.processes.dialogue import Dialogue
from othello._support.processes.limits import MIB
from othello._support.processes.meter import Meter
from othello.arena.results import ForfeitKind


class PlayerFailedError(Exception):
    """The player loses this game."""

    def __init__(self, kind: ForfeitKind, reason: str, traceback: str | None = None) -> None:
        self.kind, self.reason, self.traceback = kind, reason, traceback


class StoppedError(Exception):
    """The tournament was interrupted."""


class MachineError(Exception):
    """This machine cannot run the player, which is no fault of the player."""


@dataclass(frozen=True)
class Rules:
    """The limits of every game: seconds, and MiB. `None` is no limit."""

    seconds_per_move: float | None
    seconds_per_game: float | None = None
    seconds_to_load: float | None = None
    memory_limit: float | None = None


class Seat(ABC):
    """Each method may raise `PlayerFailedError`. `close` must end a seat's life."""

    # What the latest move took.
    seconds = 0.0

    @abstractmethod
    def begin_game(self, seed: int) -> None:
        """Get a fresh copy of the player ready."""

    @abstractmethod
    def move(self, game: othello, clock: Clock) -> str:
        """The name of the square that the player chooses."""

    @abstractmethod
    def end_game(self) -> str:
        """What the player printed in this game."""

    @abstractmethod
    def close(self) -> None:
        """End any process. The seat can still begin another game."""


def seconds_allowed(clock: Clock) -> float | None:
    return min((seconds for seconds in clock if seconds is not None), default=None)


def out_of_time(clock: Clock, rules: Rules, advice: str = "") -> PlayerFailedError:
    if clock.game is not None and clock.game == seconds_allowed(clock):
        return PlayerFailedError("timeout", f"took over {rules.seconds_per_game:g} s for its game")
    return PlayerFailedError("timeout", f"took over {clock.move:g} s for a move{advice}")


class ProcessSeat(Seat):
    """A seat whose player is another process."""

    def __init__(self, rules: Rules, stop: threading.Event) -> None:
        self.rules = rules
        self.dialogue: Dialogue | None = None
        self._stop = stop
        self._printed = ""

    def lines(self, seconds: float | None) -> Iterator[bytes]:
        """Each line until `seconds` are up. It raises if the process ends or grows too large."""
        assert self.dialogue
        meter = Meter(self.dialogue.child)
        while not self._stop.is_set():
            line = self.dialogue.receive()
            if line is None or meter.is_due:
                meter.sample()
                self.check_memory(meter.memory)
            self.seconds = meter.seconds
            if line == b"":
                raise PlayerFailedError(
                    "exit", f"its process ended, with code {self.dialogue.close()}"
                )
            if line is not None:
                yield line
            if seconds is not None and self.seconds > seconds:
                return
        raise StoppedError

    def check_memory(self, used: int) -> None:
        limit = self.rules.memory_limit
        if limit is not None and used > limit * MIB:
            raise PlayerFailedError("memory", f"used over {limit:g} MiB of memory")

    def end_game(self) -> str:
        printed, self._printed = self._printed, ""
        return printed + (self.dialogue.log.take() if self.dialogue else "")

    def close(self) -> None:
        if self.dialogue:
            self.dialogue.close()
            self._printed = (self._printed + self.dialogue.log.take())[-8000:]
            self.dialogue = None
