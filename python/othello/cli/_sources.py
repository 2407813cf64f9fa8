"""The arguments that are games or positions: typed out, or the names of files."""

import io
import re
import warnings
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import IO, Any

from othello import OthelloError, Position, records
from othello.cli._files import expanded, open_input
from othello.records._games import games_of, is_path

_LIKE_A_FLAG = re.compile(r"-[-BWXO*./]{3}", re.IGNORECASE)


class _Typed(io.StringIO):
    name = "the argument"


def add_encoding(parser: ArgumentParser) -> None:
    parser.add_argument("--encoding", help="of files that are not Unicode (default: guessed)")


def add_on_error(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--on-error",
        choices=["raise", "skip"],
        default="raise",
        help="stop at a broken game (the default), or report it and go on",
    )


def with_boards_escaped(words: list[str]) -> list[str]:
    """The command line with a space before each board that starts with `-`, as flags do."""
    return [
        f" {word}" if _LIKE_A_FLAG.match(word) else word
        for word, following in zip(words, [*words[1:], ""], strict=True)
        if not (word == "--" and _LIKE_A_FLAG.match(following))
    ]


def files_named(words: list[str]) -> list[str | IO[Any]]:
    """What `records.read` takes for these names, where `-` is standard input."""
    return [open_input(path) if path == "-" else path for path in expanded(words)]


def games_in(words: list[str], arguments: Namespace, **options: Any) -> Iterator[records.Record]:
    """The games in the files named. If all were skipped it raises, and so nothing is written."""
    has_game = has_skipped = False
    show = warnings.showwarning

    def note(message: Warning | str, *place: Any, **more: Any) -> None:
        nonlocal has_skipped
        if isinstance(message, records.SkippedGameWarning):
            has_skipped, message = True, f"skipped {message}"
        show(message, *place, **more)

    warnings.showwarning = note
    options |= {"on_error": arguments.on_error, "encoding": arguments.encoding}
    for game in records.read(files_named(words), **options):
        has_game = True
        yield game
    if has_skipped and not has_game:
        raise OthelloError("every game was skipped, so nothing was written")


def typed_games(words: list[str], arguments: Namespace) -> Iterator[records.Record]:
    """The games of words that name files, or else spell a game or a board."""
    are_files = any(word == "-" or is_path(word) for word in words)
    source = files_named(words) if are_files else _Typed(" ".join(words))
    return games_of(source, encoding=arguments.encoding, size=arguments.size)


def add_position(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("position", nargs="+", metavar="POSITION")
    sides = ["b", "w", "x", "o", "black", "white"]
    add("--turn", type=str.lower, choices=sides, help="for a board")
    add("--size", type=int, choices=[4, 6, 8], help="for a transcript (default: 8)")
    add_encoding(parser)


def read_positions(arguments: Namespace) -> Iterator[Position]:
    """Each board, and the last position of each game. There must be at least one."""
    is_empty = True
    for game in typed_games(arguments.position, arguments):
        is_empty = False
        yield Position(game.position, arguments.turn or game.position.turn)
    if is_empty:
        raise OthelloError(f"{' '.join(arguments.position)} holds no position")
