"""A game or two between two players: the unit of work that an executor is given."""

import contextlib
import queue
import sys
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

from othello import __version__
from othello._support.processes.child import is_shortage
from othello._support.processes.watchdog import watchdog
from othello.arena._game import Fixture, play_game
from othello.arena._local_seat import Unplayable
from othello.arena._program import ProgramPlayer, ProgramSeat
from othello.arena._python_seat import PickledPlayer, PythonSeat
from othello.arena._seat import MachineError, Rules, Seat, StoppedError
from othello.arena.results import PlayedGame

Packed: TypeAlias = PickledPlayer | ProgramPlayer | Unplayable
Finished: TypeAlias = tuple[Fixture, PlayedGame]

# A machine that is short of something may have it again once other games have ended.
_PAUSES_BEFORE_TRIES = (0, 0.2, 1, 3)


def versions() -> str:
    """A player's pickled code runs only where these are the same."""
    return (
        f"Python {sys.version_info.major}.{sys.version_info.minor} and othello-engine {__version__}"
    )


@dataclass(frozen=True)
class Match:
    fixtures: list[Fixture]
    players: dict[str, Packed]
    rules: Rules
    versions: str = field(default_factory=versions)


class Venue:
    """Where matches are played. It keeps up to `spare` idle processes for their next games.

    Matches in the tournament's own process share one, so they can be stopped and each game is seen
    at once. Any other process gets a new one.
    """

    def __init__(self, spare: int = 0) -> None:
        self.stop = threading.Event()
        self.finished: queue.SimpleQueue[Finished] = queue.SimpleQueue()
        self._spare = spare
        self._idle: list[tuple[str, Seat]] = []
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[type["Venue"], tuple[()]]:
        return Venue, ()

    @contextlib.contextmanager
    def seat(self, name: str, match: Match) -> Iterator[Seat]:
        seat = self._take_idle(name) or self._new_seat(match.players[name], match.rules)
        try:
            yield seat
        except BaseException:
            seat.close()
            raise
        with self._lock:
            self._idle.append((name, seat))
        self.close_idle(kept=0 if self.stop.is_set() else self._spare)

    def _take_idle(self, name: str) -> Seat | None:
        with self._lock:
            found = next((at for at, idle in enumerate(self._idle) if idle[0] == name), None)
            return None if found is None else self._idle.pop(found)[1]

    def _new_seat(self, player: Packed, rules: Rules) -> Seat:
        if isinstance(player, PickledPlayer):
            return PythonSeat(player, rules, self.stop)
        return (
            ProgramSeat(player, rules, self.stop) if isinstance(player, ProgramPlayer) else player
        )

    def close_idle(self, kept: int = 0) -> None:
        with self._lock:
            oldest = [self._idle.pop(0) for _ in range(len(self._idle) - kept)]
        for _, seat in oldest:
            seat.close()


def play_match(match: Match, venue: Venue) -> list[Finished]:
    """The games that were finished. Trouble with the machine is raised, and is nobody's forfeit."""
    if match.versions != versions():
        raise MachineError(f"a worker has {versions()}, but it needs {match.versions}")
    games: list[Finished] = []
    for pause in _PAUSES_BEFORE_TRIES:
        time.sleep(pause)
        try:
            _play_the_rest(match, venue, games)
        except StoppedError:
            break
        except Exception as error:
            if pause == _PAUSES_BEFORE_TRIES[-1] or not (
                is_shortage(error) or isinstance(error, MachineError)
            ):
                raise
            venue.close_idle()
        else:
            break
    return games


def _play_the_rest(match: Match, venue: Venue, games: list[Finished]) -> None:
    with watchdog, contextlib.ExitStack() as taken:
        seats = {name: taken.enter_context(venue.seat(name, match)) for name in match.players}
        for fixture in match.fixtures[len(games) :]:
            played = play_game(fixture, seats[fixture.black], seats[fixture.white], match.rules)
            games.append((fixture, played))
            venue.finished.put(games[-1])
