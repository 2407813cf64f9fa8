"""Write an exercise for another platform.

icpc        a problem package, with a statement, a validator and a solution
plain       pairs of NAME.in and NAME.out
domjudge    a zip of that package, with an HTML statement and our time limit
gradescope  a zip that is a whole autograder
agent       a page for students, and starter agents in Python, C++ and Java
"""

import sys
from argparse import ArgumentParser, Namespace

from othello._support.arguments import FULL_SCORE, VISIBILITIES
from othello._support.text import printable
from othello.teaching import export


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", metavar="PATH", help="a new or empty folder, or a new zip")
    add("--format", default="icpc", help="one of those above (default: icpc)")
    add("--seed", type=int, metavar="N", help="chooses the tests (default: a secret one)")

    add = parser.add_argument_group("for Gradescope").add_argument
    add("--wheel", metavar="FILE", help="a manylinux wheel to bundle (default: this installation)")
    add("--visibility", choices=VISIBILITIES, default="visible", help="(default: visible)")
    points_help = f"the full score (default: {FULL_SCORE})"
    add("--points", type=float, default=FULL_SCORE, metavar="N", help=points_help)


def run(arguments: Namespace) -> int:
    names = ("format", "seed", "wheel", "visibility", "points")
    path = export(arguments.folder, **{name: getattr(arguments, name) for name in names})
    print(f"Wrote {printable(str(path))}", file=sys.stderr)
    return 0
