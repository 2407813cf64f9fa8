"""Marks some students' work by an assignment's terms. One student is a class of one."""

import functools
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar, cast

from othello import ArgumentError
from othello._results.journal import Journal, key_of
from othello._sandbox.jobs import JobFunction, Undone, run_jobs
from othello._support.progress import progress_bar
from othello.teaching._marking.copies import Confinement, Prepared
from othello.teaching._marking.doubts import doubts_in_games, doubts_in_reports
from othello.teaching._marking.game_marks import Against, PlayedMark, Positions
from othello.teaching._marking.marks import Check, Done, DoneByStudent, Job, Mark, Suite
from othello.teaching._marking.prepare import Preparer
from othello.teaching._marking.report import MarkResult
from othello.teaching._marking.roster import ANY_ENDING, Roster, Student
from othello.teaching._marking.submission import one_submission
from othello.teaching._marking.tasks import JobOutcome
from othello.teaching._marking.terms import Terms

R = TypeVar("R")

# This label cannot clash with a student's, since no student's name has a slash.
_STARTER = "/starter"
# These are enough for the starter to meet passes, with both colours.
_STARTERS_GAMES = 20
_NOT_YET = Undone("Not marked yet.")
_ABSENT = Undone(
    "the work is not in this download, and has no result for the assignment as it is now"
)
_REFUSED = "It tried to use a part of the othello package that is not allowed"
_REFUSALS = {
    "rules": "It tried to use the othello package's engine (its search, playouts or judge), but"
    " only the rules are allowed.",
    "none": "It tried to use the othello package, which is not allowed.",
}


@dataclass(frozen=True)
class Resources:
    """Says how a run gets its jobs done. None of this can change a mark."""

    scratch: Path
    workers: int
    executor: Executor | None
    progress: bool | None


def _label_of(baselines_work: Path) -> str:
    return f"/{baselines_work}"


class Pipeline:
    """Marks a roster: `run` does the jobs, and `results` scores those that are finished."""

    def __init__(
        self,
        terms: Terms,
        seed: int,
        roster: Roster,
        journal: Journal[JobOutcome],
        confinement: Confinement,
        resources: Resources,
        *,
        is_class: bool,
    ) -> None:
        """With `is_class`, a failure of every student is blamed on the set-up."""
        self._is_class = is_class
        self._terms = terms
        self._seed = seed
        self._journal = journal
        self._resources = resources
        self._students, self._confinement = dict(roster.students), confinement
        self._labels = list(roster.students)
        self._preparer = Preparer(terms, confinement, resources.scratch)
        self._works = {label: self._key_of_work(one) for label, one in self._students.items()}
        self._submissions = {self._works[label]: one for label, one in roster.submissions.items()}
        self._prepared: dict[str, Prepared | Undone] = {}
        self._undone: dict[str, Undone] = {}
        self._done: dict[object, Done] = {}
        self._starters_jobs: list[Job] = []
        self.jobs = [list(mark.jobs(terms, seed, self._labels)) for mark in terms.marks]
        for path in {job.baselines_work for jobs in self.jobs for job in jobs}:
            if path:
                self._add_teachers_work(_label_of(path), path)

    def _add_teachers_work(self, label: str, path: Path) -> None:
        work, entry = one_submission(path), self._terms.course.entry
        if entry and work.is_one_file and path.suffix == Path(entry.file).suffix:
            work.parts = {entry.file: path}  # Its own name may be that of a provided file.
        self._students[label] = Student(label, files=f"/{work.fingerprint()}", endings=[ANY_ENDING])
        self._works[label] = self._key_of_work(self._students[label])
        self._submissions[self._works[label]] = work

    def _works_of(self, job: Job) -> list[str]:
        baseline = [_label_of(job.baselines_work)] if job.baselines_work else []
        return [self._works[label] for label in [*job.students, *baseline]]

    def _key_of_work(self, student: Student) -> str:
        """Return a hash of the student's files and of how they are built and run."""
        course, endings = self._terms.course, set(student.endings)
        languages = [
            (one.name, one.endings, one.build, one.run)
            for one in course.languages
            if endings & {ANY_ENDING, *one.endings}
        ]
        name = student.name if course.uses("name") else None
        return key_of(student.files, languages, course.facts, course.imports, name)

    def _key_of(self, job: Job) -> str:
        return key_of(job.task.key, self._works_of(job), self._confinement.is_isolated)

    def personal_key_of(self, job: Job) -> str:
        """Return the key of a migrated outcome. It includes names, which could affect old runs."""
        students = [self._students[label] for label in job.students]
        return key_of(self._key_of(job), [(one.name, one.id) for one in students])

    def _outcome_of(self, job: Job) -> JobOutcome | Undone:
        results, key = self._journal.results, self._key_of(job)
        earlier = "migrated" in self._journal.options and results.get(self.personal_key_of(job))
        return earlier or self._undone.get(key) or results.get(key) or _NOT_YET

    def run(self) -> None:
        self._do([job for jobs in self.jobs for job in jobs])
        if (starter := self._terms.course.starter) and self._doubts_in_games():
            # The starter may show that the adapter is sound.
            self._add_teachers_work(_STARTER, starter)
            trial = Against.trial(self._terms, _STARTERS_GAMES)
            for mark in [trial, *(one for one in self._terms.marks if isinstance(one, Positions))]:
                self._starters_jobs += mark.jobs(self._terms, self._seed, [_STARTER])
            self._do(self._starters_jobs)

    def _do(self, jobs: list[Job]) -> None:
        """Run the due jobs student by student, so that an interrupted run has some whole marks."""
        place = {label: number for number, label in enumerate(self._students)}
        in_turn = sorted(jobs, key=lambda job: max(map(place.__getitem__, job.students)))
        due = {self._key_of(job): job for job in in_turn if self._is_due(job)}
        for key, job in list(due.items()):
            absent = [one for one in job.students if self._works[one] not in self._submissions]
            if absent and len(job.students) > 1:  # Nobody would have a mark without that game.
                raise ArgumentError(
                    f"{absent[0]} was in the earlier run, and the round robin needs their work"
                    " again; resume with everybody, or give a new folder"
                )
            if absent:
                self._undone[key] = _ABSENT
                del due[key]
        needed = {work for job in due.values() for work in self._works_of(job)}
        undescribed = [
            work
            for label, work in self._works.items()
            if not self._students[label].is_described(work) and work in self._submissions
        ]
        self._prepare({*needed, *undescribed} - self._prepared.keys())

        def keep(key: str, outcome: JobOutcome | Undone) -> None:
            if isinstance(outcome, Undone):
                self._undone[key] = outcome
            else:
                self._journal.keep(key, outcome)

        ready = {}
        for key, job in due.items():
            works = [self._prepared[work] for work in self._works_of(job)]
            if failures := [one for one in works if isinstance(one, Undone)]:
                keep(key, failures[0])
            else:
                ready[key] = functools.partial(job.task.run, cast(list[Prepared], works))
        self._run_all(ready, keep, "jobs", self._resources.executor)

    def _is_due(self, job: Job) -> bool:
        """Say whether a job has no outcome, or lacked a module that may now be installed."""
        outcome = self._outcome_of(job)
        if isinstance(outcome, Undone):
            return True
        is_here = all(self._works[label] in self._submissions for label in job.students)
        return is_here and bool(outcome.missing)

    def _prepare(self, works: set[str]) -> None:
        if works:
            self._confinement.check()
        handed_in = {self._works[label] for label in self._labels if self._is_class}
        jobs = {
            work: functools.partial(self._preparer.prepare, submission, work in handed_in)
            for work, submission in self._submissions.items()
            if work in works
        }
        self._run_all(jobs, self._prepared.__setitem__, "builds", None)
        for label, student in self._students.items():
            if isinstance(found := self._prepared.get(self._works[label]), Prepared):
                student.prepared, student.language = self._works[label], found.language
                student.marked, student.left_out = found.marked, found.left_out
                student.source = found.source

    def _run_all(
        self,
        jobs: Mapping[str, JobFunction[R]],
        keep: Callable[[str, R | Undone], None],
        unit: str,
        executor: Executor | None,
    ) -> None:
        with progress_bar(unit, shown=self._resources.progress, total=len(jobs)) as bar:

            def keep_and_count(key: str, result: R | Undone) -> None:
                keep(key, result)
                bar.update()

            run_jobs(jobs.items(), keep_and_count, self._resources.workers, executor)

    def _outcomes(
        self, jobs: Iterable[Job], labels: Iterable[str]
    ) -> dict[str, list[Done] | Undone]:
        """Gather each student's outcomes. Games against one who could not play are dropped."""
        done: dict[str, list[Done]] = {label: [] for label in labels}
        undone: dict[str, list[tuple[Job, Undone]]] = defaultdict(list)
        for job in jobs:
            outcome = self._outcome_of(job)
            for label in job.students:
                if isinstance(outcome, Undone):
                    undone[label].append((job, outcome))
                else:  # Marks that have the same job share its game.
                    same = job.task.key, job.students, job.baseline, id(outcome)
                    done[label].append(self._done.setdefault(same, Done(job, outcome)))
        unprepared = {label: self._prepared.get(self._works[label]) for label in undone}
        left_out = {label: why for label, why in unprepared.items() if isinstance(why, Undone)}
        for label, own in undone.items():
            if not done[label] and all(why is not _NOT_YET for _, why in own):
                left_out.setdefault(label, own[0][1])
        lost = {
            label: (job, why)
            for label, own in undone.items()
            for job, why in own
            if left_out.keys().isdisjoint(job.students)
        }
        for job, why in lost.values():
            if len(job.students) > 1:  # Every mark in a round robin waits for that game.
                return {**dict.fromkeys(done, why), **left_out}
        return {**done, **{label: why for label, (_, why) in lost.items()}, **left_out}

    def _doubts_in_games(self) -> dict[str, Undone]:
        course = self._terms.course
        if not (course.adapter or course.has_own_commands or course.provided):
            return {}
        played = zip(self._terms.marks, self.jobs, strict=True)
        games = defaultdict(list)
        for jobs in [
            *(own for mark, own in played if isinstance(mark, PlayedMark)),
            self._starters_jobs,
        ]:
            for label, own in self._outcomes(jobs, self._students).items():
                if not isinstance(own, Undone):
                    for one in own:
                        games[label].append(one.game)
        return doubts_in_games(games, is_class=self._is_class)

    def results(self) -> list[tuple[dict[str, MarkResult], DoneByStudent]]:
        """Return, for each mark, its results and the outcomes that they came from."""
        game_doubts = self._doubts_in_games()
        results: list[tuple[dict[str, MarkResult], DoneByStudent]] = []
        for mark, jobs in zip(self._terms.marks, self.jobs, strict=True):
            outcomes = self._outcomes(jobs, self._labels)
            doubts = game_doubts if isinstance(mark, PlayedMark) else {}
            is_tested = self._is_class and self._terms.course.has_own_commands
            if not doubts and is_tested and isinstance(mark, Suite | Check):
                doubts = doubts_in_reports(outcomes)
            outcomes |= {label: doubt for label, doubt in doubts.items() if label in outcomes}
            scores = mark.scores(outcomes)
            with_refusals = {
                label: self._with_refusal(mark, scores[label], label, outcomes[label])
                for label in scores
            }
            results.append((with_refusals, outcomes))
        return results

    def _with_refusal(
        self, mark: Mark, result: MarkResult, label: str, done: Sequence[Done] | Undone
    ) -> MarkResult:
        """Add a note if the work tried a forbidden import, even if it caught the error."""
        if isinstance(done, Undone) or not any(one.was_refused(label) for one in done):
            return result
        refusal = _REFUSALS.get(mark.allowed(self._terms), "")
        details = f"{refusal}\n\n{result.details}".strip()
        return replace(result, details=details, mistake=result.mistake and _REFUSED)
