"""Find the exact score of a position: the final disc difference for the side to move.

POSITION is a transcript, a board (such as rows with / between them, then perhaps
the side to move), or files or folders of games or boards. - is standard input.

  othello solve f5d6c3d3c4...
  othello solve ..../.WB./.BW./....
  othello solve problems.obf --all
"""

import sys
import time
from argparse import ArgumentParser, Namespace

from othello import Position, square_name
from othello._support.arguments import MOST_SEARCH_THREADS
from othello._support.progress import is_watched
from othello.cli._options import seconds, whole
from othello.cli._sources import add_position, positions_given, side_to_move, with_boards_escaped
from othello.search import TimeLimitError, analyse, solve

prepare = with_boards_escaped


def configure(parser: ArgumentParser) -> None:
    add_position(parser)
    add = parser.add_argument
    add("--all", action="store_true", help="score every legal move")
    add("--threads", type=whole(1, MOST_SEARCH_THREADS), help="default: one for each core")
    add("--seconds", type=seconds, help="give up on a position after this long")


def run(arguments: Namespace) -> int:
    code = 0
    for number, position in enumerate(positions_given(arguments), 1):
        side = side_to_move(position)
        try:
            print(f"{number}: {side} {_answer(position, arguments)}", flush=True)
        except TimeLimitError:
            limit = f"{arguments.seconds:g} s"
            print(
                f"othello solve: position {number}: the time limit of {limit} ran out",
                file=sys.stderr,
            )
            code = 1
    return code


def _answer(position: Position, arguments: Namespace) -> str:
    options = {"threads": arguments.threads, "seconds": arguments.seconds}
    progress, started = is_watched(), time.perf_counter()
    if arguments.all:
        analysis = analyse(position, depth=position.size**2, progress=progress, **options)
        if not analysis.exact:
            raise TimeLimitError
        return str(analysis)
    solution = solve(position, progress=progress, **options)
    line = [square_name(move) for move in solution.line]
    play = f"best move {line[0]}, line {' '.join(line)}" if line else "the game is over"
    effort = f"{solution.nodes:,} nodes, {time.perf_counter() - started:.2f} s"
    return f"{solution.score:+d}, {play} ({effort})"
