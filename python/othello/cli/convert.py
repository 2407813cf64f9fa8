"""Turn game records into another format.

It reads WTHOR, PGN, GGF, SGF, CSV, transcripts, Logistello, OBF and diagrams, also
in folders, .gz and .zip. It writes PGN, GGF, transcripts (.txt), OBF or CSV,
and on standard output PGN unless --to says otherwise.
Several inputs are joined in order. A folder is read without the output.

    othello convert WTH_2021.wtb games.pgn
    othello convert *.wtb -o games.csv.gz
    othello convert games.ggf --to transcripts
"""

import sys
from argparse import ArgumentParser, Namespace

from othello import OthelloError, records
from othello._support.files import is_among, refuse_to_replace_input
from othello._support.text import counted, printable
from othello.cli._files import binary_output, expanded
from othello.cli._sources import add_on_error, add_reading, games_in_files


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] INPUT [OUTPUT]\n       %(prog)s [options] INPUT... -o OUTPUT"
    add = parser.add_argument
    add("files", nargs="+", metavar="INPUT", help="a file or folder, or - for standard input")
    add("-o", "--output", help="the file to write, even over another (default: standard output)")
    add("--from", dest="source_format", metavar="FORMAT", help="as named above (default: detected)")
    add("--to", metavar="FORMAT", help="pgn, ggf, transcripts, obf or csv (default: by the ending)")
    add_on_error(parser)
    add_reading(parser)


def run(arguments: Namespace) -> int:
    inputs, output = _inputs_and_output(arguments)
    games = games_in_files(inputs, arguments, output=output, format=arguments.source_format)
    if output == "-":
        records.write(binary_output(), games, format=arguments.to or "pgn")
        return 0
    refuse_to_replace_input(output, expanded(inputs))
    # The output is not read with its folder, so replacing it would lose the games in it.
    is_in_folder = is_among(output, records.files_in_folders(expanded(inputs)))
    may_replace = bool(arguments.output) and not is_in_folder
    try:
        count = records.write(
            output, games, format=arguments.to, overwrite=None if may_replace else False
        )
    except FileExistsError:
        if may_replace:
            reason = "its comments, variations or games would be lost"
            raise OthelloError(f"{output} was kept: {reason}; give a new name") from None
        if is_in_folder:
            advice = "lies in a folder that is being read; give a new name"
        else:
            advice = "may be an input; put -o before it to replace it"
        arguments.parser.error(f"{output} holds something that would be lost, and {advice}")
    print(f"Wrote {counted(count, 'game')} to {printable(output)}", file=sys.stderr)
    return 0


def _inputs_and_output(arguments: Namespace) -> tuple[list[str], str]:
    files = arguments.files
    if arguments.output is not None or len(files) == 1:
        return files, arguments.output or "-"
    if len(files) > 2 or expanded(files[1:]) != files[1:]:
        arguments.parser.error("with several inputs, name the output: -o FILE, or -o -")
    return files[:1], files[1]
