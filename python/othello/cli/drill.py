"""Practise puzzles: find the best move, and be told at once if it is right.

FILE holds positions, such as those that othello review --puzzles writes. A
puzzle that you miss comes back at the end.

  othello review season.pgn --player Doe --puzzles mine.pgn
  othello drill mine.pgn
"""

from argparse import ArgumentParser, Namespace

from othello.cli._keyboard import prepare_keyboard, shows_colour
from othello.cli._options import add_variant_options
from othello.cli._sources import add_reading, typed_games
from othello.review import Drill
from othello.terminal import practise


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("source", nargs="+", metavar="FILE")
    add_variant_options(parser.add_argument, ", for a transcript")
    add_reading(parser)


def run(arguments: Namespace) -> int:
    drill = Drill(typed_games(arguments.source, arguments))
    prepare_keyboard(is_needed=True)
    practise(drill, colour=shows_colour())
    return 0
