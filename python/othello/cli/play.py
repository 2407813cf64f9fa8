"""Play in the terminal, against the engine or another person.

A side is human, or any player of othello tournament: random, greedy, level1 to
level10, FILE.py, or another program. At the prompt, type a square such as f5
(or its row and column, 5 6), or hint, undo or quit.

  othello play --level 3
  othello play --black level7 --white human
  othello play --white human
  othello play --white agent.py
"""

import contextlib
import itertools
import os
import sys
import textwrap
from argparse import ArgumentParser, Namespace

from othello import ArgumentError, OthelloError
from othello._guest.faults import Fault
from othello._hosting.calling import call
from othello._hosting.resolve import PlayerLike, resolve
from othello.cli._options import add_variant_options, whole
from othello.cli._sources import numbered_game
from othello.records import Record
from othello.records._games import games_of
from othello.terminal import play

_DEFAULT_OPPONENT = "level3"


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--level", type=int, choices=range(1, 11), metavar="1-10", help="default: 3")
    add("--black", metavar="SIDE", help="default: human, unless a puzzle is for White")
    add("--white", metavar="SIDE", help="default: the level, or human if Black is not")
    add_variant_options(add)
    add("--moves", metavar="TRANSCRIPT", default="", help="go on from these moves, or from a file")
    add("--game", type=whole(1, 10**9), metavar="N", help="which game or puzzle of that file")


def run(arguments: Namespace) -> int:
    opponent = f"level{arguments.level}" if arguments.level else _DEFAULT_OPPONENT
    black = arguments.black or "human"
    if arguments.level and (arguments.white or black != "human"):
        arguments.parser.error("--level sets White; with --black or --white, name it as level5")
    record = _record(arguments)
    if (
        _is_puzzle(record)
        and record.position.turn == "W"
        and not (arguments.black or arguments.white)
    ):
        black = opponent
    white = arguments.white or (opponent if black.lower() == "human" else "human")
    try:
        sides = _side(black), _side(white)
    except ArgumentError as error:
        arguments.parser.error(f"{error}, or human")
    game = record.game()
    if sys.stdout is None or (sys.stdin is None and None in sides):
        raise OthelloError("standard input or output is closed, so nobody can play")
    if hasattr(sys.stdin, "reconfigure"):
        sys.stdin.reconfigure(errors="replace")
    if sys.stdin and sys.stdin.isatty():
        # It gives `input` the arrow keys. Windows has no such module, and needs none.
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401
    try:
        call(lambda: play(game, *sides, colour=_shows_colour()))
    except Fault as fault:
        if isinstance(fault.error, OthelloError | BrokenPipeError):
            raise fault.error from None
        traceback = textwrap.indent(fault.traceback or "", "  ").rstrip()
        raise OthelloError(f"the game was stopped by an error:\n{traceback}") from None
    return 0


def _record(arguments: Namespace) -> Record:
    """Of several puzzles, the first is played unless another is chosen."""
    source, variant = arguments.moves, {"size": arguments.size, "goal": arguments.goal}
    if arguments.game and not source:
        arguments.parser.error("--game goes with --moves")
    if arguments.game:
        return numbered_game(games_of(source, is_one=True, **variant), arguments.game, source)
    found = list(itertools.islice(games_of(source, is_one=True, **variant), 2))
    if not found[1:]:
        return numbered_game(iter(found), 1, source)
    if not _is_puzzle(found[0]):
        raise OthelloError(f"{source} holds several games; choose one, as in --game 1")
    print("This is the first puzzle; --game 2 is the next", file=sys.stderr)
    return found[0]


def _is_puzzle(record: Record) -> bool:
    return "Scores" in record.tags and not record.history


def _side(name: str) -> PlayerLike | None:
    return None if name.lower() == "human" else resolve(name)


def _shows_colour() -> bool:
    is_capable = os.environ.get("TERM", "dumb") != "dumb" or "WT_SESSION" in os.environ
    is_unicode = sys.stdout.encoding.lower().startswith("utf")
    return sys.stdout.isatty() and is_capable and is_unicode and not os.environ.get("NO_COLOR")
