"""Marks and feedback, in the forms that Canvas and Moodle take back."""

import logging
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from othello import OthelloError
from othello._results.folder import FEEDBACK, UPLOAD, write_table
from othello._support.files import replacing
from othello._support.text import counted
from othello.teaching._marking.exported import Exported, Row
from othello.teaching._marking.report import AssignmentReport
from othello.teaching._marking.submission import Submission

_MOST_NAMED = 50
_logger = logging.getLogger("othello.download")


@dataclass(frozen=True)
class Upload:
    """The `exported` gradebook, and the download whose marks go into it."""

    exported: Exported
    submissions: Sequence[Submission]

    def check(self, max_score: float) -> None:
        """Say what is wrong before the long work."""
        path, platform = self.exported.path, self.exported.platform
        if not any(one.layout == platform for one in self.submissions):
            layout = self.submissions[0].layout
            raise OthelloError(
                f"{path} is from {platform.title()}, but the download has the {layout} layout,"
                " so its students cannot be found there"
            )
        if not any(self._rows_of(one.name, one.id) for one in self.submissions):
            is_anonymous = any(one.name.startswith("anon_") for one in self.submissions)
            why = "anonymous work has no ids" if is_anonymous else "is it this assignment's?"
            raise OthelloError(f"none of the download's students is in {path}: {why}")
        _logger.info("The marks go under %s, in a copy of %s", self.exported.heading, path)
        if (most := self.exported.max_score) not in (None, max_score):
            _warn(
                f"the marks are out of {max_score:g}, but {self.exported.heading} in {path} is out"
                f" of {most:g}. They are not scaled: change one of the two before you upload"
            )

    def write(self, folder: Path, results: Iterable[AssignmentReport]) -> None:
        owners: dict[Row, list[AssignmentReport]] = {row: [] for row in self.exported.students}
        strangers = []
        for result in results:
            rows = self._rows_of(result.name, result.id)
            strangers += [] if rows else [result]
            for row in rows:
                owners[row].append(result)
        matched = {row: own[0] for row, own in owners.items() if len(own) == 1}
        excused = [row for row in matched if self.exported.is_excused(row)]
        marked = {row: one for row, one in matched.items() if one.score is not None}
        scores = {row: one.score or 0 for row, one in marked.items() if row not in excused}
        write_table(folder / UPLOAD, self.exported.filled(scores))
        without_feedback = self._write_feedback(folder / FEEDBACK, marked)

        path = self.exported.path
        _name(f"in the download but not in {path}", map(_label, strangers))
        _name(f"not in {FEEDBACK}, having no file in the download", without_feedback)
        remarks = {
            f"in {path} but not in the download": [row for row in owners if not owners[row]],
            "given no mark, having two pieces of work": [row for row in owners if owners[row][1:]],
            "not marked, so left as they were": [row for row in matched if row not in marked],
            "excused, so left as they were": excused,
            "given a new mark in place of another": [
                row for row in scores if self.exported.has_another(row, scores[row])
            ],
        }
        for how, rows in remarks.items():
            _name(how, map(self._label_of, rows))

    def _label_of(self, row: Row) -> str:
        return f"{self.exported.names_in(row)[0]} ({self.exported.id_in(row)})"

    def _rows_of(self, name: str, id: str) -> list[Row]:
        """Moodle gives a group's work the group's number, which may be a stranger's too."""
        if rows := self.exported.members_of(name):
            return rows
        rows, names_in = self.exported.with_id(id), self.exported.names_in
        if self.exported.platform == "canvas":
            return rows
        return [row for row in rows if _words(name) & _words(" ".join(names_in(row)))]

    def _write_feedback(self, path: Path, marked: dict[Row, AssignmentReport]) -> list[str]:
        """Returns those for whom the platform would take none."""
        file_ids = {one.id: one.file_id for one in self.submissions}
        files, lacking = {}, []
        for row, result in marked.items():
            if self.exported.platform == "moodle":
                name = re.sub(r"[_/\\\x00-\x1f]", " ", result.name)
                folder = f"{name}_{self.exported.id_in(row)}_assignsubmission_file"
                files[f"{folder}/report.txt"] = f"{result}\n"
            elif file_id := file_ids.get(result.id):
                # Canvas takes the first two parts that are numbers for the two ids.
                name = "".join(filter(str.isalpha, result.name)) or "student"
                files[f"{name}_{result.id}_{file_id}_report.txt"] = f"{result}\n"
            else:
                lacking.append(_label(result))
        with replacing(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, report in files.items():
                archive.writestr(name, report.encode(errors="backslashreplace"))
        return lacking


def _words(name: str) -> set[str]:
    """Without accents, which a platform may drop from a file's name."""
    parts = unicodedata.normalize("NFKD", name.casefold())
    return set(re.findall(r"[^\W\d_]+", "".join(c for c in parts if not unicodedata.combining(c))))


def _label(result: AssignmentReport) -> str:
    return f"{result.name} ({result.id})" if result.id else result.name


def _name(how: str, students: Iterable[str]) -> None:
    if names := list(students):
        more = f"; and {len(names) - _MOST_NAMED:,} more" if names[_MOST_NAMED:] else ""
        _warn(f"{counted(len(names), 'student')} {how}: {'; '.join(names[:_MOST_NAMED])}{more}")


def _warn(message: str) -> None:
    warnings.warn(message, RuntimeWarning, stacklevel=2)
