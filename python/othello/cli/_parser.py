"""Parses a command line and runs its subcommand, which is the only one that is loaded."""

import argparse
import contextlib
import importlib
import logging
import signal
import sys
import threading
import warnings
from collections.abc import Iterator
from typing import NoReturn

from othello import KERNEL, ArgumentError, __version__
from othello._support.notices import NOTICES
from othello._support.text import printable


def run(words: list[str], commands: dict[str, str]) -> int:
    """Run a subcommand. Warnings print as plain lines, and a signal to end lets it clean up."""
    arguments = _parse(words, commands)

    def show_warning(message: Warning | str, *_place: object, **_more: object) -> None:
        print(f"othello {words[0]}: {printable(str(message))}", file=sys.stderr)

    with warnings.catch_warnings(), _signals_as_ctrl_c(), _notices_shown():
        warnings.filterwarnings("always", module="othello")
        warnings.showwarning = show_warning
        try:
            code: int = arguments.run(arguments)
        except ArgumentError as error:
            arguments.parser.error(str(error))
    return code


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def _parse(words: list[str], commands: dict[str, str]) -> argparse.Namespace:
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


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        print(printable(record.getMessage()), file=sys.stderr)


@contextlib.contextmanager
def _notices_shown() -> Iterator[None]:
    handler, level = _Notices(), NOTICES.level
    NOTICES.setLevel(logging.INFO)
    NOTICES.addHandler(handler)
    try:
        yield
    finally:
        NOTICES.removeHandler(handler)
        NOTICES.setLevel(level)


@contextlib.contextmanager
def _signals_as_ctrl_c() -> Iterator[None]:
    """Treat a signal to end like Ctrl-C, and then exit with the signal's usual code."""
    received: list[int] = []

    def interrupt(number: int, _frame: object) -> None:
        received.append(number)
        if len(received) == 1:  # A closing terminal may send it twice.
            raise KeyboardInterrupt

    caught = []
    if threading.current_thread() is threading.main_thread():
        for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
            if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
                caught.append(getattr(signal, name))
    for number in caught:
        signal.signal(number, interrupt)
    try:
        yield
    finally:
        for number in caught:
            signal.signal(number, signal.SIG_DFL)
        if received:
            sys.exit(128 + received[0])
