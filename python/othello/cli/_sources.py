"""The arguments that are games or positions: typed out, or the names of files."""

import io
import os
import re
from argparse import ArgumentParser
from typing import IO, Any

from othello.cli._files import expanded, open_input

_FILE_NAME = re.compile(r"\w\.[a-z]{2,4}$|[/\\]\w*[^\W\dBWXOP]{2}", re.IGNORECASE)
_SQUARES = re.compile(r"[-BWXO*./\s]+", re.IGNORECASE)
_LIKE_A_FLAG = re.compile(r"-[-BWXO*./]{3}", re.IGNORECASE)


class _Typed(io.StringIO):
    name = "the argument"


def add_encoding(parser: ArgumentParser) -> None:
    parser.add_argument("--encoding", help="of files that are not Unicode (default: guessed)")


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


def typed_or_files(words: list[str]) -> list[str | IO[Any]]:
    """What `records.read` takes for words that name files, or else spell a game or a board."""
    return files_named(words) if any(map(_is_path, words)) else [_Typed(" ".join(words))]


def _is_path(word: str) -> bool:
    if word == "-" or os.path.isfile(word):
        return True
    if _SQUARES.fullmatch(word) or "\n" in word or "://" in word:
        return False
    return os.path.exists(word) or bool(_FILE_NAME.search(word.replace("*", "a")))
