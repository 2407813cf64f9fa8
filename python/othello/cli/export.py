"""Write the grader's suite for another judge.

icpc is a problem package for Kattis or DOMjudge, with a statement, an input
validator and a solution. plain is pairs of NAME.in and NAME.out.
"""

import sys
from argparse import ArgumentParser, Namespace

from othello._support.text import printable
from othello.teaching import export


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", help="a new or empty folder")
    parser.add_argument(
        "--format", choices=["icpc", "plain"], default="icpc", help="(default: icpc)"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="(default: 0)")


def run(arguments: Namespace) -> int:
    folder = export(arguments.folder, format=arguments.format, seed=arguments.seed)
    print(f"Wrote {printable(str(folder))}", file=sys.stderr)
    return 0
