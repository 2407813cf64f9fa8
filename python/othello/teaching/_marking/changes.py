"""Says whose scores a resumed run has changed, and why."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from othello._results.journal import read_json
from othello.teaching._marking.report import AssignmentReport
from othello.teaching._marking.terms import Terms


def changes_since(
    folder: Path,
    reports: Mapping[str, AssignmentReport],
    owners: Mapping[str, str],
    new_work: set[str],
    terms: Terms,
) -> Iterator[str]:
    """Describe each change from marks.json. `owners` maps a person to their work's label."""
    rows = read_json(folder / "marks.json", list)
    before = {(row.get("name"), row.get("id") or ""): row for row in rows if isinstance(row, dict)}
    for person, report in reports.items():
        row = before.get((report.name, report.id), {})
        if row.get("score") not in (None, report.score):
            now = "no mark" if report.score is None else f"{report.score:g}"
            cause = "the work is new"
            if owners[person] not in new_work:
                cause = _cause(row, report, terms, bool(new_work))
            yield f"{person} went from {row['score']:g} to {now}: {cause}"


def _cause(row: dict[str, Any], report: AssignmentReport, terms: Terms, has_new_work: bool) -> str:
    causes = []
    for mark, result in zip(terms.marks, report.marks, strict=True):
        if row.get(result.name) != result.score:
            why = "by hand" if result.manual else "with the assignment"
            why = "with classmates' new work" if mark.needs == "the class" and has_new_work else why
            causes.append(f"{result.name} changed {why}")
    if row.get("max_score", report.max_score) != report.max_score and not causes:
        return "the assignment has other marks"
    return "; ".join(causes) or "an adjustment changed"
