"""Show what is played in a position, and how it scores, in a collection of games.

SOURCE is a file, folder or archive of games, or - for standard input. MOVES is
a transcript or a board; without it, the position is the start.

  othello explore wthor/ f5d6c3
  othello explore wthor/ f5d6 --player "Hideshi Tamenori" --since 2000
  othello explore games.pgn f5d6c3d3c4 --games > tiger.pgn
"""

import itertools
import json
from argparse import ArgumentParser, Namespace

from othello import OthelloError, othello, records, square_name
from othello._support.text import counted
from othello.cli._files import binary_output
from othello.cli._options import add_variant_options, whole
from othello.cli._sources import (
    add_on_error,
    add_reading,
    games_in_files,
    side_to_move,
    typed_games,
    with_boards_escaped,
)
from othello.explorer import Database, opening_name

prepare = with_boards_escaped


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("source", metavar="SOURCE")
    add("moves", nargs="*", metavar="MOVES")
    add("--player", metavar="NAME", help="only games in which this player has the move there")
    add("--since", type=whole(0, 9999), metavar="YEAR", help="only games from this year on")
    add_variant_options(add, ", for transcripts")
    add_on_error(parser)
    add_reading(parser)
    form = parser.add_mutually_exclusive_group().add_argument
    form("--games", action="store_true", help="write the games that reach it, as PGN")
    form("--json", action="store_true", help="write the table as JSON")


def run(arguments: Namespace) -> int:
    games = games_in_files([arguments.source], arguments, size=arguments.size, goal=arguments.goal)
    first = list(itertools.islice(games, 1))
    if first and first[0].start.goal == "fewest":  # The question is about the file's game.
        arguments.goal = "fewest"
    game, database = _asked(arguments), Database(itertools.chain(first, games))
    chosen = {"player": arguments.player, "since": arguments.since}
    reaching = database.games(game, **chosen)
    if arguments.games:
        records.write(binary_output(), reaching, format="pgn")
        return 0
    name, table = opening_name(game), database.moves(game, **chosen)
    if arguments.json:
        rows = [{**row._asdict(), "move": square_name(row.move)} for row in table]
        found = {"opening": name, "turn": game.turn, "games": len(reaching), "moves": rows}
        print(json.dumps(found, indent=2))
    else:
        reached = f"{len(reaching):,} of {counted(len(database), 'game')}."
        if not table:  # A table's own title names the side.
            reached += f" {side_to_move(game)} is to move."
        print(f"{name}: {reached}" if name else reached, table)
    return 0


def _asked(arguments: Namespace) -> othello:
    if not arguments.moves:
        return othello(size=arguments.size, goal=arguments.goal)
    found = list(typed_games(arguments.moves, arguments))
    if len(found) != 1:
        raise OthelloError(f"MOVES must be one game or board, but it holds {len(found)}")
    return found[0].game()
