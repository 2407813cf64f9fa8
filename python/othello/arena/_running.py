"""Getting a schedule's matches played: on an executor, or in this process."""

import concurrent.futures
import itertools
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor

from othello._support.processes.watchdog import watchdog
from othello.arena._game import Fixture, play_game
from othello.arena._local_seat import LocalSeat
from othello.arena._match import Finished, Match, Venue, play_match
from othello.arena._python_seat import PickledPlayer
from othello.arena._seat import MachineError
from othello.arena.results import PlayedGame

Keep = Callable[[Fixture, PlayedGame], None]

_BETWEEN_UPDATES = 0.1
# An executor does not say how many workers it has.
_SENT_AHEAD = 2048
# Past this many, the trouble is not with one worker, and the rest would be lost too.
_MOST_LOST_IN_A_ROW = 20


def run_here(matches: Iterator[Match], keep: Keep) -> None:
    for match in matches:
        seats = {}
        for name, player in match.players.items():
            assert isinstance(player, PickledPlayer)
            seats[name] = LocalSeat(player, match.rules)
        for fixture in match.fixtures:
            keep(
                fixture, play_game(fixture, seats[fixture.black], seats[fixture.white], match.rules)
            )


class Runner:
    """`troubles` says why any matches were lost. One, as on a dead worker, costs no other games."""

    def __init__(self, executor: Executor | None, workers: int, keep: Keep) -> None:
        self.troubles: list[str] = []
        self._executor, self._workers, self._keep = executor, workers, keep
        self._venue = Venue(spare=2 * workers + 6)
        self._pending: set[Future[list[Finished]]] = set()
        self._lost_in_a_row = 0

    def run(self, matches: Iterator[Match]) -> None:
        pool = self._executor or ThreadPoolExecutor(self._workers)
        ahead = _SENT_AHEAD if self._executor else 2 * self._workers
        with watchdog:
            try:
                while self._lost_in_a_row < _MOST_LOST_IN_A_ROW:
                    for match in itertools.islice(matches, ahead - len(self._pending)):
                        self._pending.add(pool.submit(play_match, match, self._venue))
                    if not self._pending:
                        break
                    concurrent.futures.wait(self._pending, _BETWEEN_UPDATES, FIRST_COMPLETED)
                    self._collect()
            finally:
                self._stop(pool)

    def _stop(self, pool: Executor) -> None:
        self._venue.stop.set()
        self._pending = {future for future in self._pending if not future.cancel()}
        if isinstance(pool, ThreadPoolExecutor):
            concurrent.futures.wait(self._pending)
        if self._executor is None:
            pool.shutdown()
        self._venue.close_idle()
        self._collect()

    def _collect(self) -> None:
        done = {future for future in self._pending if future.done()}
        self._pending -= done
        for _ in range(self._venue.finished.qsize()):
            self._keep(*self._venue.finished.get())
        for future in done:
            error = MachineError("it was cancelled") if future.cancelled() else future.exception()
            if error is None:
                self._lost_in_a_row = 0
                for finished in future.result():
                    self._keep(*finished)
            elif not isinstance(error, KeyboardInterrupt):
                self._lost_in_a_row += 1
                self.troubles.append(str(error) or repr(error))
