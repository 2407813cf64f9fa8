"""The layout of feedback in a terminal: sections, and expected beside actual."""

import itertools
import textwrap
from collections.abc import Sequence

from othello._support.text import clipped, printable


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


def titled(sections: list[tuple[str, str]]) -> str:
    return "\n\n".join(
        f"{title}:\n{textwrap.indent(body, '  ')}" for title, body in sections if body
    )


def hint_paragraph(hint: str) -> str:
    return textwrap.fill(f"Hint: {hint}", 80, break_on_hyphens=False)
