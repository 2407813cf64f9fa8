"""Writes the marks for upload to Canvas or Moodle. Marks that others entered are left alone."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from othello import OthelloError
from othello._results.folder import FEEDBACK, UPLOAD, write_table
from othello._support.notices import notify
from othello._support.text import counted
from othello.teaching._marking.feedback import write_feedback
from othello.teaching._marking.gradebook import Gradebook, GradebookRow
from othello.teaching._marking.names import with_id
from othello.teaching._marking.report import AssignmentReport
from othello.teaching._marking.submission import Submission

_MOST_NAMED = 50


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
            if exported.platform not in layouts:
                platform = exported.platform.title()
                why = f"it is from {platform}, but the download has the {min(layouts)} layout"
            elif any(one.name.startswith("anon_") for one in self.submissions):
                why = "anonymous work has no ids"
            raise OthelloError(f"none of the download's students is in {path}: {why}")
        if exported.max_score is None:
            raise OthelloError(
                f"{path} does not say how many points {exported.heading} is out of; export it"
                " again, and keep its Points Possible or Maximum Grade"
            )
        notify(f"The marks go under {exported.heading} of {path}")
        if self._scale != 1:
            notify(f"They are scaled from {self.max_score:g} to its {exported.max_score:g}")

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
        feedback = {row: marked[row] for row in due}
        lacking = write_feedback(folder / FEEDBACK, exported.platform, feedback, self.submissions)
        why = "this download has no file of theirs whose name suits a report"
        _warn_of(map(_label, lacking), f"not in {FEEDBACK}, since {why}")
        for reason in dict.fromkeys(filter(None, reasons.values())):
            _warn_of([_label_with_mark(row) for row in scores if reasons[row] == reason], reason)
        if exported.platform == "moodle":
            notify("Moodle skips rows that have changed since the export; leave its box unticked")
            zeros = [_label(row) for row in changed if not changed[row]]
            _warn_of(zeros, "with 0, which some versions of Moodle skip, so check them")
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
            if not rows:
                strangers.append(report)
            for row in rows:
                owners[row].append(report)
        _warn_of(map(_label, strangers), f"in the download but not in {path}")
        absent = [row for row in owners if not owners[row] and not row.is_draft]
        _warn_of(map(_label, absent), f"in {path} but not in the download")
        doubled = [row for row in owners if len(owners[row]) > 1]
        _warn_of(map(_label, doubled), "given no mark, having two pieces of work")
        matched = {row: own[0] for row, own in owners.items() if len(own) == 1}
        unmarked = [row for row, report in matched.items() if report.score is None]
        _warn_of(map(_label, unmarked), "not marked, so left as they were")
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
    return with_id(student.name, student.id)


def _label_with_mark(row: GradebookRow) -> str:
    return f"{_label(row)}, who has {row.mark}" if row.mark else _label(row)


def _warn_of(students: Iterable[str], how: str) -> None:
    if names := list(students):
        more = f"; and {len(names) - _MOST_NAMED:,} more" if names[_MOST_NAMED:] else ""
        message = f"{counted(len(names), 'student')} {how}: {'; '.join(names[:_MOST_NAMED])}{more}"
        warnings.warn(message, RuntimeWarning, stacklevel=2)
