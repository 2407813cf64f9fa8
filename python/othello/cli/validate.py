"""Check that inputs keep the strict layout and the promises of UVa 220.

Each line that does not is named. `othello judge` forgives loose layout; students'
programs often do not, so check whatever you give to them.
"""

import sys
from argparse import ArgumentParser, Namespace

from othello import OthelloError
from othello._support.text import printable
from othello.cli._files import expanded, open_input, show
from othello.teaching import validate


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", default=["-"], metavar="FILE", help="inputs (default: standard input)"
    )


def run(arguments: Namespace) -> int:
    files = expanded(arguments.files)
    outcomes = [_validate_file(path, named=len(files) > 1) for path in files]
    return 0 if all(outcomes) else 1


def _validate_file(path: str, *, named: bool) -> bool:
    try:
        with open_input(path) as source:
            if source.isatty():
                print("Reading the input from the keyboard. Ctrl-C stops.", file=sys.stderr)
            result = validate(source)
    except (OSError, OthelloError) as error:
        reason = getattr(error, "strerror", None) or error
        print(f"othello validate: {printable(path)}: {reason}", file=sys.stderr)
        return False
    for line in str(result).split("\n"):
        show(f"{printable(path)}: {line}" if named else line)
    return result.valid
