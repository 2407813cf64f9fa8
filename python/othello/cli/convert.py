"""Turn game records into another format.

It reads WTHOR, PGN, GGF, SGF, CSV, transcripts, Logistello, OBF and diagrams, also
in folders, .gz and .zip. It writes PGN, GGF, transcripts (.txt), OBF or CSV.
Several inputs are joined in order.

    othello convert WTH_2021.wtb games.pgn
    othello convert *.wtb -o games.csv.gz
    othello convert games.ggf --to transcripts
"""

import sys
import warnings
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

from othello import OthelloError, records
from othello._support.text import printable
from othello.cli._files import binary_output, expanded
from othello.cli._sources import add_encoding, files_named

_WRITTEN = ["pgn", "ggf", "transcripts", "obf", "csv"]
_READ = ["wthor", *_WRITTEN, "sgf", "logistello"]
_OTHER_NAMES = {"wtb": "wthor", "txt": "transcripts", "transcript": "transcripts"}


def _format(name: str) -> str:
    word = name.lower().lstrip(".")
    return _OTHER_NAMES.get(word, word)


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] INPUT [OUTPUT]\n       %(prog)s [options] INPUT... -o OUTPUT"
    add = parser.add_argument
    add(
        "files",
        nargs="+",
        metavar="INPUT",
        help="a file or folder of games, or - for standard input",
    )
    add("-o", "--output", help="the file to write, even over another (default: standard output)")
    add(
        "--from",
        dest="source_format",
        type=_format,
        choices=_READ,
        help="the input's format (default: told from its content)",
    )
    add(
        "--to",
        type=_format,
        choices=_WRITTEN,
        help="the output's format (default: told from its ending; pgn on standard output)",
    )
    add(
        "--on-error",
        choices=["raise", "skip"],
        default="raise",
        help="stop at a broken game (the default), or report it and go on",
    )
    add_encoding(parser)


def run(arguments: Namespace) -> int:
    inputs, output = _inputs_and_output(arguments)
    games = _games(inputs, arguments)
    if output == "-":
        records.write(binary_output(), games, format=arguments.to or "pgn")
        return 0
    try:
        count = records.write(output, games, format=arguments.to, overwrite=bool(arguments.output))
    except FileExistsError:
        arguments.parser.error(
            f"{output} holds something that would be lost, and may be an input;"
            " put -o before it to replace it"
        )
    noun = "game" if count == 1 else "games"
    print(f"Wrote {count} {noun} to {printable(output)}", file=sys.stderr)
    return 0


def _inputs_and_output(arguments: Namespace) -> tuple[list[str], str]:
    files = arguments.files
    if arguments.output is not None or len(files) == 1:
        return files, arguments.output or "-"
    if len(files) > 2 or expanded(files[1:]) != files[1:]:
        arguments.parser.error("with several inputs, name the output: -o FILE, or -o -")
    return files[:1], files[1]


def _games(inputs: list[str], arguments: Namespace) -> Iterator[records.Record]:
    """The games. If all were skipped it raises, and so nothing is written."""
    has_game = has_skipped = False
    show = warnings.showwarning

    def note(message: Warning | str, *place: Any, **more: Any) -> None:
        nonlocal has_skipped
        if isinstance(message, records.SkippedGameWarning):
            has_skipped, message = True, f"skipped {message}"
        show(message, *place, **more)

    warnings.showwarning = note
    options = {"on_error": arguments.on_error, "encoding": arguments.encoding}
    for game in records.read(files_named(inputs), format=arguments.source_format, **options):
        has_game = True
        yield game
    if has_skipped and not has_game:
        raise OthelloError("every game was skipped, so nothing was written")
