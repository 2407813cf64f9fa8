"""A class's reports so far, kept in its gradebook, and the page that shows them."""

import warnings
from collections import defaultdict
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from othello import Position
from othello._course.download import labels_of
from othello._course.gradebook import Gradebook, Mark, Student
from othello._course.submission import Submission
from othello._pages import render
from othello._support.text import printable
from othello.teaching._diagnosis.failure import Failure
from othello.teaching._grading.marker import Marker
from othello.teaching._grading.report import GroupResult, Report, parts_of
from othello.teaching._problem.games import played_square


class _Entry(NamedTuple):
    label: str
    report: Report
    fingerprint: str


class ClassMarks:
    """Students who were marked before and are missing from this download keep their marks.

    `due` is the work that has no mark yet, by its label.
    """

    def __init__(
        self, gradebook: Gradebook | None, marker: Marker, submissions: list[Submission]
    ) -> None:
        self._gradebook = gradebook
        current = {(submission.name, submission.id): submission for submission in submissions}
        fingerprints = {student: marker.fingerprint(work) for student, work in current.items()}
        earlier = _earlier(gradebook.entries if gradebook else [], fingerprints)
        again = [one for one in current if one in earlier]
        is_changed = (earlier[one].fingerprint != fingerprints[one] for one in again)
        self.replaces_every_mark = len(again) == len(earlier) > 0 and all(is_changed)
        self._has_marks = bool(earlier)
        self.due: dict[str, Submission] = {}
        self.reports: dict[str, Report] = {}
        self._marks: dict[str, Mark] = {}
        self._fingerprints: dict[str, str] = {}
        labels = labels_of([*current, *earlier])
        for student, label in sorted(labels.items(), key=lambda labelled: labelled[1]):
            entry, report = earlier.get(student), marker.scheme.unmarked("Not marked yet.")
            if submission := current.get(student):
                self._fingerprints[label] = fingerprints[student]
                if entry and entry.fingerprint == self._fingerprints[label]:
                    report = entry.report
                report = replace(report, id=submission.id, late=submission.is_late)
                if not report.is_marked:
                    self.due[label] = submission
            elif entry:
                report = entry.report
            if gradebook and entry and entry.label != label:  # A namesake has come.
                gradebook.remove_files_of(entry.label)
            self._set(label, student[0], report)

    def add(self, label: str, report: Report) -> None:
        name = self.due[label].name
        self._set(label, name, report)
        self._has_marks = True
        if self._gradebook:
            stored = {"name": label, "student": name, "fingerprint": self._fingerprints[label]}
            self._gradebook.keep(stored | {"report": _stored(report)})
            self._gradebook.write_new_mark(self._marks, label)

    def finish(self) -> None:
        if self._gradebook and self._has_marks:
            self._gradebook.write_marks(self._marks, _page(self.reports))

    def _set(self, label: str, name: str, report: Report) -> None:
        columns = {
            "verdict": report.verdict,
            "score": report.score if report.is_marked else None,
            "max_score": report.max_score,
            **{group.name: group.verdict for group in report.groups},
            "hint": (report.hint or "").partition("\n")[0],
        }
        student = Student(name, report.id, report.language, report.late)
        text = f"{printable(label)}\n\n{report}\n"
        self.reports[label], self._marks[label] = (
            report,
            Mark(student, columns, parts_of(report), text),
        )


def _earlier(
    journal: list[dict[str, Any]], current: dict[tuple[str, str], str]
) -> dict[tuple[str, str], _Entry]:
    """The latest entry of each `(name, id)`. `current` has the fingerprints of this download.

    A student whose name has changed is found by their id and their work.
    """
    entries = {}
    by_id = {id: (name, id) for name, id in current if id}
    for stored in journal:
        label, report = stored["name"], _loaded(stored["report"])
        # The journals of 0.2.0 have only the label, which has a namesake's id.
        student = (stored.get("student", label.removesuffix(f" ({report.id})")), report.id)
        entries[student] = _Entry(label, report, stored["fingerprint"])
    for name, id in [student for student in entries if student not in current]:
        if id in by_id and current[by_id[id]] == entries[name, id].fingerprint:
            entries.setdefault(by_id[id], entries.pop((name, id)))
        elif id in by_id and by_id[id] not in entries:
            doubt = f"{name} and {by_id[id][0]} have the same id, {id}; both keep a mark"
            warnings.warn(doubt, RuntimeWarning, stacklevel=4)
    return entries


def _stored(report: Report) -> dict[str, Any]:
    fields = asdict(report)
    if report.failure:
        fields["failure"]["position"] = report.failure.position.obf()
    return fields


def _loaded(fields: dict[str, Any]) -> Report:
    failure = fields["failure"]
    if failure:
        failure = Failure(**failure | {"position": Position(failure["position"])})
    groups = tuple(GroupResult(**group) for group in fields["groups"])
    files = {name: tuple(fields.get(name, ())) for name in ("marked_files", "left_out")}
    return Report(**{**fields, **files, "groups": groups, "failure": failure})


def _page(reports: dict[str, Report]) -> str:
    students, makers = [], defaultdict(list)
    for number, (name, report) in enumerate(reports.items()):
        students.append({"number": number, "name": name, "report": report, "board": _board(report)})
        if report.is_marked and not report:
            makers[report.mistake or report.hint].append(students[-1])
    return render(
        "class.html",
        students=students,
        scores=[report.score for report in reports.values() if report.is_marked],
        mistakes=sorted(makers.items(), key=lambda item: -len(item[1])),
    )


def _board(report: Report) -> str:
    """An empty board is not shown: the program fails whatever the board is."""
    failure = report.failure
    if failure is None or not any(failure.position.counts):
        return ""
    command = failure.command or "Q"
    move = played_square(command) if command.startswith("M") else None
    return failure.position.svg(highlight=move, numbered=True, outcome=False)
