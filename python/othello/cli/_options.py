"""Flags and argument types that several commands share. A number out of range exits with 2."""

import contextlib
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from othello import ArgumentError
from othello._support.arguments import positive_number, whole_number


def whole(least: int, most: int | None = None) -> Callable[[str], int]:
    def number(text: str) -> int:
        with _as_a_wrong_call("a whole number", text):
            whole_number(int(text), "it", least=least)
            return whole_number(int(text), "it", most=most)

    return number


def seconds(text: str) -> float:
    with _as_a_wrong_call("a number", text):
        return positive_number(float(text), "it")


@contextlib.contextmanager
def _as_a_wrong_call(wanted: str, text: str) -> Iterator[None]:
    try:
        yield
    except ArgumentError as error:
        raise ArgumentTypeError(str(error)) from None
    except ValueError:
        raise ArgumentTypeError(f"it must be {wanted}, not {text!r}") from None


def given(arguments: Namespace, names: Iterable[str]) -> dict[str, Any]:
    """The flags that were given. The others are left to the library, or to a resumed folder."""
    return {name: value for name in names if (value := getattr(arguments, name)) is not None}


DOWNLOAD_OPTIONS = ("layout", "gradebook", "column", "overwrite", "adjustments")


def add_variant_options(add: Callable[..., object], where: str = "") -> None:
    add("--size", type=int, metavar="N", help=f"4 to 16{where} (default: 8)")
    add("--goal", choices=["most", "fewest"], help="who wins, by their discs (default: most)")


def add_class_options(add: Callable[..., object]) -> None:
    add("--class", dest="folder", metavar="PATH", help="a folder, or a learning platform's zip")
    add_download_options(add)


def add_download_options(add: Callable[..., object]) -> None:
    add("--layout", metavar="NAME", help="canvas, moodle, plain and so on, if that is unclear")
    add("--gradebook", metavar="FILE", help="a CSV from Canvas or Moodle, to make an upload for")
    add("--column", metavar="NAME", help="its column for the marks, if that is unclear")
    add("--overwrite", action="store_true", help="also replace marks that somebody else entered")
    add("--adjustments", metavar="FILE", help="a CSV of manual marks, penalties and appeals")


def add_language_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("students' work").add_argument
    add("--languages", metavar="FILE", help="a TOML file that changes a language's commands")
    add("--allow-othello", action="store_true", help="let students' programs use this package")
    add_isolation_option(add)


def add_isolation_option(add: Callable[..., object]) -> None:
    risk = "without isolation, students' work can do whatever you can"
    add("--isolate", action=BooleanOptionalAction, help=risk)
