"""Running a tournament: a round robin, or each entrant against some baselines."""

import contextlib
import functools
import os
import sys
import warnings
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import Executor
from typing import TYPE_CHECKING, Any

from othello import ArgumentError, OthelloError, Position
from othello._games.played import PlayedGame
from othello._games.referee import Side, play_game, player_seed
from othello._hosting.contenders import Contender
from othello._hosting.programs import ProgramPlayer
from othello._hosting.resolve import resolve
from othello._results.folder import games_files
from othello._results.journal import open_journal
from othello._sandbox.jobs import Undone, checked_executor, run_jobs
from othello._sandbox.limits import Limits
from othello._support.arguments import MOST_WORKERS, worker_count
from othello._support.files import PathLike
from othello._support.progress import progress_bar
from othello.arena._kept_games import KeptGames, stored_rules
from othello.arena._output import write_results
from othello.arena._rules import GivenRules, Rules
from othello.arena._schedule import Schedule, ScheduledGame
from othello.arena.results import TournamentResult
from othello.players._other_engines import check_can_play

if TYPE_CHECKING:
    from typing_extensions import Unpack


def tournament(
    players: Mapping[str, Any],
    *,
    save: PathLike | None = None,
    output: PathLike | None = None,
    resume: bool = False,
    workers: int | None = None,
    executor: Executor | None = None,
    processes: bool | None = None,
    progress: bool | None = None,
    **rules: "Unpack[GivenRules]",
) -> TournamentResult:
    """Play each of the named `players` against every other, or against some baselines.

    The `rules` are `games=10` for each pair, `against=None` for the baselines, `seed=None`,
    `size=8`, `goal="most"`, `opening_plies` or `openings`, `seconds_per_move=5`,
    `seconds_per_game=None`, `seconds_to_load=30` and `memory_limit=None`. Each opening is played
    with both colours. A timeout, exception, exit or bad move forfeits that game alone. Each game
    gets a fresh copy of each player, with `random` and NumPy's global generator seeded.

    `workers` games run at once (by default one for each core), unless an `executor` runs them.
    With `processes=False`, as in a browser, they run here. Ctrl-C returns the finished games.
    Each game is added to the file `save`, and to the new folder `output`, as it ends. `resume`
    continues such a folder, and takes from it the rules that are not given. It refuses to lose a
    game.

    A player is sent to its process by cloudpickle, with `functools` caches emptied and your limit
    on recursion. A generator may yield `None` for no move yet; if it is stuck in compiled code at
    the end of its time, it is loaded afresh. Without processes, installed modules are not imported
    afresh, a child's output is not kept, sets of strings have your own order, and a
    KeyboardInterrupt from a player ends the tournament. After Ctrl-C, an `executor` finishes the
    games that it has begun.
    """
    if isinstance(players, str | os.PathLike):
        raise TypeError(
            "players is a dict from names to players; to mark a class, use othello.teaching's"
            ' Assignment(task="agent", marks=[{"against": "class", "points": 100}]).mark(path)'
        )
    workers = worker_count(workers, "workers", MOST_WORKERS)
    executor = checked_executor(executor)
    has_processes = sys.platform != "emscripten" if processes is None else processes
    with open_journal(output, "tournament", PlayedGame, resume=resume) as journal:
        files = games_files(save, journal.folder, rules.get("openings"))
        terms = Rules.of(rules, stored_rules(journal))
        entrants = _contenders(players, "players", terms.start)
        baselines = _contenders(terms.against, "against", terms.start)
        schedule = Schedule.checked(list(entrants), list(baselines), terms.games)
        everyone = entrants | baselines
        has_programs = any(isinstance(one.player, ProgramPlayer) for one in everyone.values())
        if has_programs and not has_processes:
            raise ArgumentError("a player that is a program needs processes")

        kept = KeptGames(journal, files, everyone, terms, schedule)
        due = (game for game in schedule.in_turn(terms.openings.games) if not kept.recall(game))
        # Recall the earlier games first, so that even an interrupted result has them all.
        games = list(due) if resume else due
        play = functools.partial(_play, terms.limits, terms.seed, has_processes)
        jobs = (
            (game, functools.partial(play, game, everyone[game.black], everyone[game.white]))
            for game in games
        )
        errors: list[str] = []
        bar = progress_bar("games", shown=progress, total=schedule.total, initial=len(kept.games))

        def keep(game: ScheduledGame, played: PlayedGame | Undone) -> None:
            if isinstance(played, Undone):
                errors.append(played.reason)
            else:
                kept.keep(game, played)
                bar.update()

        with contextlib.suppress(KeyboardInterrupt), bar:
            run_jobs(jobs, keep, workers if has_processes else 0, executor)

        played = kept.in_order()
        is_whole = len(played) == schedule.total
        failure = _failure_of_all(entrants, played) if is_whole else ""
        trouble = errors[0] if errors else failure or None
        result = TournamentResult(tuple(everyone), played, terms.seed, not is_whole, trouble)
        kept.finish_files()
        if journal.folder and played:
            journal.save()
            write_results(journal.folder, result, schedule)
    if errors and not played:
        raise OthelloError(f"no game could be played: {errors[0]}")
    for error in dict.fromkeys(errors):
        warnings.warn(f"a game was not played: {error}", RuntimeWarning, stacklevel=2)
    if failure:
        warnings.warn(failure, RuntimeWarning, stacklevel=2)
    return result


def _contenders(players: Mapping[str, Any], argument: str, start: Position) -> dict[str, Contender]:
    if not isinstance(players, Mapping):
        raise TypeError(f"{argument} is a dict from names to players, not {type(players).__name__}")
    for name in players:
        if not isinstance(name, str):
            raise TypeError(f"a player's name is text, not {type(name).__name__}")
    resolved = {name: resolve(given, f"player {name!r}") for name, given in players.items()}
    for player in resolved.values():
        check_can_play(player, start)
    return {name: Contender.of(name, player) for name, player in resolved.items()}


def _play(
    limits: Limits,
    seed: int,
    has_processes: bool,
    game: ScheduledGame,
    black: Contender,
    white: Contender,
    _is_alone: bool,
) -> PlayedGame:
    with contextlib.ExitStack() as hosts:
        sides = []
        for colour, name, contender in [("B", game.black, black), ("W", game.white, white)]:
            own_seed = player_seed(seed, game.round, colour)
            host = contender.host(own_seed, limits, has_processes=has_processes)
            sides.append(Side(name, hosts.enter_context(contextlib.closing(host)), limits))
        return play_game(sides[0], sides[1], game.opening)


def _failure_of_all(entrants: Collection[str], games: Sequence[PlayedGame]) -> str:
    """Say why, if every entrant forfeited every game. That is seldom the fault of them all."""
    names, reasons = set(entrants), Counter[str]()
    for game in games:
        forfeits = {one.player: one.reason for one in game.forfeits if one.player in names}
        if forfeits.keys() != names & {game.black, game.white}:
            return ""
        reasons.update(forfeits.values())
    commonest = reasons.most_common()[0][0]
    return f"every entrant forfeited every game. The commonest reason: {commonest}"
