"""Writes the marks for upload to Canvas or Moodle. Marks that others entered are left alone."""

import logging
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from othello import OthelloError
from othello._results.folder import FEEDBACK, UPLOAD, write_table
from othello._support.text import counted
from othello.teaching._marking.feedback import write_feedback
from othello.teaching._marking.gradebook import Gradebook, GradebookRow
from othello.teaching._marking.report import AssignmentReport
from othello.teaching._marking.submission import Submission

_MOST_NAMED = 50
_logger = logging.getLogger("othello.download")


@dataclass
class Sent:
    """Records our uploads in the results folder, to tell our marks from other people's."""

    heading: str = ""
    marks: dict[str, float] = field(default_factory=dict)  # The last mark sent for each id.
    modified: int = 0  # This is the modification time of the export behind the latest upload.
    scores: dict[str, float] = field(default_factory=dict)  # All marks at that upload, by id.
    rows: list[str] = field(default_factory=list)  # That upload covered these ids.


@dataclass(frozen=True)
class Upload:
    """Puts the marks of a download's `submissions` into the `exported` gradebook's format."""

    exported: Gradebook
    submissions: Sequence[Submission]
    max_score: float
    overwrite: bool

    def check(self, everyone: Iterable[tuple[str, str]]) -> None:
        """Check the gradebook before marking starts. `everyone` has the names and ids to mark."""
        exported, path = self.exported, self.exported.path
        if not any(exported.rows_of(*who) for who in everyone):
            layouts = {one.layout for one in self.submissions}
            why = "is it this assignment's?"
            if (platform := exported.platform) not in layouts:
                why = (
                    f"it is from {platform.title()}, but the download has the {min(layouts)} layout"
                )
            elif any(one.name.startswith("anon_") for one in self.submissions):
                why = "anonymous work has no ids"
            raise OthelloError(f"none of the download's students is in {path}: {why}")
        if exported.max_score is None:
            raise OthelloError(
                f"{path} does not say how many points {exported.heading} is out of; export it"
                " again, and keep its Points Possible or Maximum Grade"
            )
        _logger.info("The marks go under %s of %s", exported.heading, path)
        if self._scale != 1:
            _logger.info("They are scaled from %g to its %g", self.max_score, exported.max_score)

    @property
    def _scale(self) -> float:
        return (self.exported.max_score or self.max_score) / self.max_score

    def write(self, folder: Path, reports: Iterable[AssignmentReport], sent: Sent) -> Sent:
        """Write the upload, given what was `sent` before, and return what is sent now."""
        exported = self.exported
        sent = sent if sent.heading == exported.heading else Sent(exported.heading)
        marked = self._marked(reports)
        scores = {row: round((one.score or 0) * self._scale, 2) for row, one in marked.items()}
        by_id = {row.id: score for row, score in scores.items()}
        reasons = {row: self._reason_to_leave(row, by_id, sent) for row in scores}
        due = {row: score for row, score in scores.items() if not reasons[row]}
        changed = {row: score for row, score in due.items() if not row.holds(score)}
        write_table(folder / UPLOAD, exported.upload(changed))
        lacking = write_feedback(
            folder / FEEDBACK,
            exported.platform,
            {row: marked[row] for row in due},
            self.submissions,
        )
        why = "this download has no file of theirs whose name suits a report"
        _name(f"not in {FEEDBACK}, since {why}", map(_label, lacking))
        for reason in dict.fromkeys(filter(None, reasons.values())):
            _name(
                reason,
                (
                    f"{_label(row)}{row.mark and f', who has {row.mark}'}"
                    for row in scores
                    if reasons[row] == reason
                ),
            )
        if exported.platform == "moodle":
            _logger.info(
                "Moodle skips rows that have changed since the export; leave its box unticked"
            )
            _name(
                "with 0, which some versions of Moodle skip, so check them",
                (_label(row) for row in changed if not changed[row]),
            )
        marks = sent.marks | {row.id: score for row, score in due.items()}
        return Sent(exported.heading, marks, exported.modified, by_id, [row.id for row in due])

    def _marked(self, reports: Iterable[AssignmentReport]) -> dict[GradebookRow, AssignmentReport]:
        """Match the reports with the gradebook's rows, and warn of whoever is left over."""
        path, strangers = self.exported.path, []
        owners: dict[GradebookRow, list[AssignmentReport]] = {
            row: [] for row in self.exported.students
        }
        for report in reports:
            rows = self.exported.rows_of(report.name, report.id)
            strangers += [] if rows else [report]
            for row in rows:
                owners[row].append(report)
        _name(f"in the download but not in {path}", map(_label, strangers))
        absent = [row for row in owners if not owners[row] and not row.is_draft]
        _name(f"in {path} but not in the download", map(_label, absent))
        _name(
            "given no mark, having two pieces of work",
            (_label(row) for row in owners if owners[row][1:]),
        )
        matched = {row: own[0] for row, own in owners.items() if len(own) == 1}
        _name(
            "not marked, so left as they were",
            (_label(row) for row, one in matched.items() if one.score is None),
        )
        return {row: one for row, one in matched.items() if one.score is not None}

    def _reason_to_leave(self, row: GradebookRow, scores: dict[str, float], sent: Sent) -> str:
        if row.is_excused:
            return "excused, so left as they were"
        if row.is_draft and not any(one.alias and one.id == row.id for one in self.submissions):
            return "with a draft, so left as they were"
        if self.overwrite:
            return ""
        if row.mark and not row.holds(scores[row.id]) and not row.holds(sent.marks.get(row.id)):
            return "with a mark that somebody else entered, which only --overwrite replaces"
        is_same_upload = scores == sent.scores and row.id in sent.rows
        if sent.modified == self.exported.modified and row.id in sent.marks and not is_same_upload:
            return (
                "left out, since an earlier upload had them and this export cannot show what was"
                " entered after that; export the gradebook again, or add --overwrite"
            )
        return ""


def _label(student: AssignmentReport | GradebookRow) -> str:
    return f"{student.name} ({student.id})" if student.id else student.name


def _name(how: str, students: Iterable[str]) -> None:
    if names := list(students):
        more = f"; and {len(names) - _MOST_NAMED:,} more" if names[_MOST_NAMED:] else ""
        message = f"{counted(len(names), 'student')} {how}: {'; '.join(names[:_MOST_NAMED])}{more}"
        warnings.warn(message, RuntimeWarning, stacklevel=2)
