"""Write the lessons, as Jupyter notebooks.

They are for students to fill in. With --answers they are nbgrader sources,
with solutions, graded cells and points.
"""

import sys
from argparse import ArgumentParser, Namespace

from othello._support.text import printable
from othello.teaching import lessons


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", help="a new or empty folder")
    parser.add_argument("--answers", action="store_true", help="write the teacher's version")


def run(arguments: Namespace) -> int:
    for path in lessons(arguments.folder, answers=arguments.answers):
        print(f"Wrote {printable(str(path))}", file=sys.stderr)
    return 0
