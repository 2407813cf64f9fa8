"""An assignment's folder of results."""

from collections import defaultdict
from collections.abc import Mapping

from othello import records
from othello._course.gradebook import Gradebook, Mark, Part, Student
from othello._course.submission import Submission
from othello._pages import render
from othello._support.arguments import ArgumentError
from othello.arena._output import games_in, replays_of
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
    return render(
        "assignment.html",
        terms=terms,
        reports=reports,
        numbers={label: number for number, label in enumerate(reports)},
        scores=[report.score for report in reports.values() if report.score is not None],
        mistakes=_mistakes_in(reports),
        own=marked.own,
        **({"games": replays_of(marked.games)} if marked.games else {}),
    )


def _mistakes_in(reports: Mapping[str, AssignmentReport]) -> list[tuple[str, list[str]]]:
    """The commonest first, each with those who made it."""
    makers = defaultdict(list)
    for label, report in reports.items():
        for mistake in dict.fromkeys(mark.mistake for mark in report.marks if mark.mistake):
            makers[mistake].append(label)
    return sorted(makers.items(), key=lambda item: -len(item[1]))
