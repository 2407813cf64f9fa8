"""Run a round robin, or play each entrant against baselines, and print the standings.

A PLAYER is random, greedy, level1 to level10; FILE.py or FILE.py:FUNCTION, where
the function takes a Position and returns a square; FILE.py or run:COMMAND, a
program that speaks the agent protocol; or gtp:COMMAND or nboard:COMMAND.
NAME=PLAYER gives it a name. One that fails or runs out of time forfeits that
game alone.

  othello tournament greedy level3 agent.py 'mine=run:./agent' --games 20
  othello tournament --class submissions.zip --against random level3 level6 -o out
"""

import json
import os
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from othello._hosting.resolve import COMMAND, file_and_name, located, resolve
from othello._results.folder import games_files
from othello._results.journal import JOURNAL
from othello._support.arguments import FULL_SCORE, MOST_WORKERS, shares_of
from othello._support.text import unused_name
from othello.arena import TournamentResult, tournament
from othello.cli import INTERRUPTED
from othello.cli._files import expanded, say_what_was_written, show
from othello.cli._options import (
    DOWNLOAD_OPTIONS,
    add_class_options,
    add_language_options,
    add_variant_options,
    given,
    seconds,
    whole,
)
from othello.records import add_missing

_NAMED_COMMAND = re.compile(f"(?P<name>.*?)=(?P<source>{COMMAND.pattern})", COMMAND.flags)
_LIMITS = ("games", "size", "opening_plies", "seconds_per_move", "seconds_per_game", "memory_limit")
_FOR_A_CLASS = (*DOWNLOAD_OPTIONS, "isolate")


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("players", nargs="*", metavar="PLAYER", help="two or more, or one with --against")
    add_class_options(add)
    add("--against", nargs="+", metavar="PLAYER", help="baselines; entrants play only these")
    add("--games", type=whole(1), help="games for each pair (default: 10)")
    add("--seed", type=whole(0), help="repeats a tournament (default: random, and printed)")
    add_variant_options(add)
    add("--openings", metavar="FILE", help="start from these, such as the XOT list")
    add("--opening-plies", type=whole(0), metavar="N", help="random plies first; 0 for none")
    add("--workers", type=whole(1, MOST_WORKERS), help="games at once (default: one a core)")
    add_language_options(parser)

    add = parser.add_argument_group("limits").add_argument
    add("--seconds-per-move", type=seconds, metavar="S", help="default: 5")
    add("--seconds-per-game", type=seconds, metavar="S", help="for each player (default: none)")
    add("--memory-limit", type=float, metavar="MIB", help="default: none, or 1024 for a class")

    add = parser.add_argument_group("results").add_argument
    add("--json", action="store_true", help="print the result as one JSON object")
    add("--save", metavar="FILE", help="a file to add the games to: .pgn, .ggf or .csv")
    add("-o", "--output", metavar="FOLDER", help="a new folder for results (a class: marks)")
    add("--resume", action="store_true", help="play only what that folder lacks, or has changed")


def run(arguments: Namespace) -> int:
    entrants, refuse = _named(arguments.players), arguments.parser.error
    baselines = _named(arguments.against or [], taken=entrants)
    if arguments.folder is not None:
        if entrants:
            refuse("with --class, other players go after --against")
        return _mark_class(arguments, baselines)
    if len(entrants) < (1 if baselines or arguments.resume else 2):
        refuse("a tournament needs at least two players, or --class")
    for name in (*_FOR_A_CLASS, "languages", "allow_othello"):
        if getattr(arguments, name):
            refuse(f"--{name.replace('_', '-')} goes with --class")
    options = given(
        arguments, [*_LIMITS, "goal", "seed", "openings", "workers", "save", "output", "resume"]
    )
    result = tournament(entrants, against=baselines or None, **options)
    _show(arguments, result, result)
    if arguments.output and result.games and result.interrupted:
        print("--resume plays the rest", file=sys.stderr)
    if result.trouble:
        return 1
    return INTERRUPTED if result.interrupted else 0


def _mark_class(arguments: Namespace, baselines: dict[str, str]) -> int:
    """Make an assignment of the flags, and mark the class by that."""
    from othello.cli._marks import check_marks, marks_table, telling_of_interruption
    from othello.teaching import Assignment

    arguments.output = output = arguments.output or "marks"
    keys = _keys_of(arguments, baselines)
    if arguments.resume and Path(output, JOURNAL).exists():
        assignment = Assignment.load(output, **keys)
    else:
        assignment = Assignment(**{"marks": [{"against": "class", "points": FULL_SCORE}]} | keys)
    if arguments.save:
        games_files(arguments.save, Path(output), arguments.openings)
        add_missing(arguments.save, [])  # This raises now if it can take no games.
    options = given(arguments, [*_FOR_A_CLASS, "resume"])
    with telling_of_interruption(output):
        reports = assignment.mark(arguments.folder, output, jobs=arguments.workers, **options)
    marks = [mark for report in reports.values() for mark in report.marks]
    games = tuple({id(game): game for mark in marks for game in mark.games}.values())
    if arguments.save and games:
        add_missing(arguments.save, games)
    players = dict.fromkeys([*reports, *(name for game in games for name in game.points)])
    trouble = next((report.error for report in reports.values() if report.error), None)
    seed = next(iter(reports.values())).seed or 0
    result = TournamentResult(tuple(players), games, seed, False, trouble)
    _show(arguments, result, f"{result}\n\n{marks_table(reports)}")
    check_marks(reports)
    return 0


def _keys_of(arguments: Namespace, baselines: dict[str, str]) -> dict[str, Any]:
    languages, openings = (
        path and os.path.abspath(path) for path in (arguments.languages, arguments.openings)
    )
    submission = {"languages": languages, "imports": "all" if arguments.allow_othello else None}
    limits = given(arguments, _LIMITS) | {"openings": openings}
    keys = {"task": "agent", "seed": arguments.seed, "submission": submission, "limits": limits}
    keys["goal"] = arguments.goal
    if baselines:
        shares = shares_of(FULL_SCORE, len(baselines), digits=2)
        keys["marks"] = [
            {"against": located(player, Path.cwd()), "name": name, "points": points}
            for (name, player), points in zip(baselines.items(), shares, strict=True)
        ]
    return keys


def _show(arguments: Namespace, result: TournamentResult, text: object) -> None:
    show(json.dumps(result.to_dict(), indent=2) if arguments.json else text)
    if arguments.seed is None:
        print(f"To repeat it, add --seed {result.seed}", file=sys.stderr)
    if arguments.output and result.games:
        say_what_was_written(arguments.output, "marks.csv", "index.html", "games.pgn", "reports/")


def _named(words: list[str], taken: Iterable[str] = ()) -> dict[str, str]:
    found: dict[str, str] = {}
    for word in expanded(words):
        name, player = _entrant(word)
        found[unused_name(name, [*found, *taken])] = player
    return found


def _entrant(word: str) -> tuple[str, str]:
    """Split PLAYER or NAME=PLAYER into name and player. A command or file may contain `=` too."""
    name, _, source = word.partition("=")
    is_file = os.path.isfile(word) or os.path.isfile(file_and_name(word)[0])
    if named_command := _NAMED_COMMAND.fullmatch(word):
        name, source = named_command["name"], named_command["source"]
    elif not source or is_file or COMMAND.fullmatch(word):
        name, source = "", word
    resolve(source)  # A wrong name is reported before any other mistake.
    if name:
        return name, source
    if command := COMMAND.fullmatch(source):
        return command["command"], source
    is_whole_file = source.lower().endswith(".py")
    return Path(source).stem if is_whole_file else source, source
