"""Running a tournament: a round robin, or each entrant against some baselines."""

import contextlib
import math
import os
import random
import sys
import warnings
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from othello import ArgumentError, OthelloError, Position
from othello._course.build import Builder
from othello._course.classroom import Classroom
from othello._course.course import Course
from othello._course.gradebook import open_gradebook, usual
from othello._hosting.programs import ProgramPlayer
from othello._support.arguments import (
    MOST_WORKERS,
    positive_number,
    time_limit,
    whole_number,
    worker_count,
)
from othello._support.files import PathLike, refuse_to_replace_input
from othello._support.processes.limits import CLASS_LIMITS, MOST_MEMORY, Limits
from othello._support.processes.watchdog import scratch_folder
from othello._support.progress import is_watched
from othello.arena import _resuming
from othello.arena._entrants import Entrant, class_entrants, entrants_of
from othello.arena._output import FULL_SCORE, KeptGames, checked_games_file, games_in, write_results
from othello.arena._playing import matches_due, play
from othello.arena._schedule import Schedule, openings_of
from othello.arena.results import PlayedGame, TournamentResult

_MOST_GAMES = 1_000_000
_MOST_PLAYERS = 300
_MOST_AGAINST_BASELINES = 2000
_GAMES, _SIZE = usual(10), usual(8)
_SECONDS_PER_MOVE, _SECONDS_TO_LOAD = usual(CLASS_LIMITS.time), usual(CLASS_LIMITS.time_to_load)


def tournament(
    players: Mapping[str, Any] | PathLike,
    *,
    games: int = _GAMES,
    seconds_per_move: float | None = _SECONDS_PER_MOVE,
    seed: int | None = None,
    size: int = _SIZE,
    executor: Executor | None = None,
    workers: int | None = None,
    opening_plies: int | None = None,
    seconds_to_load: float | None = _SECONDS_TO_LOAD,
    progress: bool | None = None,
    seconds_per_game: float | None = None,
    memory_limit: float | None = None,
    against: Mapping[str, Any] | None = None,
    openings: Any = None,
    save: PathLike | None = None,
    output: PathLike | None = None,
    resume: bool = False,
    languages: PathLike | None = None,
    allow_othello: bool = False,
    processes: bool | None = None,
    layout: str | None = None,
    isolate: bool = False,
    gradebook: PathLike | None = None,
    column: str | None = None,
) -> TournamentResult:
    """Play `games` games between each pair of `players`, or of a player and one of `against`.

    `players` maps names to players, or is a class's folder or zip of agents. Each opening is played
    with both colours; `openings` is games or a file, and by default they are random. A timeout,
    exception, exit or bad move forfeits that game alone. Each game gets a fresh copy of each
    player, with `random` and NumPy's global generator seeded.

    `workers` games run at once (by default one for each core), unless an `executor` runs them.
    Without `processes`, which a browser lacks, they run here. Ctrl-C returns the finished games.
    `save` is a file, and `output` a new folder, that gets each as it ends; `resume` continues one,
    and takes from it whatever is not given. `layout` names a class's platform, if that is unclear.
    `isolate` runs its agents under bubblewrap, and `gradebook` is a CSV from Canvas or Moodle,
    whose `column` is filled in.

    A player is sent to its process by cloudpickle, with `functools` caches emptied and your limit
    on recursion. Installed and compiled modules are not imported afresh. A generator may yield
    `None` for no move yet; if it is stuck in compiled code at the end of its time, it is loaded
    afresh. Without processes, a child's output is not kept, sets of strings have your own order,
    and a KeyboardInterrupt from a player ends the tournament. After Ctrl-C, an `executor` finishes
    the tasks that it has begun.

    A resumed run takes from the folder the baselines that were given by name; files and commands,
    only from the same current folder. It refuses to lose a game. In a class, a Python file that
    reads input is still a function if it has one such as `choose` and does not answer the protocol.
    """
    is_class = isinstance(players, str | os.PathLike)
    if not is_class and (layout, isolate, gradebook, column) != (None, False, None, None):
        given = "a layout is" if layout else "isolation, a gradebook and a column are"
        raise ArgumentError(f"{given} only for a class")
    workers, executor = worker_count(workers, "workers", MOST_WORKERS), _checked(executor)
    has_processes = sys.platform != "emscripten" if processes is None else processes

    with contextlib.ExitStack() as cleanup:
        folder = cleanup.enter_context(open_gradebook(output, "tournament", resume=resume))
        if folder:
            recalled = folder.recalled
            games, size = _resuming.recalled_games(folder, games), recalled("size", size)
            seconds_per_move = recalled("seconds_per_move", seconds_per_move, is_none_given=True)
            seconds_to_load = recalled("seconds_to_load", seconds_to_load, is_none_given=True)
            seconds_per_game = recalled("seconds_per_game", seconds_per_game)
            memory_limit = _resuming.recalled_memory(folder, memory_limit)
            seed, against = recalled("seed", seed), folder.recalled_here("against", against or None)
            openings, opening_plies = _resuming.recalled_openings(folder, openings, opening_plies)
        limits = _limits(
            seconds_per_move, seconds_per_game, seconds_to_load, memory_limit, is_class
        )
        files = [] if save is None else [checked_games_file(save, folder)]
        files += [games_in(folder)] if folder else []
        for written in files:
            _refuse_to_read_back(written, openings)
        seed = (
            random.SystemRandom().randrange(10**6) if seed is None else whole_number(seed, "seed")
        )
        size = Position(size=size).size
        starts = openings_of(openings, opening_plies, size, seed)
        baselines = entrants_of({} if against is None else against, "against")
        if folder:
            folder.require(seed=seed, size=size, openings=starts.name, **_as_settings(limits))
            folder.options |= {
                "games": whole_number(games, "games"),
                **_resuming.stored_baselines(against),
                "openings_file": _resuming.stored_path(openings),
            }

        if isinstance(players, str | os.PathLike):
            course = Course.from_flags(languages, allow_othello, isolate, folder)
            if course.isolate and not has_processes:
                raise ArgumentError("isolation needs processes")
            builder = Builder(course, limits.memory, private=[players, output, gradebook])
            scratch = cleanup.enter_context(scratch_folder())
            submissions = Classroom(players, layout, gradebook, column).submissions(
                course, folder, scratch / "download", FULL_SCORE, saved=save
            )
            labelled = _resuming.labelled(folder, submissions)
            entrants = class_entrants(labelled, scratch, builder, size, workers)
        else:
            entrants = entrants_of(players, "players")
        is_open = is_class or folder is not None or bool(baselines)
        schedule = schedule_of(entrants, baselines, games, seed, is_open)
        everyone = entrants | baselines
        has_programs = any(isinstance(one.player, ProgramPlayer) for one in everyone.values())
        if has_programs and not has_processes:
            raise ArgumentError("a player that is a program needs processes")

        if folder:
            _resuming.refuse_to_lose_games(folder, everyone, schedule)
        kept = KeptGames(folder, files, everyone)
        matches = matches_due(schedule.matches(starts.games), everyone, limits, kept)
        # Those to recall are all recalled first, and so are in the result however soon it ends.
        runner = play(
            list(matches) if resume else matches,
            kept,
            schedule.total,
            workers if has_processes else 0,
            progress=is_watched() if progress is None else progress,
            executor=executor,
        )

        errors, played = runner.errors + _left_out(entrants), kept.in_order()
        is_whole = len(played) == schedule.total
        failure = is_whole and failure_of_all(schedule.entrants, played)
        trouble = errors[0] if errors else failure or None
        names = (*schedule.entrants, *schedule.baselines)
        result = TournamentResult(names, played, seed, not is_whole, trouble)
        kept.write_files()
        if folder and played:
            write_results(folder, result, entrants, schedule)
    if errors and not played:
        raise OthelloError(f"no game could be played: {errors[0]}")
    for error in dict.fromkeys(errors):
        warnings.warn(f"a match was not played: {error}", RuntimeWarning, stacklevel=2)
    if failure:
        warnings.warn(failure, RuntimeWarning, stacklevel=2)
    return result


def _limits(
    per_move: object, per_game: object, to_load: object, memory: object, is_class: bool
) -> Limits:
    limits = Limits(
        time=time_limit(per_move, "seconds_per_move") or math.inf,
        time_per_game=time_limit(per_game, "seconds_per_game") or math.inf,
        time_to_load=time_limit(to_load, "seconds_to_load") or math.inf,
        memory=CLASS_LIMITS.memory if is_class else math.inf,
    )
    if memory is None:
        return limits
    return replace(limits, memory=positive_number(memory, "memory_limit", MOST_MEMORY))


def _as_settings(limits: Limits) -> dict[str, float | None]:
    """As a journal stores them."""
    settings = {
        "seconds_per_move": limits.time,
        "seconds_per_game": limits.time_per_game,
        "seconds_to_load": limits.time_to_load,
        "memory_limit": limits.memory,
    }
    return {name: None if limit == math.inf else limit for name, limit in settings.items()}


def _checked(executor: Any) -> Executor | None:
    if hasattr(executor, "get_executor"):  # A Dask client, whose own futures are of another kind.
        executor = executor.get_executor(pure=False)
    if executor is not None and not hasattr(executor, "submit"):
        raise TypeError(f"executor is a concurrent.futures.Executor, not {type(executor).__name__}")
    return cast(Executor | None, executor)


def _refuse_to_read_back(written: Path, openings: object) -> None:
    sources = openings if isinstance(openings, list | tuple) else [openings]
    refuse_to_replace_input(written, sources)
    for folder in filter(None, map(_resuming.stored_path, sources)):
        if written.resolve().is_relative_to(Path(folder).resolve()):
            raise ArgumentError(f"{written} would be read back as openings; put it elsewhere")


def schedule_of(
    entrants: Mapping[str, Entrant],
    baselines: Mapping[str, Entrant],
    games: int,
    seed: int,
    is_open: bool,
) -> Schedule:
    if shared := entrants.keys() & baselines.keys():
        raise ArgumentError(f"{min(shared)!r} names both a player and a baseline")
    playing = [name for name, entrant in entrants.items() if entrant.player is not None]
    least, most = (1, _MOST_AGAINST_BASELINES) if baselines else (2, _MOST_PLAYERS)
    if len(playing) < least <= len(entrants):
        raise OthelloError(f"no game could be played: {_left_out(entrants)[0]}")
    whole_number(len(playing), "the number of players", least, most)
    schedule = Schedule(playing, list(baselines), 1, seed, is_open)
    most_games = _MOST_GAMES // len(schedule.pairs())
    return replace(schedule, games=whole_number(games, "games", 1, most_games))


def failure_of_all(entrants: Collection[str], games: Sequence[PlayedGame]) -> str:
    """Why, if every entrant forfeited every game. That is seldom the fault of them all."""
    names, reasons = set(entrants), Counter[str]()
    for game in games:
        forfeits = {one.player: one.reason for one in game.forfeits if one.player in names}
        if forfeits.keys() != names & {game.black, game.white}:
            return ""
        reasons.update(forfeits.values())
    if not reasons:
        return ""
    return (
        f"every entrant forfeited every game. The commonest reason: {reasons.most_common()[0][0]}"
    )


def _left_out(entrants: Mapping[str, Entrant]) -> list[str]:
    unplayed = {name: one for name, one in entrants.items() if one.player is None}
    return [f"{name} was left out: {one.machine_error}" for name, one in unplayed.items()]
