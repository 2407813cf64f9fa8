"""Score every move of a position, with the play that should follow it.

POSITION is a transcript, a board, or files or folders of games or boards, as
in othello solve. With no limit it solves up to 20 empty squares, and otherwise
looks 10 moves ahead.

  othello analyse f5d6c3
  othello analyse f5d6c3 --seconds 5 --threads 2
"""

import json
from argparse import ArgumentParser, Namespace

from othello import square_name
from othello._support.arguments import MOST_SEARCH_THREADS
from othello._support.progress import is_watched
from othello.cli._options import seconds, whole
from othello.cli._sources import add_position, positions_given, side_to_move, with_boards_escaped
from othello.search import Analysis, analyse

prepare = with_boards_escaped


def configure(parser: ArgumentParser) -> None:
    add_position(parser)
    add = parser.add_argument
    add("--depth", type=whole(1), help="how many moves to look ahead")
    add("--seconds", type=seconds, help="how long to think about each position")
    add("--threads", type=whole(1, MOST_SEARCH_THREADS), help="default: 1, or every core to solve")
    add("--json", action="store_true", help="print a line of JSON for each position")


def run(arguments: Namespace) -> int:
    for number, position in enumerate(positions_given(arguments), 1):
        analysis = analyse(
            position,
            depth=arguments.depth,
            seconds=arguments.seconds,
            threads=arguments.threads,
            progress=is_watched(),
        )
        print(_json(analysis) if arguments.json else f"{number}: {_table(analysis)}", flush=True)
    return 0


def _line(analysis: Analysis, move: tuple[int, int] | None) -> list[str]:
    """The names of `move` and of the moves that should follow it."""
    return [square_name(ply) for ply in (move, *analysis.lines[move])]


def _table(analysis: Analysis) -> str:
    side = side_to_move(analysis.position)
    if not analysis:
        return f"{side} {analysis.score:+}, the game is over"
    kind = "exact" if analysis.exact else f"estimated at depth {analysis.depth}"
    rows = [f"{side} to move, {kind} ({analysis.nodes:,} nodes)"]
    for move, label in analysis.labels().items():
        name, *following = _line(analysis, move)
        rows.append(f"  {name} {label:>6}  {' '.join(following)}".rstrip())
    return "\n".join(rows)


def _json(analysis: Analysis) -> str:
    moves = []
    for move, score in analysis.items():
        name, *following = _line(analysis, move)
        moves.append({"move": name, "score": score, "line": following})
    facts = {name: getattr(analysis, name) for name in ("score", "exact", "depth", "nodes")}
    return json.dumps({"position": analysis.position.obf(), **facts, "moves": moves})
