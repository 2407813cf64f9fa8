"""Defines the base class of all marks, and the marks for the suite, exercises and manual points."""

import functools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, ClassVar

from pydantic import Field

from othello import OthelloError
from othello._games.played import PlayedGame
from othello._sandbox.jobs import Undone
from othello.teaching._exercises.statements import ALL_EXERCISES, SEARCH_EXERCISES
from othello.teaching._grading.report import MOST_POINTS, Report, Scheme, findings_of, groups_among
from othello.teaching._marking.copies import Access
from othello.teaching._marking.course import Imports
from othello.teaching._marking.report import MarkResult
from othello.teaching._marking.tasks import (
    CheckTask,
    JobOutcome,
    OwnTestResult,
    SuiteTask,
    Task,
    with_names,
)
from othello.teaching._marking.toml_tables import KeyMistakeError, Table, about, read_by

if TYPE_CHECKING:
    from othello.teaching._marking.terms import Terms

RESERVED_COLUMNS = (
    *("name", "id", "score", "max_score", "change", "reason"),
    *("language", "late", "mistake", "similar"),
)


@dataclass(frozen=True)
class Job:
    """A job is a `task` for the work of one or two `students`. A game may have a `baseline`."""

    task: Task
    students: tuple[str, ...]
    baseline: str = ""
    baselines_work: Path | None = None  # It is set if the baseline is built like students' work.


@dataclass(frozen=True)
class Done:
    job: Job
    outcome: JobOutcome

    @functools.cached_property
    def game(self) -> PlayedGame:
        assert self.outcome.game
        return with_names(self.outcome.game, [*self.job.students, self.job.baseline])

    @property
    def own_test(self) -> OwnTestResult:
        assert self.outcome.trial
        return self.outcome.trial

    def was_refused(self, student: str) -> bool:
        return self.job.students.index(student) in self.outcome.refused


# Maps each student to a mark's finished jobs that they took part in, or to why they have no mark.
DoneByStudent = Mapping[str, Sequence[Done] | Undone]


class Mark(Table):
    """A kind of mark lists its `jobs`, and gives a `score` for their outcomes."""

    points: float = Field(gt=0, le=MOST_POINTS)
    imports: Imports | None = Field(None, description="What work may use of the othello package")

    key: ClassVar[str]
    task: ClassVar[str | None]
    uses: ClassVar[tuple[str, ...]]
    _heading: str = ""

    @property
    def heading(self) -> str:
        return self._heading or self.key

    @heading.setter
    def heading(self, heading: str) -> None:
        self._heading = heading

    @property
    def needs(self) -> str:
        """Say what a student who tries their own work lacks for this mark, if anything."""
        return ""

    def check_with(self, terms: "Terms", folder: Path) -> None:
        """Check what depends on the rest of the assignment, and read any files."""
        if self.task not in (None, terms.task):
            raise KeyMistakeError(
                [self.key], f'it is for the task "{self.task}", not "{terms.task}"'
            )

    def allowed(self, terms: "Terms") -> Imports:
        """Say what work may use of the package, for this mark."""
        return self.imports or terms.course.imports or "rules"

    def description(self, terms: "Terms") -> str:
        """Say what earns the points, for the handout."""
        raise NotImplementedError

    def jobs(self, terms: "Terms", seed: int, students: Sequence[str]) -> Iterator[Job]:
        raise NotImplementedError

    def score(self, student: str, done: Sequence[Done]) -> MarkResult:
        raise NotImplementedError

    def scores(self, outcomes: DoneByStudent) -> dict[str, MarkResult]:
        """Score the whole class."""
        return {
            student: self.no_mark(own) if isinstance(own, Undone) else self.score(student, own)
            for student, own in outcomes.items()
        }

    def no_mark(self, why: Undone) -> MarkResult:
        summary, _, details = why.reason.partition("\n")
        return MarkResult(self.heading, None, self.points, summary, details.strip("\n"))


def _groups(names: str | list[str], _folder: Path) -> list[str]:
    return groups_among(names)


class Suite(Mark):
    """The program earns points for the groups of tests of UVa 220 that it passes."""

    groups: Annotated[list[str], read_by(_groups, str | list[str])] = Field(
        default_factory=lambda: groups_among(None), description="Which groups of tests to run"
    )

    key, task, uses = "groups", "judge", ("time_limit", "output_limit")
    _heading: str = "suite"

    def check_with(self, terms: "Terms", folder: Path) -> None:
        if terms.task != "judge" and "groups" not in self.model_fields_set:
            cause = "say what they are for, with against, check, tests, manual or the like"
            raise KeyMistakeError(["points"], cause)
        super().check_with(terms, folder)

    def allowed(self, terms: "Terms") -> Imports:
        return self.imports or terms.course.imports or "none"

    def description(self, terms: "Terms") -> str:
        spacing = "A group that is wrong only in its spacing earns half."
        return f"equal shares for these groups of tests: {', '.join(self.groups)}. {spacing}"

    def jobs(self, terms: "Terms", seed: int, students: Sequence[str]) -> Iterator[Job]:
        task = SuiteTask(self.allowed(terms), terms.run_limits, seed, tuple(self.groups))
        return (Job(task, (student,)) for student in students)

    def score(self, student: str, done: Sequence[Done]) -> MarkResult:
        report = _report_in(done)
        verdicts = [group.verdict for group in report.groups]
        report = replace(
            report, groups=Scheme(report.seed, self.groups, self.points).results(verdicts)
        )
        summary = report.verdict.replace("_", " ")
        details = "" if report else findings_of(report)
        result = _result(self, report, report.score, summary, details)
        return replace(result, report=report)


class Check(Mark):
    """A Python function earns the points if it passes every test of one exercise."""

    check: str = Field(json_schema_extra={"enum": list(ALL_EXERCISES)})

    key, task, uses = "check", None, ("time_limit", "seconds_to_load")

    def check_with(self, terms: "Terms", folder: Path) -> None:
        with about("check"):
            if self.check not in ALL_EXERCISES:
                raise OthelloError(f"it must be one of {', '.join(ALL_EXERCISES)}")
        self.heading = self.check

    def allowed(self, terms: "Terms") -> Imports:
        """Withhold the rules from students who must write them, but give them for a search."""
        given = self.imports or terms.course.imports or "none"
        return "rules" if given == "none" and self.check in SEARCH_EXERCISES else given

    def description(self, terms: "Terms") -> str:
        return f"the function {self.check}, if it passes every test"

    def jobs(self, terms: "Terms", seed: int, students: Sequence[str]) -> Iterator[Job]:
        access: Access = self.allowed(terms)
        if access == "none" and any(mark.allowed(terms) != "none" for mark in terms.marks):
            access = "names"  # The same file may import the rules for another mark.
        task = CheckTask(access, terms.run_limits, seed, self.check)
        return (Job(task, (student,)) for student in students)

    def score(self, student: str, done: Sequence[Done]) -> MarkResult:
        report = _report_in(done)
        if report:
            return _result(self, report, self.points, "passed", "")
        return _result(self, report, 0.0, "failed", report.error or "")


class Manual(Mark):
    """The teacher gives these points by hand, in the file of adjustments."""

    manual: str = Field(min_length=1, description="Its column in the file of adjustments")

    key, task, uses = "manual", None, ()

    @property
    def needs(self) -> str:
        return "the teacher"

    def check_with(self, terms: "Terms", folder: Path) -> None:
        self.heading = self.manual.strip()
        with about("manual"):
            if self.heading.casefold() in RESERVED_COLUMNS:
                raise OthelloError(f"the tables have a column {self.heading}; choose another name")

    def description(self, terms: "Terms") -> str:
        return f"{self.heading}, which your teacher marks"

    def jobs(self, terms: "Terms", seed: int, students: Sequence[str]) -> Iterator[Job]:
        return iter(())

    def score(self, student: str, done: Sequence[Done]) -> MarkResult:
        return MarkResult(self.heading, None, self.points, "not yet given", ran=False, manual=True)


def _report_in(done: Sequence[Done]) -> Report:
    assert done[0].outcome.report is not None
    return done[0].outcome.report


def _result(mark: Mark, report: Report, score: float, summary: str, details: str) -> MarkResult:
    ran = report.verdict != "not_run"
    if not ran:
        reason, _, details = (report.error or "").partition("\n")
        summary = f"not run: {reason}"
    mistake = "" if report else report.mistake or summary
    score, details = round(score, 2), details.strip("\n")
    return MarkResult(mark.heading, score, mark.points, summary, details, mistake, ran)
