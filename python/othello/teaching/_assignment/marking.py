"""Marks some students' work by an assignment's terms. One student is a class of one."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from othello._course.build import Builder
from othello._course.gradebook import Gradebook
from othello._course.submission import Submission, files_text, one_submission
from othello._pages import render
from othello._support.progress import is_watched
from othello.arena._entrants import Entrant, class_entrants
from othello.arena._own_results import OwnResults, own_results
from othello.arena.results import PlayedGame
from othello.players import RandomPlayer
from othello.teaching._assignment.doubts import Doubt, doubts_in
from othello.teaching._assignment.missing_modules import warn_of_missing_modules
from othello.teaching._assignment.playing import Games, Played
from othello.teaching._assignment.report import AssignmentReport, MarkResult
from othello.teaching._assignment.scoring import results_of
from othello.teaching._assignment.terms import (
    Against,
    Check,
    Mark,
    PlayedMark,
    Positions,
    Suite,
    Terms,
)
from othello.teaching._assignment.testing import kept_reports, never_ran, result_from

# Enough for the starter to meet passes, with both colours.
_STARTER_GAMES = 20
# No student's name has a slash.
_STARTER, _STARTERS_OPPONENT = "/starter", "/random"


class Marked(NamedTuple):
    """The `reports`, the whole `games`, and each student's part in those."""

    reports: dict[str, AssignmentReport]
    games: list[PlayedGame]
    own: dict[str, OwnResults]


class Marking:
    """Unless the students are a class, that all of them fail casts no doubt on the assignment."""

    def __init__(
        self,
        terms: Terms,
        builder: Builder,
        gradebook: Gradebook | None,
        scratch: Path,
        workers: int,
        progress: bool | None,
        *,
        is_class: bool,
    ) -> None:
        progress = is_watched() if progress is None else progress
        self._terms, self._builder, self._gradebook = terms, builder, gradebook
        self._scratch, self._workers, self._progress = scratch, workers, progress
        self._games = Games(terms, gradebook, workers, progress)
        has_own_ways = (
            terms.course.adapter or terms.course.has_own_commands or terms.course.provided
        )
        self._trusts_failure_of_all = not (is_class and has_own_ways)
        self._is_class = is_class
        self._results: dict[Mark, dict[str, MarkResult]] = {}
        self._languages: dict[str, str] = {}
        self._files: dict[str, str] = {}

    def mark(self, students: Mapping[str, Submission]) -> Marked:
        marks = self._terms.marks
        games, own = self._play([one for one in marks if isinstance(one, PlayedMark)], students)
        for mark in marks:
            if isinstance(mark, Suite | Check):
                self._test(mark, students)
        reports = {
            label: AssignmentReport(
                submission.name,
                tuple(self._results[mark][label] for mark in marks),
                submission.id,
                self._languages[label],
                submission.is_late,
                self._files[label],
                render("games.txt", own=own[label]) if label in own and own[label].games else "",
            )
            for label, submission in students.items()
        }
        if self._is_class:
            warn_of_missing_modules(reports)
        return Marked(reports, games, own)

    def _test(self, mark: Suite | Check, students: Mapping[str, Submission]) -> None:
        kept = kept_reports(mark, self._terms, self._builder, self._gradebook, students)
        kept.mark_the_rest(self._workers, self._progress)
        reports = {label: kept.reports[one.name, one.id] for label, one in students.items()}
        results = {label: result_from(mark, report) for label, report in reports.items()}
        may_doubt = self._terms.course.has_own_commands and not self._trusts_failure_of_all
        if may_doubt and all(map(never_ran, reports.values())):
            results = {label: _in_doubt(result) for label, result in results.items()}
        self._results[mark] = results
        for label, report in reports.items():
            self._languages.setdefault(label, report.language)
            self._files.setdefault(label, files_text(report.marked_files, report.left_out))

    def _play(
        self, marks: list[PlayedMark], students: Mapping[str, Submission]
    ) -> tuple[list[PlayedGame], dict[str, OwnResults]]:
        if not marks:
            return [], {}
        entrants = self._built(students, "agents")
        played = self._games.for_marks(marks, entrants)
        doubts = self._doubts(played)
        for mark in marks:
            self._results[mark] = results_of(mark, played[mark], entrants, doubts)
        for label, entrant in entrants.items():
            self._languages[label], self._files[label] = entrant.student.language, entrant.files
        shared = {
            id(one.games): one.games
            for mark, one in played.items()
            if not isinstance(mark, Positions)
        }
        games = [game for own in shared.values() for game in own]
        return games, own_results(games, entrants)

    def _built(self, students: Mapping[str, Submission], folder: str) -> dict[str, Entrant]:
        scratch, size = self._scratch / folder, self._terms.size
        return class_entrants(students, scratch, self._builder, size, self._workers)

    def _doubts(self, played: Mapping[PlayedMark, Played]) -> dict[str, Doubt]:
        """If there are any, the starter plays too. It may show that the adapter is sound."""
        games, trusts = _games_by_student(played), self._trusts_failure_of_all
        doubts = doubts_in(games, trusts_failure_of_all=trusts)
        if not doubts or self._terms.course.starter is None:
            return doubts
        starter = self._built({_STARTER: one_submission(self._terms.course.starter)}, "starter")
        marks: list[PlayedMark] = [one for one in played if isinstance(one, Positions)]
        marks.append(Against("", 0, _STARTERS_OPPONENT, RandomPlayer(), None, _STARTER_GAMES, None))
        games |= _games_by_student(self._games.for_marks(marks, starter))
        remaining = doubts_in(games, trusts_failure_of_all=trusts)
        return {name: doubt for name, doubt in remaining.items() if name in doubts}


def _games_by_student(played: Mapping[PlayedMark, Played]) -> dict[str, list[PlayedGame]]:
    games: defaultdict[str, list[PlayedGame]] = defaultdict(list)
    for one in played.values():
        for name, own in one.by_student.items():
            games[name] += own
    return dict(games)


def _in_doubt(result: MarkResult) -> MarkResult:
    summary = f"no work runs, so the assignment's commands may be wrong: {result.summary}"
    return replace(result, score=None, summary=summary, mistake="")
