"""Getting games played: one game, a match of one or two, and all of them on an executor."""

import concurrent.futures
import contextlib
import itertools
import math
import queue
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, CancelledError, Executor, Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from othello import Position, __version__, othello
from othello._hosting.calling import Fault
from othello._hosting.host import Host
from othello._support.files import is_shortage
from othello._support.processes.limits import Limits
from othello._support.processes.watchdog import watchdog
from othello._support.progress import progress_bar
from othello._support.text import Excerpt
from othello.arena._entrants import Entrant
from othello.arena._hosts import MachineError, Packed, host_of
from othello.arena._output import KeptGames
from othello.arena._schedule import ScheduledGame
from othello.arena.results import Effort, Forfeit, PlayedGame
from othello.players import Clock

Finished: TypeAlias = tuple[ScheduledGame, PlayedGame]

# A machine that is short of something may have it again once other games have ended.
_PAUSES_BEFORE_RETRIES = (0.2, 1, 3)
_BETWEEN_UPDATES = 0.1
# An executor does not say how many workers it has.
_SENT_AHEAD = 2048
# Past this many, the failure is not one worker's, and the rest would be lost too.
_MOST_LOST_IN_A_ROW = 20


class _Side:
    def __init__(self, name: str, colour: str, host: Host, seed: int, limits: Limits) -> None:
        self.name, self.colour = name, colour
        self.moves = 0
        self._times: list[float] = []
        self._host, self._seed, self._limits = host, seed, limits
        self._is_ready = False
        self._printed = Excerpt()

    def get_ready(self) -> None:
        if not self._is_ready:
            self._host.begin_game(self._seed)
            self._is_ready = True

    def play_in(self, game: othello) -> None:
        for_game = max(0.0, self._limits.time_per_game - sum(self._times))
        for_move = min(self._limits.time, for_game)
        has_move_limit, has_game_limit = self._limits.time < math.inf, for_game < math.inf
        clock = Clock(for_move if has_move_limit else None, for_game if has_game_limit else None)
        turn = self._host.ask(game, clock)
        if turn.printed:
            self._printed.write(turn.printed.encode())
        if turn.fault is None or turn.fault.kind == "timeout":
            self._times.append(turn.seconds)
        if turn.fault:
            raise turn.fault
        game.play(turn.move)
        self.moves += 1

    def forfeit(self, fault: Fault, position: Position) -> Forfeit:
        self._host.close()  # Threads or children that it left behind must not reach its next game.
        details = fault.place, fault.raised, fault.square
        return Forfeit(self.name, fault.kind, fault.reason, fault.traceback, position, *details)

    def trial(self, stopped: Position) -> Forfeit | None:
        """A side that has made no move wins by forfeit only if it can make one."""
        position = Position(stopped, self.colour)
        if not position.legal_moves():
            position = Position(turn=self.colour, size=stopped.size)
        try:
            self.get_ready()
            self.play_in(othello(position))
        except Fault as fault:
            return self.forfeit(fault, position)
        return None

    def effort(self) -> Effort:
        self._printed.write(self._host.end_game().encode())
        longest = max(self._times, default=0)
        return Effort(self.moves, sum(self._times), longest, self._printed.take())


def _play_one_move(scheduled: ScheduledGame, host: Host, limits: Limits) -> PlayedGame:
    start, name = scheduled.opening.position, scheduled.black
    game, side, forfeit = (
        othello(start),
        _Side(name, start.turn, host, scheduled.seed, limits),
        None,
    )
    try:
        side.get_ready()
        side.play_in(game)
    except Fault as fault:
        forfeit = side.forfeit(fault, start)
    efforts = side.effort(), Effort()
    return PlayedGame(name, name, game.size, game.transcript(), forfeit, None, start, efforts)


def _play_game(scheduled: ScheduledGame, hosts: dict[str, Host], limits: Limits) -> PlayedGame:
    if scheduled.is_one_move:
        return _play_one_move(scheduled, hosts[scheduled.black], limits)
    black = _Side(scheduled.black, "B", hosts[scheduled.black], scheduled.seed, limits)
    white = _Side(scheduled.white, "W", hosts[scheduled.white], scheduled.seed + 1, limits)
    game, forfeit, second_forfeit = scheduled.opening.copy(), None, None
    side = black
    try:
        for side in (black, white):
            side.get_ready()
        while not game.is_over:
            if game.must_pass:
                game.pass_turn()
            side = black if game.turn == "B" else white
            side.play_in(game)
    except Fault as fault:
        forfeit = side.forfeit(fault, game.position)
        other = white if side is black else black
        if not other.moves:
            second_forfeit = other.trial(game.position)
    start = None if game.start == Position(size=game.size) else game.start
    names, efforts = (black.name, white.name), (black.effort(), white.effort())
    forfeits = forfeit, second_forfeit
    return PlayedGame(
        *names, game.size, game.transcript(), *forfeits, start, efforts, scheduled.goal
    )


def versions() -> str:
    """A player's pickled code runs only where these are the same."""
    python = f"{sys.version_info.major}.{sys.version_info.minor}"
    return f"Python {python} and othello-engine {__version__}"


@dataclass(frozen=True)
class Match:
    """The unit of work that an executor is given."""

    games: list[ScheduledGame]
    players: dict[str, Packed]
    limits: Limits
    versions: str = field(default_factory=versions)


class _HostPool:
    """Keeps up to `spare` idle hosts, with their processes, for their players' next games.

    Matches in the tournament's own process share one, so they can be cancelled and each game is
    seen at once. Any other process gets a new one.
    """

    def __init__(self, spare: int = 0, is_local: bool = False) -> None:
        self.cancelled = threading.Event()
        self.finished: queue.SimpleQueue[Finished] = queue.SimpleQueue()
        # One for all the processes, rather than one for each.
        self.watchdog = contextlib.nullcontext() if is_local else watchdog
        self._spare, self._is_local = spare, is_local
        self._idle: list[tuple[str, Host]] = []
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return _HostPool, ()

    @contextlib.contextmanager
    def host(self, name: str, match: Match) -> Iterator[Host]:
        with self._lock:
            place = next((at for at, idle in enumerate(self._idle) if idle[0] == name), None)
            if place is None:
                host = host_of(match.players[name], match.limits, self.cancelled, self._is_local)
            else:
                host = self._idle.pop(place)[1]
        try:
            yield host
        except BaseException:
            host.close()
            raise
        with self._lock:
            self._idle.append((name, host))
        self.close_idle(kept=0 if self.cancelled.is_set() else self._spare)

    def close_idle(self, kept: int = 0) -> None:
        with self._lock:
            oldest = [self._idle.pop(0) for _ in range(len(self._idle) - kept)]
        for _, host in oldest:
            host.close()


def _play_match(match: Match, pool: _HostPool) -> list[Finished]:
    """The games that were finished. A failure of the machine is raised, and is nobody's forfeit."""
    if match.versions != versions():
        raise MachineError(f"a worker has {versions()}, but it needs {match.versions}")
    finished: list[Finished] = []
    pauses = list(_PAUSES_BEFORE_RETRIES)
    while len(finished) < len(match.games):
        try:
            with pool.watchdog, contextlib.ExitStack() as held:
                hosts = {name: held.enter_context(pool.host(name, match)) for name in match.players}
                for scheduled in match.games[len(finished) :]:
                    finished.append((scheduled, _play_game(scheduled, hosts, match.limits)))
                    pool.finished.put(finished[-1])
        except CancelledError:
            break
        except Exception as error:
            if not pauses or not (is_shortage(error) or isinstance(error, MachineError)):
                raise
            pool.close_idle()
            time.sleep(pauses.pop(0))
    return finished


class _ThisThread(Executor):
    def submit(self, work: Callable[..., Any], /, *arguments: Any, **options: Any) -> Future[Any]:
        future: Future[Any] = Future()
        try:
            future.set_result(work(*arguments, **options))
        except Exception as error:
            future.set_exception(error)
        return future


class Runner:
    """Plays on `executor`, or else on `workers` threads. With no workers, it starts no process.

    `keep` may be given a game twice. `errors` says why any matches were lost: one, as on a dead
    worker, costs no other games.
    """

    def __init__(
        self, executor: Executor | None, workers: int, keep: Callable[[Finished], None]
    ) -> None:
        self.errors: list[str] = []
        self.was_interrupted = False
        self._keep = keep
        self._pool = _HostPool(spare=2 * workers + 6, is_local=workers == 0)
        self._pending: set[Future[list[Finished]]] = set()
        self._lost_in_a_row = 0
        self._executor: Executor
        if workers == 0:
            self._executor, self._ahead = _ThisThread(), 1
        elif executor is None:
            self._executor, self._ahead = ThreadPoolExecutor(workers), 2 * workers
        else:
            self._executor, self._ahead = executor, _SENT_AHEAD
        self._owns_executor = self._executor is not executor

    def run(self, matches: Iterator[Match]) -> None:
        """Until the end, or Ctrl-C."""
        with contextlib.suppress(KeyboardInterrupt), self._pool.watchdog:
            try:
                while self._lost_in_a_row < _MOST_LOST_IN_A_ROW:
                    for match in itertools.islice(matches, self._ahead - len(self._pending)):
                        self._pending.add(self._executor.submit(_play_match, match, self._pool))
                    if not self._pending:
                        break
                    concurrent.futures.wait(self._pending, _BETWEEN_UPDATES, FIRST_COMPLETED)
                    self._collect()
            except KeyboardInterrupt:
                self.was_interrupted = True
            finally:
                self._stop()

    def _stop(self) -> None:
        self._pool.cancelled.set()
        self._pending = {future for future in self._pending if not future.cancel()}
        if isinstance(self._executor, ThreadPoolExecutor):
            concurrent.futures.wait(self._pending)
        if self._owns_executor:
            self._executor.shutdown()
        self._pool.close_idle()
        self._collect()

    def _collect(self) -> None:
        done = {future for future in self._pending if future.done()}
        self._pending -= done
        for _ in range(self._pool.finished.qsize()):
            self._keep(self._pool.finished.get())
        for future in done:
            error = MachineError("it was cancelled") if future.cancelled() else future.exception()
            if error is None:
                self._lost_in_a_row = 0
                for finished in future.result():
                    self._keep(finished)
            elif not isinstance(error, KeyboardInterrupt):
                self._lost_in_a_row += 1
                self.errors.append(str(error) or repr(error))


def matches_due(
    planned: Iterable[list[ScheduledGame]],
    entrants: Mapping[str, Entrant],
    limits: Limits,
    kept: KeptGames,
) -> Iterator[Match]:
    """Without the games that `kept` recalls."""
    players = {name: entrant.player for name, entrant in entrants.items() if entrant.player}
    for games in planned:
        if due := [game for game in games if not kept.recall(game)]:
            yield Match(due, {name: players[name] for name in (due[0].black, due[0].white)}, limits)


def play(
    matches: Iterable[Match],
    kept: KeptGames,
    total: int,
    workers: int,
    *,
    progress: bool,
    executor: Executor | None = None,
) -> Runner:
    """Play until `kept` has its `total` of games. The runner says what went wrong."""
    with progress_bar("games", shown=progress, total=total, initial=len(kept.games)) as bar:

        def keep(finished: Finished) -> None:
            kept.keep(*finished)
            bar.update(len(kept.games) - bar.n)

        runner = Runner(executor, workers, keep)
        runner.run(iter(matches))
    return runner
