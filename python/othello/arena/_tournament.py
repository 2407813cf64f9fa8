"""Running a tournament: a round robin, or each entrant against some baselines."""

import contextlib
import hashlib
import os
import random
import sys
import warnings
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import asdict, replace
from typing import Any, cast

from othello import OthelloError, Position, othello
from othello._support.arguments import (
    MOST_WORKERS,
    ArgumentError,
    positive_number,
    time_limit,
    whole_number,
    worker_count,
)
from othello._support.files import PathLike
from othello._support.processes.watchdog import scratch_folder
from othello._support.progress import is_watched, progress_bar
from othello._support.results_folder import ResultsFolder
from othello._support.submissions.build import Builder
from othello._support.submissions.languages import load_languages
from othello.arena._entrants import Entrant, Players, entrants_of
from othello.arena._game import Fixture
from othello.arena._keeping import GamesFile, Keeper
from othello.arena._marks import write_results
from othello.arena._match import Match
from othello.arena._openings import USUAL_PLIES, given_openings, random_openings, shuffled_for_ever
from othello.arena._python_seat import PickledPlayer
from othello.arena._running import Runner, run_here
from othello.arena._schedule import Schedule
from othello.arena._seat import Rules
from othello.arena._submissions import class_entrants
from othello.arena.results import PlayedGame, TournamentResult

_MOST_GAMES = 1_000_000
_MOST_PLAYERS = 300
_MOST_AGAINST_BASELINES = 2000
# For a class, in MiB, unless another is given.
_USUAL_MEMORY_LIMIT = 1024


def tournament(
    players: Players | PathLike,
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
    seconds_per_game: float | None = None,
    memory_limit: float | None = None,
    against: Players | None = None,
    openings: Any = None,
    save: PathLike | None = None,
    output: PathLike | None = None,
    resume: bool = False,
    languages: PathLike | None = None,
    allow_othello: bool = False,
    processes: bool | None = None,
) -> TournamentResult:
    """Play `games` games between each pair of `players`, or of a player and one of `against`.

    `players` maps names to players, or is a class's folder or zip of agents. Each opening is played
    with both colours; `openings` is games or a file, and by default they are random. A timeout,
    exception, exit or bad move forfeits that game alone. Each game gets a fresh copy of each
    player, with `random` and NumPy's global generator seeded.

    `workers` games run at once (by default one for each core), unless an `executor` runs them.
    Without `processes`, which a browser lacks, they run here. Ctrl-C returns the finished games.
    `save` is a file, and `output` a new folder, that gets each as it ends; `resume` continues one.
    """
    rules = Rules(
        time_limit(seconds_per_move, "seconds_per_move"),
        time_limit(seconds_per_game, "seconds_per_game"),
        time_limit(seconds_to_load, "seconds_to_load"),
        None if memory_limit is None else positive_number(memory_limit, "memory_limit", 2**20),
    )
    is_class = isinstance(players, str | os.PathLike)
    if is_class and memory_limit is None:
        rules = replace(rules, memory_limit=_USUAL_MEMORY_LIMIT)
    workers = worker_count(workers, "workers", MOST_WORKERS)
    executor = _checked_executor(executor)
    if resume and output is None:
        raise ArgumentError("resume needs the output folder of the earlier run")
    folder = None if output is None else ResultsFolder(output, "tournament", resume=resume)
    saved = None if save is None else GamesFile(save)
    if saved:
        saved.check()
    seed = _seed(seed, folder)
    size = Position(size=size).size
    starts, which_openings = _openings(openings, opening_plies, size, seed)
    if folder:
        folder.require(seed=seed, size=size, openings=which_openings, **asdict(rules))
    baselines = entrants_of({} if against is None else against, "against")

    with contextlib.ExitStack() as cleanup:
        if isinstance(players, str | os.PathLike):
            builder = Builder(load_languages(languages), rules.memory_limit or 0, allow_othello)
            scratch = cleanup.enter_context(scratch_folder())
            entrants = class_entrants(players, scratch, builder, ignored=output, workers=workers)
        else:
            entrants = entrants_of(players, "players")
        is_open = is_class or folder is not None or bool(baselines)
        schedule = _schedule(entrants, baselines, games, seed, is_open)
        everyone = entrants | baselines
        keeper = Keeper(folder, saved, everyone)
        total = schedule.games * len(schedule.pairs())
        matches = _matches_due(schedule.matches(starts), everyone, rules, keeper)
        if folder and folder.results:
            # Recalls them all now, so that they are in the result however soon it ends.
            matches = iter(list(matches))
        in_processes = sys.platform != "emscripten" if processes is None else processes
        if not in_processes and not all(
            isinstance(one.packed, PickledPlayer) for one in everyone.values()
        ):
            raise ArgumentError("a player that is a program needs processes")
        shown = is_watched() if progress is None else progress
        troubles = _play(matches, keeper, total, shown, executor, workers if in_processes else 0)

    troubles += [
        f"{name} was left out: {one.trouble}" for name, one in entrants.items() if one.trouble
    ]
    names = (*schedule.entrants, *schedule.baselines)
    played = tuple(keeper.in_order())
    result = TournamentResult(
        names, played, seed, len(played) < total, troubles[0] if troubles else None
    )
    keeper.finish()
    if folder and played:
        write_results(folder, result, entrants, schedule)
    if troubles and not played:
        raise OthelloError(f"no game could be played: {troubles[0]}")
    for trouble in dict.fromkeys(troubles):
        warnings.warn(f"a match was not played: {trouble}", RuntimeWarning, stacklevel=2)
    return result


def _checked_executor(executor: Any) -> Executor | None:
    if hasattr(executor, "get_executor"):  # A Dask client, whose own futures are of another kind.
        executor = executor.get_executor(pure=False)
    if executor is not None and not hasattr(executor, "submit"):
        raise TypeError(f"executor is a concurrent.futures.Executor, not {type(executor).__name__}")
    return cast(Executor | None, executor)


def _seed(seed: int | None, folder: ResultsFolder | None) -> int:
    if seed is not None:
        return whole_number(seed, "seed")
    earlier: int | None = folder.settings.get("seed") if folder else None
    return random.SystemRandom().randrange(10**6) if earlier is None else earlier


def _openings(
    source: Any, plies: int | None, size: int, seed: int
) -> tuple[Iterator[othello], str]:
    """The openings, and words that tell them from any others."""
    if source is None:
        plies = USUAL_PLIES[size] if plies is None else plies
        plies = whole_number(plies, "opening_plies", 0, size * size // 2)
        return random_openings(size, plies, seed), f"{plies} random plies"
    if plies is not None:
        raise ArgumentError("give either openings or opening_plies, but not both")
    given = given_openings(source, size)
    digest = hashlib.sha256(repr(given).encode()).hexdigest()[:16]
    return shuffled_for_ever(given, seed), f"a list of {len(given)}, {digest}"


def _schedule(
    entrants: Mapping[str, Entrant],
    baselines: Mapping[str, Entrant],
    games: int,
    seed: int,
    is_open: bool,
) -> Schedule:
    if shared := entrants.keys() & baselines.keys():
        raise ArgumentError(f"{min(shared)!r} names both a player and a baseline")
    playing = [name for name, entrant in entrants.items() if entrant.packed is not None]
    least, most = (1, _MOST_AGAINST_BASELINES) if baselines else (2, _MOST_PLAYERS)
    if len(playing) < least <= len(entrants):
        trouble = next(entrant.trouble for entrant in entrants.values() if entrant.trouble)
        raise OthelloError(f"no game could be played: {trouble}")
    whole_number(len(playing), "the number of players", least, most)
    schedule = Schedule(playing, list(baselines), 1, seed, is_open)
    return replace(
        schedule, games=whole_number(games, "games", 1, _MOST_GAMES // len(schedule.pairs()))
    )


def _matches_due(
    scheduled: Iterator[list[Fixture]],
    entrants: Mapping[str, Entrant],
    rules: Rules,
    keeper: Keeper,
) -> Iterator[Match]:
    for fixtures in scheduled:
        if due := [fixture for fixture in fixtures if not keeper.recalls(fixture)]:
            names = (due[0].black, due[0].white)
            yield Match(
                due, {name: packed for name in names if (packed := entrants[name].packed)}, rules
            )


def _play(
    matches: Iterator[Match],
    keeper: Keeper,
    total: int,
    shown: bool,
    executor: Executor | None,
    workers: int,
) -> list[str]:
    """Play until the end or Ctrl-C, here if there are no `workers`. Returns any troubles."""
    with progress_bar("games", shown=shown, total=total, initial=len(keeper.games)) as bar:

        def keep(fixture: Fixture, game: PlayedGame) -> None:
            keeper.keep(fixture, game)
            bar.update(len(keeper.games) - bar.n)

        runner = Runner(executor, workers, keep)
        with contextlib.suppress(KeyboardInterrupt):
            if workers:
                runner.run(matches)
            else:
                run_here(matches, keep)
    return runner.troubles
