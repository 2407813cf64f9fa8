"""Be an engine for a GUI or a match runner, on standard input and output.

With neither --level nor --seconds it plays as well as it can: in GTP for a
second a move or by the clock, and in NBoard to the depth that it is told.

  othello engine --protocol gtp --level 7
  othello engine --protocol nboard
"""

import sys
from argparse import ArgumentParser, Namespace

from othello._support.arguments import MOST_SEARCH_THREADS
from othello.cli._options import seconds, whole
from othello.engine import serve_gtp, serve_nboard

_PROTOCOLS = {"gtp": serve_gtp, "nboard": serve_nboard}


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--protocol", choices=_PROTOCOLS, required=True)
    strength = parser.add_mutually_exclusive_group().add_argument
    strength("--level", type=int, choices=range(1, 11), metavar="1-10")
    strength("--seconds", type=seconds, help="think this long about each move")
    add("--threads", type=whole(1, MOST_SEARCH_THREADS), default=1, help="default: 1")
    add("--seed", type=whole(0), help="vary among moves of nearly equal score")


def run(arguments: Namespace) -> int:
    # Not sys.stdin, and never closed: a thread that is still reading would block either at exit.
    commands = open(0, encoding="utf-8", errors="replace", closefd=False)  # noqa: SIM115
    _PROTOCOLS[arguments.protocol](
        commands,
        sys.stdout,
        level=arguments.level,
        seconds=arguments.seconds,
        threads=arguments.threads,
        seed=arguments.seed,
    )
    return 0
