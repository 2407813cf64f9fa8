"""What the flags of several commands share. A number out of range is a wrong call."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable


def whole(least: int, most: int | None = None) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not text.strip().isdecimal() or int(text) < least:
            raise ArgumentTypeError(f"must be a whole number of at least {least}, not {text!r}")
        if most is not None and int(text) > most:
            raise ArgumentTypeError(f"must be at most {most:,}, not {text!r}")
        return int(text)

    return whole_number


def seconds(text: str) -> float:
    if not float(text) > 0:
        raise ArgumentTypeError(f"must be above 0, not {text!r}")
    return float(text)


def add_language_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("programs that are recognised").add_argument
    add("--languages", metavar="FILE", help="a TOML file that changes a language's commands")
    add("--allow-othello", action="store_true", help="let students' programs use this package")
