"""Running a tournament: a round robin, or each entrant against some baselines."""

import contextlib
import math
import os
import random
import sys
import warnings
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from othello import OthelloError, Position
from othello._course.build import Builder
from othello._course.download import Download
from othello._course.gradebook import open_gradebook, usual
from othello._course.languages import load_languages
from othello._hosting.programs import ProgramPlayer
from othello._support.arguments import (
    MOST_WORKERS,
    ArgumentError,
    positive_number,
    time_limit,
    whole_number,
    worker_count,
)
from othello._support.files import PathLike, refuse_to_replace_input
from othello._support.processes.limits import MOST_MEMORY, Limits
from othello._support.processes.watchdog import scratch_folder
from othello._support.progress import is_watched, progress_bar
from othello.arena import _resuming
from othello.arena._entrants import Entrant, class_entrants, entrants_of
from othello.arena._output import KeptGames, checked_games_file, games_in, write_results
from othello.arena._playing import Finished, Match, Runner
from othello.arena._schedule import Openings, Schedule, openings_of
from othello.arena.results import TournamentResult

_MOST_GAMES = 1_000_000
_MOST_PLAYERS = 300
_MOST_AGAINST_BASELINES = 2000
# In MiB, unless another limit is given.
_MEMORY_FOR_A_CLASS = 1024
_GAMES, _SIZE = usual(10), usual(8)
_SECONDS_PER_MOVE, _SECONDS_TO_LOAD = usual(5.0), usual(30.0)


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
    """
    is_class = isinstance(players, str | os.PathLike)
    if layout is not None and not is_class:
        raise ArgumentError("a layout is only for a class")
    workers, executor = worker_count(workers, "workers", MOST_WORKERS), _checked(executor)
    has_processes = sys.platform != "emscripten" if processes is None else processes

    is_layout_recalled = layout is None

    with contextlib.ExitStack() as cleanup:
        gradebook = cleanup.enter_context(open_gradebook(output, "tournament", resume=resume))
        if gradebook:
            recalled = gradebook.recalled
            games, size = _resuming.recalled_games(gradebook, games), recalled("size", size)
            seconds_per_move = recalled("seconds_per_move", seconds_per_move, is_none_given=True)
            seconds_to_load = recalled("seconds_to_load", seconds_to_load, is_none_given=True)
            seconds_per_game = recalled("seconds_per_game", seconds_per_game)
            memory_limit = _resuming.recalled_memory(gradebook, memory_limit)
            seed, against = (
                recalled("seed", seed),
                gradebook.recalled_here("against", against or None),
            )
            languages, layout = recalled("languages", languages), recalled("layout", layout)
            allow_othello = recalled("allow_othello", allow_othello or None) or False
            openings, opening_plies = _resuming.recalled_openings(
                gradebook, openings, opening_plies
            )
        limits = _limits(
            seconds_per_move, seconds_per_game, seconds_to_load, memory_limit, is_class
        )
        games_file = None if save is None else checked_games_file(save, gradebook)
        for written in filter(None, [games_file, games_in(gradebook) if gradebook else None]):
            _refuse_to_read_back(written, openings)
        seed = (
            random.SystemRandom().randrange(10**6) if seed is None else whole_number(seed, "seed")
        )
        size = Position(size=size).size
        starts = openings_of(openings, opening_plies, size, seed)
        baselines = entrants_of({} if against is None else against, "against")
        if gradebook:
            gradebook.require(seed=seed, size=size, openings=starts.name, **_as_settings(limits))
            gradebook.options |= {
                "games": whole_number(games, "games"),
                **_resuming.stored_baselines(against),
                "openings_file": _resuming.stored_path(openings),
                "languages": _resuming.stored_path(languages),
                "allow_othello": bool(allow_othello),
                "layout": layout,
            }

        if isinstance(players, str | os.PathLike):
            builder = Builder(load_languages(languages), limits.memory, allow_othello)
            scratch = cleanup.enter_context(scratch_folder())
            download = Download(players, layout, builder.languages, is_layout_recalled)
            submissions = download.submissions(scratch / "download", ours=[save, output])
            labelled = _resuming.labelled(gradebook, submissions)
            entrants = class_entrants(labelled, scratch, builder, workers)
        else:
            entrants = entrants_of(players, "players")
        is_open = is_class or gradebook is not None or bool(baselines)
        schedule = _schedule(entrants, baselines, games, seed, is_open)
        everyone = entrants | baselines
        has_programs = any(isinstance(one.player, ProgramPlayer) for one in everyone.values())
        if has_programs and not has_processes:
            raise ArgumentError("a player that is a program needs processes")

        kept = KeptGames(gradebook, games_file, everyone, schedule)
        matches = _matches_due(schedule, starts, everyone, limits, kept)
        if resume:  # Recalls them all now, so that they are in the result however soon it ends.
            matches = iter(list(matches))
        total = schedule.games * len(schedule.pairs())
        shown = is_watched() if progress is None else progress
        with progress_bar("games", shown=shown, total=total, initial=len(kept.games)) as bar:

            def keep(finished: Finished) -> None:
                kept.keep(*finished)
                bar.update(len(kept.games) - bar.n)

            runner = Runner(executor, workers if has_processes else 0, keep)
            runner.run(matches)

        errors = runner.errors + _left_out(entrants)
        names, played = (*schedule.entrants, *schedule.baselines), kept.in_order()
        result = TournamentResult(
            names, played, seed, len(played) < total, next(iter(errors), None)
        )
        kept.write_files()
        if gradebook and played:
            write_results(gradebook, result, entrants, schedule)
    if errors and not played:
        raise OthelloError(f"no game could be played: {errors[0]}")
    for error in dict.fromkeys(errors):
        warnings.warn(f"a match was not played: {error}", RuntimeWarning, stacklevel=2)
    return result


def _limits(
    per_move: object, per_game: object, to_load: object, memory: object, is_class: bool
) -> Limits:
    limits = Limits(
        time=time_limit(per_move, "seconds_per_move") or math.inf,
        time_per_game=time_limit(per_game, "seconds_per_game") or math.inf,
        time_to_load=time_limit(to_load, "seconds_to_load") or math.inf,
        memory=_MEMORY_FOR_A_CLASS if is_class else math.inf,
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


def _schedule(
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


def _matches_due(
    schedule: Schedule,
    openings: Openings,
    entrants: Mapping[str, Entrant],
    limits: Limits,
    kept: KeptGames,
) -> Iterator[Match]:
    players = {name: entrant.player for name, entrant in entrants.items() if entrant.player}
    for games in schedule.matches(openings.games):
        if due := [game for game in games if not kept.recall(game)]:
            yield Match(due, {name: players[name] for name in (due[0].black, due[0].white)}, limits)


def _left_out(entrants: Mapping[str, Entrant]) -> list[str]:
    unplayed = {name: one for name, one in entrants.items() if one.player is None}
    return [f"{name} was left out: {one.machine_error}" for name, one in unplayed.items()]
