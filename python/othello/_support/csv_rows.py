"""Splits a table's text into rows, without letting a stray quote swallow the rows after it."""

import csv
import io
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from othello._base.errors import ParseError

DELIMITERS = ",;\t"
_LONGEST_LINE = 2**20
# Lines are read again after a stray quote, so without a limit the work could grow as their square.
_TALLEST_ROW = 500


class CsvRow(NamedTuple):
    """A row that starts on `line`. If it has a `fault`, it holds only the cells of that line."""

    line: int
    cells: list[str]
    fault: str | None = None

    def text(self, column: int | None) -> str:
        """Return the cell in `column`, or "" if the row has none."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def rows(
    pieces: Iterable[str], delimiter: str, file: str, *, strict: bool = False
) -> Iterator[CsvRow]:
    """Yield each row that is not blank. After a quote that never closes, the next line is a row.

    Errors name the `file`. `strict` is for a caller that stops at the first fault. A row may then
    have any number of lines, and text after a closing quote is always a fault.
    """
    source = _lines(pieces, file)
    again = deque[str]()
    number = 1
    taken: list[str] = []

    def lines() -> Iterator[str]:
        while (line := again.popleft() if again else next(source, None)) is not None:
            taken.append(line)
            if len(taken) > _TALLEST_ROW and not strict:
                raise csv.Error
            yield line

    reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True)
    while True:
        taken.clear()
        try:
            cells = next(reader, None)
            if cells is None:
                return
            is_closed = (len(taken) == 1 and not strict) or _are_quotes_paired(taken, delimiter)
        except csv.Error as error:
            if len(taken) == 1:
                raise ParseError(f"{file}: {error}", line=number) from None
            is_closed = False
        if not is_closed:
            again.extendleft(reversed(taken[1:]))
            reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True)
            cells = next(csv.reader(taken[:1], delimiter=delimiter, skipinitialspace=True))
            yield CsvRow(number, cells, f"the quote that opens on line {number} never closes")
        elif cells and any(map(str.strip, cells)):
            yield CsvRow(number, cells)
        number += len(taken) if is_closed else 1


def _are_quotes_paired(lines: list[str], delimiter: str) -> bool:
    """Whether each quote that closes a cell ends it, rather than opening one in a later row."""
    trimmed = [line.rstrip().replace(f'" {delimiter}', f'"{delimiter}') + "\n" for line in lines]
    try:
        list(csv.reader(trimmed, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def _lines(pieces: Iterable[str], file: str) -> Iterator[str]:
    last = ""
    for piece in pieces:
        *whole, last = io.StringIO(last + piece, newline="").readlines() or [""]
        yield from whole
        if len(last) > _LONGEST_LINE:
            raise ParseError(f"{file}: a line is over 1 MiB, the most that is read")
    yield last.rstrip("\x1a")
    yield "\n"  # An open quote in the last row takes this too, and so shows itself.
