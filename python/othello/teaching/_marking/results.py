"""Makes each student's report, and writes the files that a teacher reads."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from othello import records
from othello._games.own_games import OwnGames, own_games
from othello._games.played import PlayedGame
from othello._games.public import write_public
from othello._games.replays import replays_of
from othello._pages import makers_of, render
from othello._results.folder import (
    GAMES,
    Part,
    StudentRow,
    remove_files_of,
    report_files,
    write_rows,
)
from othello._sandbox.jobs import Undone
from othello._support.notices import notify
from othello._support.text import counted
from othello.arena import TournamentResult
from othello.teaching._diagnosis.failure import Failure, board_title
from othello.teaching._grading.report import files_text
from othello.teaching._marking.adjustments import Adjustments
from othello.teaching._marking.changes import changes_since
from othello.teaching._marking.marks import Done
from othello.teaching._marking.pipeline import Pipeline
from othello.teaching._marking.report import AssignmentReport, MarkResult
from othello.teaching._marking.roster import Roster, Student
from othello.teaching._marking.similar import similar_students
from othello.teaching._marking.terms import Terms
from othello.teaching._problem.games import played_square


class Results:
    """Holds `reports` by each person's label, and the kinds of `isolation` that the jobs had."""

    def __init__(
        self,
        terms: Terms,
        seed: int,
        roster: Roster,
        pipeline: Pipeline,
        adjustments: Adjustments | None = None,
    ) -> None:
        self._terms, self._seed, self._roster = terms, seed, roster
        results = pipeline.results()
        self._done = {
            id(one): one
            for _, outcomes in results
            for own in outcomes.values()
            for one in ([] if isinstance(own, Undone) else own)
        }.values()
        self.isolation = sorted({one.outcome.isolation for one in self._done})
        whole = (one.game for one in self._done if one.job.baseline or len(one.job.students) > 1)
        self._games = list(whole)
        self._own = own_games(self._games, roster.students, unnamed=roster.students)
        sources = {label: student.source for label, student in roster.students.items()}
        similar = similar_students(sources, self._done)
        self._shared_reports: dict[str, AssignmentReport] = {}
        reports, self._owners = {}, {}
        for label, student in roster.students.items():
            shared = self._report(label, student, [scores[label] for scores, _ in results])
            self._shared_reports[label] = shared
            for who in student.people:
                report = replace(shared, name=who[0], id=who[1], similar=tuple(similar[label]))
                person = roster.people[who]
                reports[person] = adjustments.applied_to(report) if adjustments else report
                self._owners[person] = label
        self.reports = {person: reports[person] for person in roster.people.values()}

    def _report(self, label: str, student: Student, marks: list[MarkResult]) -> AssignmentReport:
        marked = tuple(student.marked)
        left_out = (*student.passed_over, *student.left_out)
        who = {"id": student.id, "language": student.language, "late": student.late}
        for place, mark in enumerate(marks):
            if mark.report is not None:
                report = replace(mark.report, **who, marked_files=marked, left_out=left_out)  # type: ignore[arg-type]
                marks[place] = replace(mark, report=report)
        own = self._own[label]
        return AssignmentReport(
            student.name,
            tuple(marks),
            student.id,
            student.language,
            student.late,
            files=files_text(marked, left_out),
            games=render("games.txt", own=own) if own.games else "",
            seed=self._seed,
        )

    def warn(self) -> None:
        for remark in self._remarks():
            warnings.warn(remark, RuntimeWarning, stacklevel=3)

    def _remarks(self) -> list[str]:
        """List the warnings for the teacher, who may be able to mend their causes."""
        return [*_missing_modules(self._done), *_repeats(self._shared_reports)]

    def write(self, folder: Path) -> None:
        news = [
            *changes_since(folder, self.reports, self._owners, self._roster.new_work, self._terms),
            *_awaited(self.reports),
        ]
        for line in news:
            notify(line)
        for label in self._roster.old_labels:
            remove_files_of(folder, label)
        if self._games:
            records.write(folder / GAMES, self._games, overwrite=True)
        else:
            (folder / GAMES).unlink(missing_ok=True)
        baselines = list(dict.fromkeys(one.job.baseline for one in self._done if one.job.baseline))
        playing = {label: own for label, own in self._own.items() if own.games}
        result = TournamentResult((*playing, *baselines), tuple(self._games), self._seed, False)
        standings = result.standings if self._games else []
        page = self._page(playing, baselines, standings, news)
        write_rows(folder, {label: _row(one) for label, one in self.reports.items()}, page)
        write_public(folder, self._terms.title, self._games, standings, baselines)

    def _page(
        self,
        playing: Mapping[str, OwnGames],
        baselines: list[str],
        standings: object,
        news: list[str],
    ) -> str:
        reports = self.reports
        mistakes = {label: [mark.mistake for mark in one.marks] for label, one in reports.items()}
        return render(
            "assignment.html",
            terms=self._terms,
            seed=self._seed,
            isolation=self.isolation,
            remarks=[*self._remarks(), *news],
            owners=self._owners,
            reports=reports,
            files=report_files(reports),
            scores={self._owners[label]: report.score for label, report in reports.items()},
            unmarked={label: one.error for label, one in reports.items() if one.error},
            mistakes=makers_of(mistakes),
            standings=standings,
            own=playing,
            baselines=baselines,
            replays=replays_of(self._games, finds_losses=True),
            board_of=_board,
            board_title=board_title,
        )


def _row(report: AssignmentReport) -> StudentRow:
    columns = {"name": report.name, "score": report.score, "max_score": report.max_score}
    columns |= {mark.name: mark.score for mark in report.marks}
    columns |= {"id": report.id, "language": report.language, "late": report.late}
    columns["mistake"] = next((mark.mistake for mark in report.marks if mark.mistake), "")
    columns["similar"] = "; ".join(report.similar)
    parts = [
        Part(
            mark.name,
            mark.score or 0,
            mark.max_score,
            output=None if mark.score is None else mark.summary,
        )
        for mark in report.marks
    ]
    return StudentRow(columns, parts, f"{report}\n")


def _board(failure: Failure) -> str:
    """Draw the failure's board, unless it is empty: then the program fails on any board."""
    if not any(failure.position.counts):
        return ""
    command = failure.command or "Q"
    move = played_square(command) if command.startswith("M") else None
    return failure.position.svg(highlight=move, numbered=True, outcome=False)


def _awaited(reports: Mapping[str, AssignmentReport]) -> Iterator[str]:
    waiting = [one for one in reports.values() if one.score is None]
    lacking = Counter(m.name for one in waiting for m in one.marks if m.manual and m.score is None)
    for name, count in lacking.items():
        yield f"{name} is not yet given for {counted(count, 'student')}; give it with --adjustments"


def _missing_modules(done: Iterable[Done]) -> Iterator[str]:
    importers: dict[str, set[str]] = defaultdict(set)
    for one in done:
        for place, module in one.outcome.missing:
            importers[module].add(one.job.students[place])
    for module, labels in sorted(importers.items()):
        yield (
            f"{module} is not found for {counted(len(labels), 'student')}, such as {min(labels)}."
            " If it is a package that you allow, install it and add --resume"
        )


def _repeats(reports: Mapping[str, AssignmentReport]) -> Iterator[str]:
    """Warn of repeated games, which two players that never vary play from the same opening."""
    for marks in zip(*(report.marks for report in reports.values()), strict=True):
        copies = {label: _copies_in(mark.games) for label, mark in zip(reports, marks, strict=True)}
        if repeaters := [label for label in copies if copies[label]]:
            first = repeaters[0]
            games = marks[list(reports).index(first)].games
            yield (
                f"{marks[0].name} has games that repeat each other move for move, for"
                f" {counted(len(repeaters), 'student')}: only {len(games) - copies[first]} of"
                f" {first}'s {len(games)} differ. Give more opening_plies, or fewer games"
            )


def _copies_in(games: Sequence[PlayedGame]) -> int:
    finished = Counter(
        (one.black, one.white, one.start, one.transcript) for one in games if not one.forfeit
    )
    return finished.total() - len(finished)
