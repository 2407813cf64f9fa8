"""The folder of `grade_class`: a row, a report and a place on the page for each student."""

from othello._course.gradebook import Gradebook, Mark, Student, report_files
from othello._pages import makers_of, render
from othello._support.text import printable
from othello.teaching._diagnosis.failure import board_title, sections_of
from othello.teaching._grading.kept_reports import KeptReports, NameAndId
from othello.teaching._grading.report import Report, parts_of
from othello.teaching._problem.games import played_square


class ClassMarks:
    """Writes the `kept` reports as they come."""

    def __init__(self, gradebook: Gradebook | None, kept: KeptReports) -> None:
        self._gradebook, self._kept = gradebook, kept
        self._students = sorted(kept.labels, key=kept.labels.__getitem__)
        self._marks = {kept.labels[student]: self._mark_of(student) for student in self._students}
        self._has_marks = bool(kept.earlier_labels)
        for student, label in kept.earlier_labels.items():
            if gradebook and label != kept.labels[student]:  # A namesake has come.
                gradebook.remove_files_of(label)

    @property
    def reports(self) -> dict[str, Report]:
        return {self._kept.labels[one]: self._kept.reports[one] for one in self._students}

    def write_one(self, student: NameAndId) -> None:
        label = self._kept.labels[student]
        self._marks[label], self._has_marks = self._mark_of(student), True
        if self._gradebook:
            self._gradebook.write_new_mark(self._marks, label)

    def finish(self) -> None:
        if self._gradebook and self._has_marks:
            self._gradebook.write_marks(self._marks, _page(self.reports))

    def _mark_of(self, student: NameAndId) -> Mark:
        label, report = self._kept.labels[student], self._kept.reports[student]
        columns = {
            "verdict": report.verdict,
            "score": report.score if report.is_marked else None,
            "max_score": report.max_score,
            **{group.name: group.verdict for group in report.groups},
            "hint": (report.hint or "").partition("\n")[0],
        }
        text = f"{printable(label)}\n\n{report}\n"
        return Mark(
            Student(*student, report.language, report.late), columns, parts_of(report), text
        )


def _page(reports: dict[str, Report]) -> str:
    failed = {label: report for label, report in reports.items() if not report}
    mistakes = {label: [one.mistake or one.hint] for label, one in failed.items() if one.is_marked}
    return render(
        "class.html",
        reports=reports,
        files=report_files(reports),
        scores=[report.score for report in reports.values() if report.is_marked],
        unmarked={label: one.error for label, one in failed.items() if not one.is_marked},
        mistakes=makers_of(mistakes),
        board_of=_board,
        board_title=board_title,
        sections_of=sections_of,
    )


def _board(report: Report) -> str:
    """An empty board is not shown: the program fails whatever the board is."""
    failure = report.failure
    if failure is None or not any(failure.position.counts):
        return ""
    command = failure.command or "Q"
    move = played_square(command) if command.startswith("M") else None
    return failure.position.svg(highlight=move, numbered=True, outcome=False)
