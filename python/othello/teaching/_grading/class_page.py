"""One web page that shows a class: the marks, the usual mistakes, and each failing board."""

import re
from collections import defaultdict
from collections.abc import Mapping

from othello._base.replay import page
from othello._support.text import as_html, counted
from othello.teaching._grading.report import Report
from othello.teaching._problem.games import played_square

# What differs between two students who made one mistake.
_PARTICULARS = re.compile(r"(\(-?\d+,-?\d+\) ?)*\(-?\d+,-?\d+\)|\bM\d\d\b|\b\d[\d,]*\b(?! s\b)")


def class_page(reports: Mapping[str, Report]) -> str:
    scores = [report.score for report in reports.values() if report.is_marked]
    summary = f"{counted(len(reports), 'submission')}, {sum(map(bool, reports.values()))} accepted"
    if scores:
        summary += f", mean score {sum(scores) / len(scores):.1f}"
    if len(scores) < len(reports):
        summary += f", <b>{len(reports) - len(scores)} not marked</b>"
    numbered = list(enumerate(reports.items()))
    parts = [
        f"<p>{summary}.</p>",
        _mistakes(reports),
        f'<h2>Marks</h2><div class="scrolling">{_table(reports)}</div>',
        *(_details(number, name, report) for number, (name, report) in numbered if not report),
    ]
    return page("UVa 220: the class", "\n".join(parts))


def _mistake_of(report: Report) -> str:
    first_sentence = re.split(r"(?<=[\w)\"])\.\s|: |\n", report.hint or "", maxsplit=1)[0]
    return _PARTICULARS.sub("…", first_sentence).rstrip(".")


def _mistakes(reports: Mapping[str, Report]) -> str:
    students = defaultdict(list)
    for number, (name, report) in enumerate(reports.items()):
        if report.is_marked and not report:
            students[_mistake_of(report)].append(_link(number, name))
    rows = "".join(
        f"<tr><td>{as_html(mistake)}</td><td>{len(links)}</td>"
        f'<td class="text">{", ".join(links)}</td></tr>'
        for mistake, links in sorted(students.items(), key=lambda item: -len(item[1]))
    )
    head = '<tr><th>Mistake</th><th>Students</th><th class="text">Who</th></tr>'
    table = f"<table><thead>{head}</thead><tbody>{rows}</tbody></table>"
    return f"<h2>The most common mistakes</h2>{table}" if rows else ""


def _link(number: int, name: str) -> str:
    return f'<a href="#student-{number}">{as_html(name)}</a>'


def _table(reports: Mapping[str, Report]) -> str:
    groups = [group.name for group in next(iter(reports.values())).groups]
    head = "".join(
        f"<th>{name}</th>" for name in ["Name", "Id", "Language", "Late", "Score", *groups]
    )
    rows = []
    for number, (name, report) in enumerate(reports.items()):
        score = f"{report.score:g}" if report.is_marked else ""
        facts = (report.id, report.language, "late" if report.late else "", score)
        cells = [f"<td>{as_html(name) if report else _link(number, name)}</td>"]
        cells += [f"<td>{as_html(fact)}</td>" for fact in facts]
        for group in report.groups:
            shade = {"accepted": "good", "unmarked": ""}.get(group.verdict, "bad")
            cells.append(f'<td class="{shade}">{group.verdict.replace("_", " ")}</td>')
        rows.append(f"<tr>{''.join(cells)}</tr>")
    return f"<table><thead><tr>{head}</tr></thead><tbody>{''.join(rows)}</tbody></table>"


def _details(number: int, name: str, report: Report) -> str:
    heading = f'<h2 id="student-{number}">{as_html(name)}: {report.verdict.replace("_", " ")}</h2>'
    failure = report.failure
    if failure is None:
        return f"{heading}<pre>{as_html((report.error or '').expandtabs())}</pre>"
    is_move = failure.command is not None and failure.command.startswith("M")
    move = played_square(failure.command or "") if is_move else None
    board: str = failure.position.svg(highlight=move, numbered=True, outcome=False)
    if not any(failure.position.counts):  # It fails whatever the board is.
        board = ""
    command = (
        f"<p>The board is shown at the command {failure.command}.</p>"
        if failure.command and board
        else ""
    )
    texts = (failure.comparison(), failure.stderr.expandtabs())
    blocks = "".join(f"<pre>{as_html(text)}</pre>" for text in texts if text)
    feedback = f"<div><p>{as_html(failure.hint)}</p>{command}{blocks}</div>"
    return f'{heading}<div class="columns">{board}{feedback}</div>'
