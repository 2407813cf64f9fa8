"""Run a round robin, and print the standings.

A PLAYER is random, greedy, level1 to level10, or FILE.py:FUNCTION, where the
function takes a Position and returns a square. NAME=PLAYER gives it a name.
A player that fails or runs out of time forfeits that game alone.

  othello tournament greedy level3 mine=agent.py:choose --games 20
"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from othello import OthelloError, players, records
from othello._support.arguments import MOST_WORKERS
from othello.arena import FilePlayer, tournament
from othello.cli._options import seconds, whole
from othello.players import Player


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("players", nargs="+", metavar="PLAYER", help="two or more")
    add("--games", type=whole(1), default=10, help="games for each pair (default: 10)")
    add("--seconds-per-move", type=seconds, default=5.0, metavar="S", help="default: 5")
    add("--seed", type=whole(0), help="repeats a tournament (default: random, and printed)")
    add("--size", type=int, choices=[4, 6, 8], default=8, help="default: 8")
    add("--workers", type=whole(1, MOST_WORKERS), help="games at once (default: one a core)")
    add("--save", metavar="FILE", help="write the games, as .pgn, .ggf or .csv")


def run(arguments: Namespace) -> int:
    if len(arguments.players) < 2:
        arguments.parser.error("a tournament needs at least two players")
    entrants: dict[str, Player] = {}
    for word in arguments.players:
        try:
            name, player = _entrant(word)
        except OthelloError as error:
            arguments.parser.error(f"{error}, or FILE.py:FUNCTION")
        names = (name, *(f"{name} ({copy})" for copy in range(2, len(entrants) + 2)))
        entrants[next(name for name in names if name not in entrants)] = player
    if arguments.save:
        _check_destination(Path(arguments.save), arguments.parser)

    result = tournament(
        entrants,
        games=arguments.games,
        seconds_per_move=arguments.seconds_per_move,
        seed=arguments.seed,
        size=arguments.size,
        workers=arguments.workers,
    )
    print(result)
    if arguments.seed is None:
        print(f"To repeat it, add --seed {result.seed}", file=sys.stderr)
    if arguments.save:
        records.write(arguments.save, result)
    return 130 if result.interrupted else 0


def _entrant(word: str) -> tuple[str, Player]:
    name, _, source = word.partition("=")
    if not source or Path(word.rpartition(":")[0]).is_file():
        name = source = word
    path, _, function = source.rpartition(":")
    if path and function.isidentifier():
        return name, FilePlayer(path, function)
    return name, players.named(source)


def _check_destination(file: Path, parser: ArgumentParser) -> None:
    """Better to hear of a mistake now than after the games."""
    if file.suffix.lower() not in (".pgn", ".ggf", ".csv"):
        parser.error("--save takes a file that ends in .pgn, .ggf or .csv")
    if not file.parent.is_dir():
        parser.error(f"--save: there is no folder {file.parent}")
