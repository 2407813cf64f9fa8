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
from collections.abc import Container
from itertools import chain, count
from pathlib import Path

from othello._hosting.resolve import COMMAND, resolve
from othello._support.arguments import MOST_WORKERS
from othello.arena import tournament
from othello.cli._files import expanded, say_what_was_written, show
from othello.cli._options import add_class_options, add_language_options, given, seconds, whole

_NAMED_COMMAND = re.compile(f"(?P<name>.*?)=(?P<source>{COMMAND.pattern})", COMMAND.flags)
_OPTIONS = (
    *("games", "seed", "size", "workers", "opening_plies", "openings", "save", "output", "resume"),
    *("seconds_per_move", "seconds_per_game", "memory_limit", "languages", "allow_othello"),
    *("layout", "isolate", "gradebook", "column"),
)


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("players", nargs="*", metavar="PLAYER", help="two or more, or one with --against")
    add_class_options(add)
    add("--against", nargs="+", metavar="PLAYER", help="baselines; entrants play only these")
    add("--games", type=whole(1), help="games for each pair (default: 10)")
    add("--seed", type=whole(0), help="repeats a tournament (default: random, and printed)")
    add("--size", type=int, choices=[4, 6, 8], help="default: 8")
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
    add("--save", metavar="FILE", help="write the games, as .pgn, .ggf or .csv")
    add("-o", "--output", metavar="FOLDER", help="a new folder for games, marks and a page")
    add("--resume", action="store_true", help="play only what that folder lacks, or has changed")


def prepare(words: list[str]) -> list[str]:
    """`--seconds` stays short for the limit on a move, though there is one on the game too."""
    shortened = re.compile(r"^--sec(o|on|ond|onds|onds-per)?(?==|$)")
    return [shortened.sub("--seconds-per-move", word) for word in words]


def run(arguments: Namespace) -> int:
    entrants = _named(arguments.players)
    if entrants and arguments.folder is not None:
        arguments.parser.error("with --class, other players go after --against")
    if arguments.folder is None and len(entrants) < (
        1 if arguments.against or arguments.resume else 2
    ):
        arguments.parser.error("a tournament needs at least two players, or --class")
    result = tournament(
        arguments.folder or entrants,
        against=_named(arguments.against or [], taken=entrants),
        **given(arguments, _OPTIONS),
    )
    show(json.dumps(result.to_dict(), indent=2) if arguments.json else result)
    if arguments.seed is None:
        print(f"To repeat it, add --seed {result.seed}", file=sys.stderr)
    if arguments.output and result.games:
        say_what_was_written(arguments.output, "marks.csv", "index.html", "games.pgn", "reports/")
        if result.interrupted:
            print("--resume plays the rest", file=sys.stderr)
    if result.trouble:
        return 1
    return 130 if result.interrupted else 0


def _named(words: list[str], taken: Container[str] = ()) -> dict[str, str]:
    found: dict[str, str] = {}
    for word in expanded(words):
        name, player = _entrant(word)
        names = chain([name], (f"{name} ({copy})" for copy in count(2)))
        found[next(name for name in names if name not in found and name not in taken)] = player
    return found


def _entrant(word: str) -> tuple[str, str]:
    """PLAYER or NAME=PLAYER. A command or a file's name may have an equals sign of its own."""
    name, _, source = word.partition("=")
    is_file = os.path.isfile(word) or os.path.isfile(word.rpartition(":")[0])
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
