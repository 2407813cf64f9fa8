"""Reads the gradebook CSV from Canvas or Moodle, and makes the table of marks to upload."""

import contextlib
import itertools
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from othello import OthelloError
from othello._base.decoding import decode
from othello._support.csv_rows import DELIMITERS, CsvRow, rows
from othello._support.files import PathLike, read_at_most
from othello._support.names import plain_words
from othello._support.spreadsheets import guarded, plain_number, table_text
from othello.teaching._marking.names import squashed

_LARGEST_MIB = 16
_ROWS_SEARCHED = 10
_CANVAS_HEADING = re.compile(r"(.+) \(\d+\)", re.DOTALL)
_CANVAS_NAMES = ("Student", "LastName", "FirstName")
_CANVAS_IDS = ("ID", "SIS User ID", "SIS Login ID", "Integration ID", "Root Account", "Section")
_PARTICIPANT = re.compile(r"[^\d@]*[^\W\d][ _]?(\d+)")


class GradebookRow(NamedTuple):
    """Holds a student's row. `mark` is their cell's text. Only Moodle has `group` and `status`."""

    name: str
    id: str
    mark: str
    group: str
    status: str
    cells: tuple[str, ...]

    @property
    def is_draft(self) -> bool:
        return self.status.casefold().startswith("draft")

    @property
    def is_late(self) -> bool:
        return "late" in plain_words(self.status)

    @property
    def is_excused(self) -> bool:
        return self.mark.upper() == "EX"

    def holds(self, score: float | None) -> bool:
        return score is not None and _number_in(self.mark) == score


class Gradebook:
    """Reads a gradebook. Marks go in `column`, or else Moodle's Grade or Canvas's for `title`."""

    def __init__(self, path: PathLike, column: str | None, title: str = "") -> None:
        self.path, self.modified = os.fspath(path), os.stat(path).st_mtime_ns
        text = decode(read_at_most(path, _LARGEST_MIB))
        self.platform, self._delimiter, self._headings, lines = self._table(text)
        self._id = self._find("ID" if self.platform == "canvas" else "Identifier") or 0
        self._column = self._column_for(column, title)
        self.heading = self._headings[self._column]
        lines = [line for line in lines if line.cells != self._headings]
        self.students = [self._row(line) for line in lines if line.text(self._id)]
        self._by_id, self._by_group = defaultdict(list), defaultdict(list)
        for row in self.students:
            self._by_id[row.id].append(row)
            self._by_group[squashed(row.group)].append(row)
        self._maximum = self._maximum_in(lines)

    def _row(self, line: CsvRow) -> GradebookRow:
        is_canvas = self.platform == "canvas"
        written, mark = line.text(self._id), line.text(self._column)
        found = re.fullmatch(r"(\d+)", written) if is_canvas else _PARTICIPANT.fullmatch(written)
        place = f"{self.path}, line {line.line}"
        if not found:
            raise OthelloError(f"{place}: {written!r} is not a student's id")
        if len(line.cells) <= self._column or any(line.cells[len(self._headings) :]):
            sizes = f"{len(line.cells)} cells, under {len(self._headings)} headings"
            raise OthelloError(f"{place}: the row has {sizes}")
        if not is_canvas and mark and _number_in(mark) is None:
            raise OthelloError(f"{place}: {self.heading} has {mark!r}, so it is no column of marks")
        name = ", ".join(map(line.text, self._names))
        group = "" if is_canvas else line.text(self._find("Group"))
        status = "" if is_canvas else line.text(self._find("Status"))
        return GradebookRow(name, found[1], mark, group, status, tuple(line.cells))

    @property
    def _names(self) -> list[int]:
        if self.platform == "moodle":
            return [self._find("Full name") or 1]
        return [at for at in map(self._find, _CANVAS_NAMES) if at is not None]

    def _table(self, text: str) -> tuple[str, str, list[str], list[CsvRow]]:
        """Find the platform, delimiter, headings and rows. Moodle's headings may be translated."""
        for delimiter in DELIMITERS:
            top: list[CsvRow] = []
            with contextlib.suppress(OthelloError):  # The delimiter may just be the wrong one.
                top.extend(itertools.islice(self._lines(text, delimiter), _ROWS_SEARCHED))
            for place, line in enumerate(top):
                headings = [cell.casefold() for cell in line.cells]
                below = top[place + 1 :]
                is_canvas = "id" in headings and {"student", "lastname"} & set(headings)
                has_participant = below and _PARTICIPANT.fullmatch(below[0].text(0))
                is_participant = _PARTICIPANT.fullmatch(headings[0])
                is_heading = sum(map(bool, headings)) > 2 and not is_participant
                if is_canvas or "identifier" in headings or (is_heading and has_participant):
                    lines = list(self._lines(text, delimiter))[place + 1 :]
                    return "canvas" if is_canvas else "moodle", delimiter, line.cells, lines
        raise OthelloError(
            f"{self.path} is neither Canvas's export of grades, with Student and ID, nor Moodle's"
            " grading worksheet, with Identifier"
        )

    def _lines(self, text: str, delimiter: str) -> Iterator[CsvRow]:
        """Yield the rows that are not blank, without the spaces around their cells."""
        for row in rows([text], delimiter, self.path, strict=True):
            if row.fault:
                raise OthelloError(
                    f"{self.path}, line {row.line}: a quote opens and does not close"
                )
            yield row._replace(cells=[cell.strip(" \t\xa0\x1a") for cell in row.cells])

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

    def _maximum_in(self, lines: list[CsvRow]) -> str:
        if self.platform == "moodle":  # In any language, it stands next to the grade.
            column = self._find("Maximum Grade") or self._column + 1
            return next((line.text(column) for line in lines if line.text(self._id)), "")
        others = (line.text(self._column) for line in lines if not line.text(self._id))
        return next((text for text in others if _number_in(text) is not None), "")

    @property
    def max_score(self) -> float | None:
        return _number_in(self._maximum)

    def rows_of(self, name: str, id: str) -> list[GradebookRow]:
        """Find a student's or group's rows. In Moodle a group's id may equal a stranger's."""
        if squashed(name) and (members := self._by_group.get(squashed(name))):
            return members
        found = self._by_id.get(id, [])
        if self.platform == "canvas":
            return found
        # In anonymous marking, Moodle names the work after the row's identifier.
        words = {word for word in plain_words(name) if not word.isdigit()}
        return [
            row for row in found if words & set(plain_words(f"{row.name} {row.cells[self._id]}"))
        ]

    def upload(self, scores: Mapping[GradebookRow, float]) -> str:
        """Make a table of only these marks, since any other cell could overwrite a newer value."""
        has_commas = self._delimiter == ";"
        if found := re.search(r"([.,])\d\d?$", self._maximum):
            has_commas = found[1] == ","
        columns = self._columns_to_upload()
        table = [[self._headings[at] for at in columns]]
        for row, score in scores.items():
            cells = dict(enumerate(row.cells))
            cells |= {at: guarded(cells.get(at, "")) for at in self._names}
            cells[self._column] = f"{score:.10g}".replace(".", "," if has_commas else ".")
            table.append([cells.get(at, "") for at in columns])
        return table_text(table, self._delimiter)

    def _columns_to_upload(self) -> list[int]:
        others = list(map(self._find, _CANVAS_IDS))
        if self.platform == "moodle":
            # Moodle needs "Last modified (grade)": in any language, the last heading with brackets.
            dated = [at for at, one in enumerate(self._headings) if re.search(r"[(\uff08]", one)]
            others = [max(dated, default=None)]
        return sorted(
            {at for at in [self._id, *self._names, *others, self._column] if at is not None}
        )


def _number_in(text: str) -> float | None:
    found = re.fullmatch(r"(-?\d+(?:[., ]\d{3})*)(?:[.,](\d\d?))?", plain_number(text))
    return float(f"{re.sub('[., ]', '', found[1])}.{found[2] or 0}") if found else None
