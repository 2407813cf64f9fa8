"""A class's reports so far, kept in its gradebook, and the page that shows them."""

from collections import defaultdict
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from othello import Position
from othello._course.download import Submission
from othello._course.gradebook import Gradebook, Mark, Student
from othello._pages import render
from othello._support.text import printable
from othello.teaching._diagnosis.failure import Failure
from othello.teaching._grading.report import GroupResult, Report, Scheme, parts_of
from othello.teaching._problem.games import played_square


class _Entry(NamedTuple):
    report: Report
    fingerprint: str
    mark: Mark


class ClassMarks:
    """Students who were marked before and are missing from this download keep their marks."""

    def __init__(self, gradebook: Gradebook | None, scheme: Scheme) -> None:
        self._gradebook, self._scheme = gradebook, scheme
        self._entries: dict[str, _Entry] = {}
        if gradebook:
            gradebook.require(**asdict(scheme))
            for stored in gradebook.entries:
                label, report = stored["name"], _loaded(stored["report"])
                # The journals of 0.2.0 have only the label, which has a namesake's id.
                name = stored.get("student", label.removesuffix(f" ({report.id})"))
                self._set(label, name, report, stored["fingerprint"])
        self._has_marks = bool(self._entries)

    def has(self, label: str, submission: Submission, fingerprint: str) -> bool:
        """Whether this very work has a mark. If not, the student is listed as not yet marked."""
        # A namesake's arrival or absence changes a student's label, but never their id.
        for other, entry in list(self._entries.items()):
            if submission.id and entry.report.id == submission.id:
                self._entries[label] = self._entries.pop(other)
        report = self._scheme.unmarked("Not marked yet.")
        if label in self._entries and self._entries[label].fingerprint == fingerprint:
            report = self._entries[label].report
        report = replace(report, id=submission.id, late=submission.is_late)
        self._set(label, submission.name, report, fingerprint)
        return report.is_marked

    def add(self, label: str, report: Report) -> None:
        """For a student that `has` was asked about."""
        name, fingerprint = self._entries[label].mark.student.name, self._entries[label].fingerprint
        self._set(label, name, report, fingerprint)
        self._has_marks = True
        if self._gradebook:
            stored = {"name": label, "student": name, "fingerprint": fingerprint}
            self._gradebook.keep(stored | {"report": _stored(report)})
            self._gradebook.write_marks(self._marks(), changed=label)

    def finish(self) -> None:
        if self._gradebook and self._has_marks:
            self._gradebook.write_marks(self._marks())
            self._gradebook.write_page(_page(self.reports()))

    def reports(self) -> dict[str, Report]:
        return {label: self._entries[label].report for label in sorted(self._entries)}

    def _marks(self) -> dict[str, Mark]:
        return {label: self._entries[label].mark for label in sorted(self._entries)}

    def _set(self, label: str, name: str, report: Report, fingerprint: str) -> None:
        columns = {
            "verdict": report.verdict,
            "score": report.score if report.is_marked else None,
            "max_score": report.max_score,
            **{group.name: group.verdict for group in report.groups},
            "hint": (report.hint or "").partition("\n")[0],
        }
        student = Student(name, report.id, report.language, report.late)
        mark = Mark(student, columns, parts_of(report), f"{printable(label)}\n\n{report}\n")
        self._entries[label] = _Entry(report, fingerprint, mark)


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
    return Report(**{**fields, "groups": groups, "failure": failure})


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
