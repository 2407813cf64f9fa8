"""The arguments that are games or positions: typed out, or the names of files."""

import io
import os
import re
import warnings
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import IO, Any

from othello import OthelloError, records
from othello.cli._files import expanded, open_input

_FILE_NAME = re.compile(r"\w\.[a-z]{2,4}$|[/\\]\w*[^\W\dBWXOP]{2}", re.IGNORECASE)
_SQUARES = re.compile(r"[-BWXO*./\s]+", re.IGNORECASE)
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


def typed_or_files(words: list[str]) -> list[str | IO[Any]]:
    """What `records.read` takes for words that name files, or else spell a game or a board."""
    return files_named(words) if any(map(_is_path, words)) else [_Typed(" ".join(words))]


def _is_path(word: str) -> bool:
    if word == "-" or os.path.isfile(word):
        return True
    if _SQUARES.fullmatch(word) or "\n" in word or "://" in word:
        return False
    return os.path.exists(word) or bool(_FILE_NAME.search(word.replace("*", "a")))
