"""Reads manual marks, penalties and appeals from CSV files. The results folder keeps them."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from othello import OthelloError
from othello._base.decoding import decode
from othello._support.csv_rows import DELIMITERS, CsvRow, rows
from othello._support.files import PathLike, read_at_most
from othello._support.notices import notify
from othello._support.spreadsheets import plain_number, unguarded
from othello.teaching._marking.marks import Manual, Mark
from othello.teaching._marking.names import is_name_of
from othello.teaching._marking.report import Adjustment, AssignmentReport
from othello.teaching._marking.roster import Roster

_LARGEST_MIB = 16
_NUMBER = re.compile(r"([-+]?\d+(?:[.,]\d\d?0*)?) ?(%?)")


@dataclass(frozen=True)
class AdjustmentCell:
    """This is one cell of a CSV. Its `column` is `change`, `score` or a manual mark's name."""

    name: str
    id: str
    column: str
    amount: float
    is_percent: bool
    reason: str

    @property
    def subject(self) -> tuple[str, ...]:
        """A later entry on this subject replaces this one. Changes with other reasons add up."""
        return self.id or self.name, self.column, self.reason if self.column == "change" else ""


class Adjustments:
    """Holds the entries of every CSV given for a results folder, by path, with the latest last."""

    def __init__(
        self, stored: dict[str, list[AdjustmentCell]], marks: Sequence[Mark], roster: Roster
    ) -> None:
        self.files, self._roster = stored, roster
        self._manual = {mark.heading: mark.points for mark in marks if isinstance(mark, Manual)}

    def read(self, given: PathLike | None) -> None:
        """Read the `given` file, and reread earlier ones. A deleted file's entries still count."""
        paths = [path for path in self.files if os.path.isfile(path)]
        if given is not None:
            self.files.pop(path := os.path.abspath(given), None)
            paths.append(path)
        for path in dict.fromkeys(paths):
            self.files[path] = list(self._entries_in(path))
        present = {entry.subject for path in paths for entry in self.files[path]}
        for path, entries in self.files.items():
            if kept := sorted({one.name for one in entries if one.subject not in present}):
                note = f"{path} has gone, but its adjustments for {', '.join(kept)} still count"
                notify(f"{note}. To change them, put a file of that name back.")

    def applied_to(self, report: AssignmentReport) -> AssignmentReport:
        own = {
            entry.subject: entry
            for entries in self.files.values()
            for entry in entries
            if (entry.id == report.id if entry.id else entry.name == report.name)
        }.values()
        marks = list(report.marks)
        for entry in own:
            for place, mark in enumerate(marks):
                if mark.manual and mark.name == entry.column:
                    marks[place] = replace(mark, score=entry.amount, summary=entry.reason)
        adjustments = [
            Adjustment(one.column == "score", one.amount, one.is_percent, one.reason)
            for one in own
            if one.column in ("change", "score")
        ]
        return replace(report, marks=tuple(marks), adjustments=tuple(adjustments))

    def _entries_in(self, path: str) -> Iterator[AdjustmentCell]:
        headings, lines = self._table_in(path)
        seen: dict[object, int] = {}
        for line in lines:
            try:
                for entry in self._entries_of(headings, line):
                    if seen.setdefault(entry.subject, line.line) != line.line:
                        raise OthelloError(
                            f"line {seen[entry.subject]} has this {entry.column} too"
                        )
                    yield entry
            except OthelloError as error:
                raise OthelloError(f"{path}, line {line.line}: {error}") from None

    def _table_in(self, path: str) -> tuple[list[str], list[CsvRow]]:
        text = decode(read_at_most(path, _LARGEST_MIB))
        for delimiter in DELIMITERS:
            lines = list(rows([text], delimiter, path))
            for place, line in enumerate(lines):
                headings = [cell.strip().casefold() for cell in line.cells]
                if len(headings) > 1 and {"name", "id"} & set(headings):
                    self._check_headings(headings, f"{path}, line {line.line}")
                    return headings, [one for one in lines[place + 1 :] if one.cells != line.cells]
        raise OthelloError(f"{path} needs a column name or id, and one for what is adjusted")

    def _check_headings(self, headings: list[str], place: str) -> None:
        known = ["name", "id", *self._manual, "change", "score", "reason"]
        for heading in filter(None, headings):
            if heading == "max_score":  # Its totals would override every later score.
                raise OthelloError(f"{place}: this is like marks.csv; keep only {', '.join(known)}")
            if heading not in map(str.casefold, known):
                raise OthelloError(
                    f"{place}: there is no column {heading!r}; they are {', '.join(known)}"
                )
            if headings.count(heading) > 1:
                raise OthelloError(f"{place}: two columns are called {heading!r}")

    def _entries_of(self, headings: list[str], line: CsvRow) -> Iterator[AdjustmentCell]:
        headed = {at for at, heading in enumerate(headings) if heading}
        nameless = [cell for at, cell in enumerate(line.cells) if at not in headed]
        if line.fault or any(map(str.strip, nameless)):
            raise OthelloError(
                line.fault or "it has a cell under no heading; put text with a comma in quotes"
            )
        cells = dict(zip(headings, (unguarded(cell).strip() for cell in line.cells), strict=False))
        most = {"change": None, "score": None, **self._manual}
        for column in (one for one in most if cells.get(one.casefold())):
            amount, is_percent = _amount_in(cells[column.casefold()], column, most[column])
            for name, id in self._people(cells.get("name", "").lstrip("'"), cells.get("id", "")):
                yield AdjustmentCell(name, id, column, amount, is_percent, cells.get("reason", ""))

    def _people(self, name: str, id: str) -> list[tuple[str, str]]:
        """Find one student, or the members of one group."""
        people, students = self._roster.people, self._roster.students
        if id:
            found = [[who] for who in people if who[1] == id]
            named = [who for who in people if is_name_of(name, *who)]
            if found and named and found[0][0] not in named:
                raise OthelloError(f"the id {id} is {found[0][0][0]}'s, but the name is {name!r}")
        else:
            found = [[who] for who, label in people.items() if label == name]
            found = found or [one.members for label, one in students.items() if label == name]
            found = found or [[who] for who in people if is_name_of(name, *who)]
        if len(found) != 1:
            cause = (
                "could be several students; give the id"
                if found
                else "is not in the class, or has no work"
            )
            raise OthelloError(f"{id or name!r} {cause}")
        return found[0]


def _amount_in(cell: str, column: str, most: float | None) -> tuple[float, bool]:
    found = _NUMBER.fullmatch(plain_number(cell).replace("\u2212", "-").replace("\u2013", "-"))
    if not found or (found[2] and column != "change"):
        raise OthelloError(
            f"{column} has {cell!r}, where a number with at most two decimals belongs"
        )
    amount = float(found[1].replace(",", "."))
    if (amount < 0 and column != "change") or (most is not None and amount > most):
        allowed = f"from 0 to {most:g}" if most else "0 or more"
        raise OthelloError(f"{column} has {amount:g}, but it must be {allowed}")
    return amount, bool(found[2])
