"""The arguments that are games or positions: typed out, or the names of files."""

import itertools
import os
import re
import sys
import warnings
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import IO, Any

from othello import BLACK, ArgumentError, OthelloError, Position, othello, records
from othello._support.files import is_among
from othello._support.text import counted
from othello.cli._files import expanded, open_input
from othello.cli._options import add_variant_options, given, whole
from othello.explorer import opening

_READING = ("encoding", "column", "turn")
_LIKE_A_FILE = re.compile(r"\w\.[a-z]{3}$")
_LIKE_A_FLAG = re.compile(r"-[-BWXO*./]{3}", re.IGNORECASE)
# Moves have digits, and a board has no other letters than those of its discs and its side.
_LIKE_A_NAME = re.compile(r"(?![-BWXO]{4})[^\W\d_]([^\W\d_]|[ '()-])+", re.IGNORECASE)


def add_reading(parser: ArgumentParser) -> None:
    parser.add_argument("--column", metavar="NAME", help="of a table, with the moves or the boards")
    parser.add_argument("--encoding", help="of files that are not Unicode (default: guessed)")
    sides = ["b", "w", "x", "o", "black", "white"]
    parser.add_argument("--turn", type=str.lower, choices=sides, help="who moves on a board")


def add_on_error(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--on-error",
        choices=["raise", "skip"],
        default="raise",
        help="stop at a broken game (the default), or report it and go on",
    )


def with_boards_escaped(words: list[str]) -> list[str]:
    """Put a space before each board that starts with `-`, so that it is not taken for a flag."""
    return [
        f" {word}" if _LIKE_A_FLAG.match(word) else word
        for word, following in zip(words, [*words[1:], ""], strict=True)
        if not (word == "--" and _LIKE_A_FLAG.match(following))
    ]


def files_named(words: list[str]) -> list[str | IO[Any]]:
    """What `records.read` takes for these names, where `-` is standard input."""
    return [open_input(path) if path == "-" else path for path in expanded(words)]


def _read(
    files: list[str | IO[Any]], arguments: Namespace, output: str = "-", **options: Any
) -> Iterator[records.Record]:
    """Read the games of `files`, but never those that the command is writing to `output`."""
    written = sys.stdout if output == "-" else output
    for file in files:
        # A shell's `<` and `>` hide the names, so only the files themselves can be compared.
        if is_among(written, [file]):
            name = file if isinstance(file, str) else "standard input"
            raise ArgumentError(f"{name} is both read and written; give the output a new name")
    return records.read(
        files, exclude=[written, sys.stdout], **options, **given(arguments, _READING)
    )


def games_in_files(
    words: list[str], arguments: Namespace, **options: Any
) -> Iterator[records.Record]:
    """The games in the files named. If all were skipped it raises, and so nothing is written."""
    has_game = has_skipped = False
    show = warnings.showwarning

    def note(message: Warning | str, *place: Any, **more: Any) -> None:
        nonlocal has_skipped
        if isinstance(message, records.SkippedGameWarning):
            has_skipped, message = True, f"skipped {message}"
        show(message, *place, **more)

    warnings.showwarning = note
    for game in _read(files_named(words), arguments, on_error=arguments.on_error, **options):
        has_game = True
        yield game
    if has_skipped and not has_game:
        raise OthelloError("every game was skipped, so nothing was written")


def typed_games(words: list[str], arguments: Namespace, **options: Any) -> Iterator[records.Record]:
    """Read the games in the files that `words` name, or else the game or board that they spell."""
    options |= {"size": arguments.size, "goal": arguments.goal}
    has_a_file = any(word == "-" or os.path.exists(word) for word in expanded(words))
    if has_a_file or all(map(_LIKE_A_FILE.search, words)):
        return _read(files_named(words), arguments, **options)
    return records.games_of(moves_named(" ".join(words)), **options, **given(arguments, _READING))


def moves_named(text: str) -> str:
    """The moves of the opening that `text` names. Any other text is returned as it is."""
    if os.path.exists(text):
        return text
    try:
        return opening(text).transcript()
    except OthelloError as error:
        if _LIKE_A_NAME.fullmatch(text):
            raise OthelloError(f"there is no such file, and {error}") from None
    return text


def numbered_game(games: Iterator[records.Record], number: int, name: str) -> records.Record:
    """Return the game with this `number`, from 1. `name` names the source in an error."""
    found = list(itertools.islice(games, number))
    if len(found) < number:
        raise OthelloError(f"{name} holds {counted(len(found), 'game')}")
    return found[-1]


def side_to_move(board: Position | othello) -> str:
    return "Black" if board.turn == BLACK else "White"


def add_position(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("position", nargs="+", metavar="POSITION")
    add("--game", type=whole(1, 10**9), metavar="N", help="only this one of a file's games")
    add("--ply", type=whole(0), metavar="N", help="of a game: after so many plies, not at its end")
    add_variant_options(add, ", for a transcript")
    add_reading(parser)


def positions_given(arguments: Namespace) -> Iterator[Position]:
    """Yield each board, and one position from each game. Raise if there is none."""
    is_empty, games = True, typed_games(arguments.position, arguments)
    if arguments.game:
        games = iter([numbered_game(games, arguments.game, " ".join(arguments.position))])
    for number, game in enumerate(games, arguments.game or 1):
        position, plies = game.position, len(game.history)
        if arguments.ply is not None:
            if arguments.ply > plies:
                raise OthelloError(f"game {number} ends at ply {plies}, before ply {arguments.ply}")
            position = game.positions()[arguments.ply]
        elif is_empty and plies and position.is_over:
            print("For a position before the game's end, add --ply N", file=sys.stderr)
        is_empty = False
        if arguments.turn and Position(turn=arguments.turn).turn != position.turn:
            raise OthelloError(f"position {number} says who is to move, and --turn disagrees")
        yield position
    if is_empty:
        raise OthelloError(f"{' '.join(arguments.position)} holds no position")
