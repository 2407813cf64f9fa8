"""Other people's text, made safe and short enough to show."""

import itertools
from collections.abc import Sequence

from othello._printable import printable


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def quoted(text: str) -> str:
    return f'"{printable(clipped(text, 40))}"'


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def side_by_side(expected: Sequence[str], actual: Sequence[str]) -> list[str]:
    """Two headed columns, with `!` between lines that differ. Long lines wrap."""
    width = min(36, max([len("expected"), *map(len, expected)]))
    table = [f"{'expected':{width}}   actual"]
    for left, right in itertools.zip_longest(expected, actual, fillvalue=""):
        for at in range(0, max(len(left), len(right), 1), 36):
            parts = left[at : at + 36], right[at : at + 36]
            mark = " " if parts[0] == parts[1] else "!"
            table.append(f"{parts[0]:{width}} {mark} {parts[1]}".rstrip())
    return table


def visible_lines(text: str, first: int, most: int) -> list[str]:
    """Some lines of an output, with a dot for each space and a pilcrow for each blank line."""
    lines = text.removesuffix("\n").split("\n", first + most)[first:] if text else []
    shown = [printable(clipped(line, 216)).replace(" ", "·") or "¶" for line in lines[:most]]
    return [*shown, "..."] if len(lines) > most else shown
