"""Play in the terminal, against the engine or another person.

A side is human, or any player of othello tournament: random, greedy, level1 to
level10, FILE.py, or another program. At the prompt, type a square such as f5
(or its row and column, 5 6), or hint, undo or quit.

  othello play --level 3
  othello play --black level7 --white human
  othello play --white human
  othello play --white agent.py
  othello play --moves tiger
  othello play --book WTH_2021.wtb --player Doe
"""

import functools
import itertools
import random
import sys
import textwrap
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from othello import ArgumentError, OthelloError, records
from othello._guest.faults import Fault
from othello._hosting.calling import call
from othello._hosting.resolve import PlayerLike, opponent_from, resolve
from othello._support.arguments import drawn_seed
from othello.cli._keyboard import prepare_keyboard, shows_colour
from othello.cli._options import add_variant_options, whole
from othello.cli._sources import moves_named, numbered_game
from othello.explorer import Database
from othello.players import BookPlayer
from othello.records import Record, games_of
from othello.terminal import play

_USUAL_LEVEL, _DEFENDER = 3, 10


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--level",
        type=int,
        choices=range(1, 11),
        metavar="1-10",
        help="default: 3; in a puzzle, 10",
    )
    add("--black", metavar="SIDE", help="default: human, unless a puzzle is for White")
    add("--white", metavar="SIDE", help="default: the level, or human if Black is not")
    add_variant_options(add)
    add(
        "--moves",
        metavar="TRANSCRIPT",
        default="",
        help="moves, an opening or a file to go on from",
    )
    add("--game", type=whole(1, 10**9), metavar="N", help="which game or puzzle of that file")
    add("--book", metavar="FILE", help="games that the computer follows for as long as it can")
    add("--player", metavar="NAME", help="follow only this player's moves in the book")
    add("--seed", type=whole(0), metavar="N", help="repeats a game (default: random)")


def run(arguments: Namespace) -> int:
    black = arguments.black or "human"
    if arguments.level and (arguments.white or black != "human"):
        arguments.parser.error("--level sets White; with --black or --white, name it as level5")
    if arguments.player is not None and not arguments.book:
        arguments.parser.error("--player goes with --book")
    record = _record(arguments)
    opponent = f"level{arguments.level or (_DEFENDER if _is_puzzle(record) else _USUAL_LEVEL)}"
    is_whites_puzzle = _is_puzzle(record) and record.position.turn == "W"
    if is_whites_puzzle and not (arguments.black or arguments.white):
        black = opponent
    white = arguments.white or (opponent if black.lower() == "human" else "human")
    try:
        sides = _side(black), _side(white)
    except ArgumentError as error:
        arguments.parser.error(f"{error}, or human")
    game, players = record.game(), _prepared(sides, arguments)
    prepare_keyboard(is_needed=None in sides)
    try:
        call(lambda: play(game, *players, colour=shows_colour()))
    except Fault as fault:
        if isinstance(fault.error, OthelloError | BrokenPipeError):
            raise fault.error from None
        traceback = textwrap.indent(fault.traceback or "", "  ").rstrip()
        raise OthelloError(f"the game was stopped by an error:\n{traceback}") from None
    return 0


def _prepared(sides: Sequence[PlayerLike | None], arguments: Namespace) -> list[PlayerLike | None]:
    """Give the computer's sides the book and the seed."""
    if arguments.book:
        if not any(sides):
            arguments.parser.error("--book is for the computer, but both sides are human")
        games = records.read(arguments.book, size=arguments.size, goal=arguments.goal)
        book = functools.partial(BookPlayer, Database(games), player=arguments.player)
        sides = [side and book(then=opponent_from(side)) for side in sides]
    seed = drawn_seed() if arguments.seed is None else arguments.seed
    random.seed(seed)  # For a user's player that draws on `random`.
    return [side and opponent_from(side, seed + place) for place, side in enumerate(sides)]


def _record(arguments: Namespace) -> Record:
    """Return the game or puzzle that `--moves` names. Of several puzzles, default to the first."""
    source = moves_named(arguments.moves)
    variant = {"size": arguments.size, "goal": arguments.goal}
    if arguments.game and not source:
        arguments.parser.error("--game goes with --moves")
    if arguments.game:
        return numbered_game(games_of(source, is_one=True, **variant), arguments.game, source)
    found = list(itertools.islice(games_of(source, is_one=True, **variant), 2))
    if not found[1:]:
        return numbered_game(iter(found), 1, source)
    if not _is_puzzle(found[0]):
        raise OthelloError(f"{source} holds several games; choose one, as in --game 1")
    print("This is the first puzzle; --game 2 is the next", file=sys.stderr)
    return found[0]


def _is_puzzle(record: Record) -> bool:
    return "Scores" in record.tags


def _side(name: str) -> PlayerLike | None:
    return None if name.lower() == "human" else resolve(name)
