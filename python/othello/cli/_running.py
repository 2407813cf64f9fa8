"""Runs a subcommand so that its warnings are plain lines, and any signal lets it clean up."""

import contextlib
import signal
import sys
import threading
import warnings
from collections.abc import Iterator

from othello._support.arguments import ArgumentError
from othello._support.text import printable
from othello.cli._parser import parse


def run(words: list[str], commands: dict[str, str]) -> int:
    arguments = parse(words, commands)

    def show_warning(message: Warning | str, *_place: object, **_more: object) -> None:
        print(f"othello {words[0]}: {printable(str(message))}", file=sys.stderr)

    with warnings.catch_warnings(), _signals_as_ctrl_c():
        warnings.filterwarnings("always", module="othello")
        warnings.showwarning = show_warning
        try:
            code: int = arguments.run(arguments)
        except ArgumentError as error:
            arguments.parser.error(str(error))
    return code


@contextlib.contextmanager
def _signals_as_ctrl_c() -> Iterator[None]:
    """Being told to end unwinds as Ctrl-C does, and then exits with the signal's usual code."""
    received: list[int] = []

    def interrupt(number: int, _frame: object) -> None:
        received.append(number)
        if len(received) == 1:  # A closing terminal may send it twice.
            raise KeyboardInterrupt

    numbers = [
        getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
    ]
    is_main = threading.current_thread() is threading.main_thread()
    caught = [
        number for number in numbers if is_main and signal.getsignal(number) == signal.SIG_DFL
    ]
    for number in caught:
        signal.signal(number, interrupt)
    try:
        yield
    finally:
        for number in caught:
            signal.signal(number, signal.SIG_DFL)
        if received:
            sys.exit(128 + received[0])
