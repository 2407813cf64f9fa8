"""The argument parser. It loads only the subcommand that is called."""

import argparse
import importlib
from typing import NoReturn

from othello import KERNEL, __version__
from othello._support.text import printable


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def parse(words: list[str], commands: dict[str, str]) -> argparse.Namespace:
    """The arguments, with the subcommand's `run` function and its `parser` among them."""
    parser = _Parser(
        prog="othello",
        description="Othello from the command line. Each command has its own --help.",
        epilog="Exit codes: 0 success, 1 bad input or a failed check, 2 a wrong call.",
    )
    parser.add_argument(
        "--version", action="version", version=f"othello {__version__} ({KERNEL} kernel)"
    )
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in commands.items():
        subparser = subparsers.add_parser(
            name, help=summary, formatter_class=argparse.RawDescriptionHelpFormatter
        )
        if words[:1] == [name]:
            module = importlib.import_module(f"othello.cli.{name}")
            subparser.description = module.__doc__
            subparser.set_defaults(run=module.run, parser=subparser)
            module.configure(subparser)
            words = getattr(module, "prepare", list)(words)
    if not words:
        parser.exit(2, parser.format_help())
    return parser.parse_args(words)
