"""The POSITION argument of `solve` and `analyse`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from othello import OthelloError, Position, records
from othello.cli._sources import add_encoding, typed_or_files


def add_position(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("position", nargs="+", metavar="POSITION")
    add(
        "--turn", type=str.lower, choices=["b", "w", "x", "o", "black", "white"], help="for a board"
    )
    add("--size", type=int, choices=[4, 6, 8], help="for a transcript (default: 8)")
    add_encoding(parser)


def read_positions(arguments: Namespace) -> Iterator[Position]:
    """Each board, and the last position of each game. There must be at least one."""
    source, is_empty = typed_or_files(arguments.position), True
    for game in records.read(source, encoding=arguments.encoding, size=arguments.size):
        is_empty = False
        yield Position(game.position, arguments.turn or game.position.turn)
    if is_empty:
        raise OthelloError(f"{' '.join(arguments.position)} holds no position")
