"""Other people's text, made safe and short enough to show."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container


def printable(text: str, keep: str = "\n") -> str:
    """Escape the characters that a terminal would obey or hide, except for those in `keep`."""
    if text.isprintable():  # Nearly always, and far quicker.
        return text
    return "".join(
        char if char.isprintable() or char in keep else char.encode("unicode_escape").decode()
        for char in text
    )


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def quoted(text: str) -> str:
    return f'"{printable(clipped(text, 40))}"'


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: list[str], most: int) -> str:
    """Join the first `most` names with commas. Dots stand for the rest."""
    return ", ".join(names if len(names) <= most else [*names[:most], "..."])


def numbered(name: str, number: int) -> str:
    """Return the name for the `number`th thing called `name`, such as "name (2)"."""
    return name if number == 1 else f"{name} ({number})"


def unused_name(name: str, taken: "Container[str]") -> str:
    """Return `name`, with a number if that is needed to tell it from those that are `taken`."""
    number = 1
    while numbered(name, number) in taken:
        number += 1
    return numbered(name, number)


def encodable(name: str) -> str:
    """Spell out the bytes of a file's name that are no characters, which no text file can hold."""
    return os.fsencode(name).decode(errors="backslashreplace")


def aligned(rows: list[list[str]], *, names_first: bool = False) -> list[str]:
    """Lay out a table as right-aligned lines. `names_first` aligns the first column to the left."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for first, *others in rows:
        start = first.ljust(widths[0]) if names_first else first.rjust(widths[0])
        lines.append("  ".join([start, *map(str.rjust, others, widths[1:])]))
    return lines
