"""The CSV that a teacher exports from Canvas or Moodle. Only one column is ever changed."""

import codecs
import contextlib
import itertools
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from othello import OthelloError
from othello._base.decoding import decode
from othello._support.files import PathLike, read_at_most
from othello._support.spreadsheets import plain_number

_LARGEST_MIB = 16
_ROWS_SEARCHED = 10
_CANVAS_HEADING = re.compile(r"(.+) \(\d+\)", re.DOTALL)
_PARTICIPANT = re.compile(r"[^\d@]*[^\W\d][ _]?(\d+)")


class Cell(NamedTuple):
    """`start` and `end` are its place in the file, quotes included."""

    text: str
    start: int
    end: int


class Row(NamedTuple):
    line: int
    cells: tuple[Cell, ...]

    def text(self, column: int | None) -> str:
        return self.cells[column].text if column is not None and column < len(self.cells) else ""

    @property
    def texts(self) -> list[str]:
        return [cell.text for cell in self.cells]


class Exported:
    """The file at `path`, whose marks go under `column`, or else under Canvas's for `title`."""

    def __init__(self, path: PathLike, column: str | None, title: str = "") -> None:
        self.path = os.fspath(path)
        content = read_at_most(path, _LARGEST_MIB)
        self._text = decode(content)
        self._byte_order_mark = "\ufeff" if content.startswith(codecs.BOM_UTF8) else ""
        self.platform, self._delimiter, header, rows = self._table()
        self._headings = header.texts
        is_canvas = self.platform == "canvas"
        self._id = self._find("ID") if is_canvas else self._find("Identifier") or 0
        self._column = self._column_for(column, title)
        self.heading = self._headings[self._column]
        self.students = [row for row in rows if self.id_in(row)]
        self._by_id, self._by_group = defaultdict(list), defaultdict(list)
        group = None if is_canvas else self._find("Group")
        for row in rows:
            if not (self.id_in(row) or row.text(self._id) == "" or row.texts == self._headings):
                raise self._error(row, f"{row.text(self._id)!r} is not a student's id")
        for row in self.students:
            if len(row.cells) <= self._column or any(row.texts[len(self._headings) :]):
                sizes = f"{len(row.cells)} cells, under {len(self._headings)} headings"
                raise self._error(row, f"the row has {sizes}")
            if not is_canvas and (held := row.text(self._column)) and _number_in(held) is None:
                raise self._error(row, f"{self.heading} has {held!r}, so it is no column of marks")
            self._by_id[self.id_in(row)].append(row)
            self._by_group[row.text(group).replace("_", " ")].append(row)
        self._maximum = self._maximum_in(rows)

    def _error(self, row: Row, cause: str) -> OthelloError:
        return OthelloError(f"{self.path}, line {row.line}: {cause}")

    def _table(self) -> tuple[str, str, Row, list[Row]]:
        """A spreadsheet may have saved it with another delimiter. Moodle's words are translated."""
        for delimiter in ",;\t":
            top = _first_rows(_rows(self._text, delimiter, self.path))
            for place, row in enumerate(top):
                headings, below = [text.casefold() for text in row.texts], top[place + 1 :]
                is_canvas = {"student", "id"} <= set(headings)
                has_participant = below and _PARTICIPANT.fullmatch(below[0].text(0))
                is_heading = sum(map(bool, headings)) > 2 and not _PARTICIPANT.fullmatch(
                    headings[0]
                )
                if is_canvas or "identifier" in headings or (is_heading and has_participant):
                    rows = list(_rows(self._text, delimiter, self.path))[place + 1 :]
                    return "canvas" if is_canvas else "moodle", delimiter, row, rows
        raise OthelloError(
            f"{self.path} is neither Canvas's export of grades, with Student and ID, nor Moodle's"
            " grading worksheet, with Identifier"
        )

    def _find(self, heading: str) -> int | None:
        folded = [one.casefold() for one in self._headings]
        return folded.index(heading.casefold()) if heading.casefold() in folded else None

    def _column_for(self, column: str | None, title: str) -> int:
        if self.platform == "canvas":  # Any other heading would make a new assignment.
            matches = enumerate(map(_CANVAS_HEADING.fullmatch, self._headings))
            names = {place: {found[0], found[1]} for place, found in matches if found}
            if column is None and len(names) == 1:
                return next(iter(names))
            wanted = title if column is None else column
        else:
            names = {place: {one} for place, one in enumerate(self._headings) if place != self._id}
            wanted = "Grade" if column is None else column
        found = [at for at in names if wanted.strip().casefold() in map(str.casefold, names[at])]
        if len(found) == 1:
            return found[0]
        if not names:
            raise OthelloError(
                f"{self.path} has no assignment; make one in Canvas, and export again"
            )
        cause = "does not show which column is for these marks"
        if column is not None:
            cause = f"has {'several columns' if found else 'no column'} for marks called {column!r}"
        choices = "; ".join(self._headings[place] for place in found or names)
        raise OthelloError(f"{self.path} {cause}; give --column one of: {choices}")

    def _maximum_in(self, rows: list[Row]) -> str:
        if self.platform == "moodle":  # In any language, it stands next to the grade.
            column = self._find("Maximum Grade") or self._column + 1
            return self.students[0].text(column) if self.students else ""
        others = (row.text(self._column) for row in rows if not self.id_in(row))
        return next((text for text in others if _number_in(text) is not None), "")

    @property
    def max_score(self) -> float | None:
        return _number_in(self._maximum)

    def id_in(self, row: Row) -> str:
        """It is empty in a row that is no student's."""
        text = row.text(self._id)
        if self.platform == "canvas":
            return text if text.isdigit() else ""
        return found[1] if (found := _PARTICIPANT.fullmatch(text)) else ""

    def names_in(self, row: Row) -> list[str]:
        """What a download may call the student: marking without names uses the identifier."""
        if self.platform == "canvas":
            return [row.text(self._find("Student"))]
        return [row.text(self._find("Full name") or 1), row.text(self._id)]

    def with_id(self, id: str) -> list[Row]:
        return self._by_id.get(id, [])

    def members_of(self, group: str) -> list[Row]:
        return self._by_group.get(group, []) if group else []

    def is_excused(self, row: Row) -> bool:
        return self.platform == "canvas" and row.text(self._column).upper() == "EX"

    def has_another(self, row: Row, score: float) -> bool:
        return _number_in(row.text(self._column)) not in (None, score)

    def filled(self, scores: Mapping[Row, float]) -> str:
        """The whole text, with these marks written as its own numbers are."""
        has_commas = self._delimiter == ";"
        if found := re.search(r"([.,])\d\d?$", self._maximum):
            has_commas = found[1] == ","
        parts, done = [self._byte_order_mark], 0
        for row, score in sorted(scores.items()):
            cell, number = row.cells[self._column], f"{score:.10g}"
            number = number.replace(".", ",") if has_commas else number
            is_quoted = self._delimiter in number or self._text.startswith('"', cell.start)
            parts += [self._text[done : cell.start], f'"{number}"' if is_quoted else number]
            done = cell.end
        return "".join([*parts, self._text[done:]])


def _number_in(text: str) -> float | None:
    text = plain_number(text)
    found = re.fullmatch(r"(-?\d+(?:[., ]\d{3})*)(?:[.,](\d\d?))?", text)
    return float(f"{re.sub('[., ]', '', found[1])}.{found[2] or 0}") if found else None


def _first_rows(rows: Iterator[Row]) -> list[Row]:
    """Up to any mistake, which may only show that the file has another delimiter."""
    first: list[Row] = []
    with contextlib.suppress(OthelloError):
        first.extend(itertools.islice(rows, _ROWS_SEARCHED))
    return first


def _rows(text: str, delimiter: str, path: str) -> Iterator[Row]:
    """Those that are not blank. The module `csv` does not tell where a cell is."""
    cell = re.compile(
        rf'(?: *"([^"]*(?:""[^"]*)*)" *|(?! *")([^{delimiter}\r\n]*))({delimiter}|\r\n?|\n|\Z)'
    )
    at, line = 0, 1
    while at < len(text):
        start, cells, end = at, [], delimiter
        while end == delimiter:
            if not (found := cell.match(text, at)):
                raise OthelloError(f"{path}, line {line}: a quote opens and does not close")
            content = found[2] if found[1] is None else found[1].replace('""', '"')
            cells.append(Cell(content.strip(" \t\xa0\x1a"), at, found.start(3)))
            at, end = found.end(), found[3]
        if any(one.text for one in cells):
            yield Row(line, tuple(cells))
        line += len(re.findall(r"\r\n?|\n", text[start:at]))
