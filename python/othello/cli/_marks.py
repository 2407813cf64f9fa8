"""What the commands that mark a class print, and when they have failed."""

import contextlib
import os
import sys
from collections.abc import Iterator, Mapping

from othello import OthelloError
from othello._support.text import aligned, counted, printable
from othello.teaching import AssignmentReport


@contextlib.contextmanager
def telling_of_interruption(output: str) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        so_far = f"the results so far are in {output}; --resume goes on"
        kept = so_far if os.path.exists(output) else "nothing is kept"
        print(printable(f"Interrupted: {kept}"), file=sys.stderr)
        raise


def marks_table(reports: Mapping[str, AssignmentReport]) -> str:
    """Lay out a class's scores: a summary for each student if there is one mark, else columns."""
    marks = next(iter(reports.values())).marks
    if len(marks) == 1:
        return summary_lines(
            {name: (one.score, one.marks[0].summary) for name, one in reports.items()}
        )
    rows = [["Name", "Score", *(mark.name for mark in marks)]]
    for name, report in reports.items():
        rows.append([name, *map(_figure, [report.score, *(mark.score for mark in report.marks)])])
    shown = [[printable(cell, keep="") for cell in row] for row in rows]
    return "\n".join(aligned(shown, names_first=True))


def summary_lines(results: Mapping[str, tuple[float | None, str]]) -> str:
    rows = [[printable(name, keep=""), _figure(score)] for name, (score, _) in results.items()]
    starts = zip(aligned(rows, names_first=True), results.values(), strict=True)
    return "\n".join(f"{start}  {printable(summary, keep='')}" for start, (_, summary) in starts)


def _figure(score: float | None) -> str:
    return "-" if score is None else f"{score:g}"


def check_marks(reports: Mapping[str, AssignmentReport]) -> None:
    marks = [mark for report in reports.values() for mark in report.marks if not mark.manual]
    unmarked = {name: report.error for name, report in reports.items() if report.error}
    raise_if_failed(
        unmarked, None if not marks or any(mark.ran for mark in marks) else marks[0].summary
    )


def raise_if_failed(unmarked: Mapping[str, str], why_none_ran: str | None) -> None:
    for name, error in unmarked.items():
        left = counted(len(unmarked), "submission")
        raise OthelloError(
            f"{left} could not be marked. Mend this, and add --resume. {name}: {error}"
        )
    if why_none_ran:
        raise OthelloError(f"no submission ran. The first: {why_none_ran}")
