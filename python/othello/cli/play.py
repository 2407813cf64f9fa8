"""Play in the terminal, against the engine or another person.

A side is human, or any player of othello tournament: random, greedy, level1 to
level10, FILE.py, or another program. At the prompt, type a square such as f5
(or its row and column, 5 6), or hint, undo or quit.

  othello play --level 3
  othello play --black level7 --white human
  othello play --white human
  othello play --white agent.py
"""

import os
import sys
import textwrap
from argparse import ArgumentParser, Namespace

from othello import OthelloError
from othello._hosting.calling import Fault, call
from othello._hosting.resolve import PlayerLike, resolve
from othello._support.arguments import ArgumentError
from othello.records._games import game_of
from othello.terminal import play

_DEFAULT_OPPONENT = "level3"


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--level", type=int, choices=range(1, 11), metavar="1-10", help="default: 3")
    add("--black", metavar="SIDE", default="human", help="default: human")
    add("--white", metavar="SIDE", help="default: the level, or human if Black is not")
    add("--size", type=int, choices=[4, 6, 8], default=8, help="default: 8")
    add("--moves", metavar="TRANSCRIPT", default="", help="go on from these moves, or from a file")


def run(arguments: Namespace) -> int:
    opponent = f"level{arguments.level}" if arguments.level else _DEFAULT_OPPONENT
    if arguments.level and (arguments.white or arguments.black != "human"):
        arguments.parser.error("--level sets White; with --black or --white, name it as level5")
    white = arguments.white or (opponent if arguments.black.lower() == "human" else "human")
    try:
        sides = _side(arguments.black), _side(white)
    except ArgumentError as error:
        arguments.parser.error(f"{error}, or human")
    game = game_of(arguments.moves, size=arguments.size).game()
    if sys.stdout is None or (sys.stdin is None and None in sides):
        raise OthelloError("standard input or output is closed, so nobody can play")
    if hasattr(sys.stdin, "reconfigure"):
        sys.stdin.reconfigure(errors="replace")
    try:
        call(lambda: play(game, *sides, colour=_shows_colour()))
    except Fault as fault:
        if isinstance(fault.error, OthelloError | BrokenPipeError):
            raise fault.error from None
        traceback = textwrap.indent(fault.traceback or "", "  ").rstrip()
        raise OthelloError(f"the game was stopped by an error:\n{traceback}") from None
    return 0


def _side(name: str) -> PlayerLike | None:
    return None if name.lower() == "human" else resolve(name)


def _shows_colour() -> bool:
    is_capable = os.environ.get("TERM", "dumb") != "dumb" or "WT_SESSION" in os.environ
    is_unicode = sys.stdout.encoding.lower().startswith("utf")
    return sys.stdout.isatty() and is_capable and is_unicode and not os.environ.get("NO_COLOR")
