"""Running a round robin."""

import math
import os
import random
import sys
import warnings
from collections.abc import Mapping
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait

from othello import OthelloError, Position
from othello._support.arguments import MOST_WORKERS, time_limit, whole_number, worker_count
from othello._support.progress import is_watched, progress_bar
from othello.arena._match import Match, SharedState, play_match
from othello.arena._schedule import fixtures_by_pair
from othello.arena.results import PlayedGame, TournamentResult
from othello.players import Player, named

_MOST_GAMES = 1_000_000
_MOST_PLAYERS = 300
_OPENING_PLIES = {4: 2, 6: 4, 8: 6}
_BETWEEN_UPDATES = 0.1


def tournament(
    players: Mapping[str, Player | type | str | int],
    *,
    games: int = 10,
    seconds_per_move: float | None = 5.0,
    seed: int | None = None,
    size: int = 8,
    executor: Executor | None = None,
    workers: int | None = None,
    opening_plies: int | None = None,
    seconds_to_load: float | None = 30.0,
    progress: bool | None = None,
) -> TournamentResult:
    """Play `games` games between each pair of `players`, from random openings, swapping colours.

    A timeout, exception, exit or bad move forfeits that game alone. Each game gets a fresh copy of
    each player, with `random` and NumPy's global generator seeded. `workers` games run at once (by
    default one for each core), unless an `executor` is given to run them. Ctrl-C returns the games
    that were finished. The progress bar shows in terminals and notebooks unless `progress` is set.
    """
    pickled = _pickled(players)
    games = whole_number(games, "games", 1, _MOST_GAMES // math.comb(len(pickled), 2))
    size = Position(size=size).size
    plies = _OPENING_PLIES[size] if opening_plies is None else opening_plies
    plies = whole_number(plies, "opening_plies", 0, size * size // 2)
    seed = random.SystemRandom().randrange(10**6) if seed is None else whole_number(seed, "seed")
    workers = worker_count(workers, "workers", MOST_WORKERS)
    per_move = time_limit(seconds_per_move, "seconds_per_move")
    to_load = time_limit(seconds_to_load, "seconds_to_load")
    if executor is not None and not hasattr(executor, "submit"):
        kind = type(executor).__name__
        raise TypeError(f"executor is a concurrent.futures.Executor, not {kind}")

    schedule = fixtures_by_pair(list(pickled), games, size, plies, seed)
    total = games * len(schedule)
    # Long matches start fewer processes. A match elsewhere cannot be stopped, so those stay short.
    length = 2 if executor else math.ceil(total / (2 * workers))
    paths = [os.path.abspath(path) for path in sys.path]
    matches = []
    for fixtures in schedule:
        pair = {name: pickled[name] for name in (fixtures[0].black, fixtures[0].white)}
        for first in range(0, games, length):
            matches.append(Match(fixtures[first : first + length], pair, paths, per_move, to_load))

    played = _run(matches, total, executor, workers, progress)
    return TournamentResult(tuple(pickled), played, seed, interrupted=len(played) < total)


def _pickled(players: Mapping[str, Player | type | str | int]) -> dict[str, bytes]:
    from othello.arena import _pickling

    if not isinstance(players, Mapping):
        raise TypeError(f"players is a dict from names to players, not {type(players).__name__}")
    whole_number(len(players), "the number of players", 2, _MOST_PLAYERS)
    pickled = {}
    for name, player in players.items():
        if not isinstance(name, str):
            raise TypeError(f"a player's name is text, not {type(name).__name__}")
        if isinstance(player, str | int):
            player = named(str(player))
        if not callable(player):
            raise TypeError(f"player {name!r} must be callable, not {type(player).__name__}")
        try:
            pickled[name] = _pickling.pickled(player)
        except Exception as error:
            raise OthelloError(
                f"player {name!r} cannot be sent to its own process: {error}."
                " Make such objects inside the player instead"
            ) from error
    return pickled


def _run(
    matches: list[Match], total: int, executor: Executor | None, workers: int, progress: bool | None
) -> tuple[PlayedGame, ...]:
    shown = is_watched() if progress is None else progress
    shared, pool = SharedState(), executor or ThreadPoolExecutor(workers)
    pending: set[Future[dict[int, PlayedGame]]] = set()
    try:
        with progress_bar("games", shown=shown, total=total) as bar:
            for match in matches:
                pending.add(pool.submit(play_match, match, shared))
            while pending:
                done, pending = wait(pending, _BETWEEN_UPDATES)
                _collect(done, shared)
                bar.update(len(shared.games) - bar.n)
    except KeyboardInterrupt:
        _collect({future for future in pending if future.done()}, shared)
    finally:
        shared.stop.set()
        for future in pending:
            future.cancel()
        if executor is None:
            pool.shutdown()
        elif isinstance(executor, ThreadPoolExecutor):
            wait(future for future in pending if future.running())
    return tuple(game for _, game in sorted(shared.games.copy().items()))


def _collect(done: set[Future[dict[int, PlayedGame]]], shared: SharedState) -> None:
    """A lost match, such as one on a cluster's dead worker, must not cost the other games."""
    for future in done:
        error = "it was cancelled" if future.cancelled() else future.exception()
        if error is None:
            shared.games.update(future.result())
        elif not isinstance(error, KeyboardInterrupt):
            warnings.warn(f"a match was not played: {error!r}", RuntimeWarning, stacklevel=4)
