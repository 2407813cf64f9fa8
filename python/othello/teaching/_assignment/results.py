"""An assignment's folder of results."""

from othello import ArgumentError, records
from othello._course.gradebook import Gradebook, Mark, Part, Student, report_files
from othello._course.submission import Submission
from othello._pages import makers_of, render
from othello.arena._output import games_in
from othello.arena._replays import replays_of
from othello.arena._resuming import labelled
from othello.teaching._assignment.marking import Marked
from othello.teaching._assignment.report import AssignmentReport
from othello.teaching._assignment.terms import Terms


def students_of(
    gradebook: Gradebook | None, submissions: list[Submission]
) -> dict[str, Submission]:
    """By their labels. A student who was marked before must be here, perhaps with a new name."""
    earlier = gradebook.options.get("students", []) if gradebook else []
    present = {one.id or one.name for one in submissions}
    if absent := [label for name, id, label in earlier if (id or name) not in present]:
        raise ArgumentError(
            f"{absent[0]} was in the earlier run, and would lose their marks;"
            " resume with everybody, or give a new folder"
        )
    return labelled(gradebook, submissions)


def write_results(
    gradebook: Gradebook, terms: Terms, marked: Marked, earlier_labels: set[str]
) -> None:
    for label in earlier_labels - marked.reports.keys():
        gradebook.remove_files_of(label)
    if marked.games:
        records.write(games_in(gradebook), marked.games)
    else:
        games_in(gradebook).unlink(missing_ok=True)
    marks = {label: _mark(report) for label, report in marked.reports.items()}
    gradebook.write_marks(marks, _page(terms, marked))


def _mark(report: AssignmentReport) -> Mark:
    columns = {"score": report.score, "max_score": report.max_score}
    columns |= {mark.name: mark.score for mark in report.marks}
    parts = [
        Part(mark.name, mark.score or 0, mark.max_score, output=mark.summary)
        for mark in report.marks
    ]
    student = Student(report.name, report.id, report.language, report.late)
    return Mark(student, columns, parts, f"{report}\n")


def _page(terms: Terms, marked: Marked) -> str:
    reports = marked.reports
    mistakes = {label: [mark.mistake for mark in one.marks] for label, one in reports.items()}
    return render(
        "assignment.html",
        terms=terms,
        reports=reports,
        files=report_files(reports),
        scores=[report.score for report in reports.values() if report.score is not None],
        unmarked={label: one.error for label, one in reports.items() if one.score is None},
        mistakes=makers_of(mistakes),
        own=marked.own,
        replays=replays_of(marked.games),
    )
