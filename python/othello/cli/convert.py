"""Turn game records into another format.

It reads WTHOR, PGN, GGF, transcripts and OBF, also inside .gz and .zip, and writes
PGN, GGF, transcripts (.txt), OBF or CSV. Several inputs are joined in order.

    othello convert WTH_2021.wtb games.pgn
    othello convert *.wtb -o games.csv.gz
    othello convert games.ggf --to transcripts
"""

import contextlib
import os
import sys
import warnings
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from othello import OthelloError, records
from othello.cli._files import binary_output, open_input
from othello.records._formats import READABLE, WRITABLE, canonical, format_of_file
from othello.records._sources import is_name_file


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] INPUT [OUTPUT]\n       %(prog)s [options] INPUT... -o OUTPUT"
    parser.add_argument(
        "files", nargs="+", metavar="INPUT", help="a file of games, or - for standard input"
    )
    parser.add_argument("-o", "--output", help="the file to write (default: standard output)")
    parser.add_argument(
        "--from",
        dest="source_format",
        type=canonical,
        choices=READABLE,
        help="the input's format (default: told from its content)",
    )
    parser.add_argument(
        "--to",
        type=canonical,
        choices=WRITABLE,
        help="the output's format (default: told from its ending; pgn on standard output)",
    )
    parser.add_argument(
        "--on-error",
        choices=["raise", "skip"],
        default="raise",
        help="stop at a broken game (the default), or report it and go on",
    )


def run(arguments: Namespace) -> int:
    inputs, output = _inputs_and_output(arguments)
    format = arguments.to or ("pgn" if output == "-" else format_of_file(output))
    if format not in WRITABLE:
        arguments.parser.error(
            f"{output} names no format that is written: end it in .pgn, .ggf, .txt, .obf or .csv, "
            "or give --to"
        )
    with warnings.catch_warnings():
        warnings.simplefilter("always", records.SkippedGameWarning)
        warnings.showwarning = _report_skipped
        games = _games(inputs, arguments)
        count = records.write(binary_output() if output == "-" else output, games, format=format)
    if output != "-":
        print(f"Wrote {count} game{'' if count == 1 else 's'} to {output}", file=sys.stderr)
    return 0


def _inputs_and_output(arguments: Namespace) -> tuple[list[str], str]:
    files = arguments.files
    if arguments.output is not None or len(files) == 1:
        return files, "-" if arguments.output is None else arguments.output
    if len(files) > 2:
        arguments.parser.error("with several inputs, name the output: -o FILE, or -o -")
    source, output = files
    # `convert *.pgn` in a folder of two files must not write the first over the second.
    is_alike = os.path.splitext(source)[1] == os.path.splitext(output)[1]
    if os.path.isfile(output) and (is_alike or _holds_other_games(output, source)):
        arguments.parser.error(
            f"{output} exists and may be an input; put -o before it to replace it"
        )
    return [source], output


def _holds_other_games(output: str, source: str) -> bool:
    """False if `output` has no games to lose, or only what an earlier run made of `source`."""
    if not os.path.isfile(source):
        return False
    with warnings.catch_warnings(), contextlib.suppress(OthelloError):
        warnings.simplefilter("ignore", records.SkippedGameWarning)
        old, new = (
            ((game.start, game.transcript()) for game in records.read(path, on_error="skip"))
            for path in (output, source)
        )
        return any(game != next(new, None) for game in old)
    return False


def _games(inputs: list[str], arguments: Namespace) -> Iterator[records.Record]:
    # `convert wthor/*` also names the files that hold only players and tournaments.
    for path in [path for path in inputs if not is_name_file(path)] or inputs:
        with open_input(path) as file:
            yield from records.read(
                file, format=arguments.source_format, on_error=arguments.on_error
            )


def _report_skipped(message: Warning | str, *_place: object, **_more: object) -> None:
    print(f"othello convert: skipped {message}", file=sys.stderr)
