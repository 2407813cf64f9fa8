"""Judge every move of a game: who was ahead, and which moves were mistakes.

GAME is a transcript or a file of games; - is standard input. It prints a table.
With -o it writes annotated PGN, or a web page that needs no other file.

  othello review f5d6c3d3c4...
  othello review club.pgn --game 3 -o review.html
"""

import dataclasses
import itertools
import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from othello import OthelloError, records, square_name
from othello._support.files import refuse_to_replace_input, write_text
from othello._support.text import counted
from othello.cli._files import expanded
from othello.cli._options import whole
from othello.cli._sources import add_reading, typed_games
from othello.records._games import files_in_folders
from othello.review import Review, review

_WRITERS = {".html": Review.html, ".htm": Review.html, ".pgn": Review.pgn}


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("source", nargs="+", metavar="GAME")
    add("--game", type=whole(1, 10**9), metavar="N", help="which game, if the file has several")
    add("--size", type=int, choices=[4, 6, 8], help="for a transcript (default: 8)")
    add("--depth", type=whole(1), default=10, help="moves to look ahead (default: 10)")
    add("--exact-empties", type=whole(0), default=20, metavar="N", help="solve from (default: 20)")
    add("-o", "--output", type=Path, metavar="FILE", help="a .html or .pgn file to write")
    add("--json", action="store_true", help="print JSON instead of the table")
    add_reading(parser)


def run(arguments: Namespace) -> int:
    output = arguments.output
    if output is not None:
        _check_output(output, arguments)
    judged = review(_game(arguments), depth=arguments.depth, exact_empties=arguments.exact_empties)
    if output is not None:
        write_text(output, _WRITERS[output.suffix.lower()](judged))
        print(f"Wrote {output}", file=sys.stderr)
    if arguments.json:
        print(_json(judged))
    elif output is None:
        print(judged)
    return 0


def _check_output(output: Path, arguments: Namespace) -> None:
    if output.suffix.lower() not in _WRITERS:
        arguments.parser.error(f"-o takes a name that ends in .html or .pgn, not {output.name!r}")
    inputs = expanded(arguments.source)
    refuse_to_replace_input(output, [*inputs, *files_in_folders(inputs)])


def _game(arguments: Namespace) -> records.Record:
    games, name = typed_games(arguments.source, arguments), " ".join(arguments.source)
    found = list(itertools.islice(games, arguments.game or 2))
    if len(found) < (arguments.game or 1):
        raise OthelloError(f"{name} holds {counted(len(found), 'game')}")
    if arguments.game is None and len(found) > 1:
        raise OthelloError(f"{name} holds several games; choose one, as in --game 1")
    if not found[-1].history:
        raise OthelloError(f"{name} has no moves to review; for a position, use othello analyse")
    return found[-1]


def _json(judged: Review) -> str:
    verdicts = [
        {
            **dataclasses.asdict(verdict),
            "move": "pass" if verdict.move is None else square_name(verdict.move),
            "best": "pass" if verdict.best is None else square_name(verdict.best),
            "mistake": verdict.is_mistake,
        }
        for verdict in judged.verdicts
    ]
    return json.dumps({"leads": judged.leads, "verdicts": verdicts})
