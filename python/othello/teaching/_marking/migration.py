"""Opens the folders of results whose journals are in version 1 of the format.

The journal's `kind` tells which command wrote it: "marking" is `grade --class`, "tournament" is
`tournament --class`, and the third is "assignment". Its entries have fingerprints of the work and
of how it was run. We compute those again in the old way, to tell which outcomes still hold.
"""

import hashlib
import itertools
import math
import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from othello import ArgumentError, Position
from othello._games.openings import random_plies_in
from othello._games.played import PlayedGame
from othello._results.folder import UPLOAD
from othello._results.journal import Journal, Stored, read_json
from othello._support.arguments import FULL_SCORE, shares_of
from othello.teaching._exercises.statements import EXERCISES
from othello.teaching._grading.report import Report
from othello.teaching._marking.game_marks import Positions
from othello.teaching._marking.gradebook import Gradebook
from othello.teaching._marking.languages import located_commands
from othello.teaching._marking.marks import Check, Job, Mark, Suite
from othello.teaching._marking.names import labels_of
from othello.teaching._marking.pipeline import Pipeline
from othello.teaching._marking.roster import ANY_ENDING, Roster, Student
from othello.teaching._marking.submission import Submission, one_submission
from othello.teaching._marking.tasks import (
    PLACES,
    GameTask,
    JobOutcome,
    MoveTask,
    errors_in,
    missing_modules,
    with_names,
)
from othello.teaching._marking.terms import Terms
from othello.teaching._marking.upload import Sent

_TIMES = ("seconds_per_move", "seconds_per_game", "seconds_to_load")
_RUN_LIMITS = ("time_limit", "memory_limit", "output_limit")


def assignment_of(stored: Stored, folder: Path) -> dict[str, Any]:
    """Turn the stored flags of `grade` or `tournament` into the options of an assignment."""
    old, home = stored.options, stored.options.get("current_folder") or os.getcwd()
    if stored.kind == "assignment":
        return {}
    submission = {"languages": old.get("languages"), "imports": old.get("allow_othello") and "all"}
    if old.get("command"):
        submission |= located_commands(old.get("build") or [], old["command"], home)
    tables: dict[str, Any] = {"submission": {key: one for key, one in submission.items() if one}}
    if stored.kind == "marking":
        limits = {key: old[key] for key in _RUN_LIMITS if key in old}
        tables |= {"task": "judge", "marks": [{"groups": old["groups"], "points": old["points"]}]}
    else:
        limits = _limits_of_a_tournament(stored)
        baselines = old.get("against") or {name: name for name in _baselines_in(folder)}
        marks = [{"against": player, "name": name} for name, player in baselines.items()]
        marks = marks or [{"against": "class"}]
        points = [{"points": share} for share in shares_of(FULL_SCORE, len(marks), digits=2)]
        tables |= {"task": "agent", "marks": list(map(dict.__or__, marks, points))}
    return {"assignment": tables | {"limits": limits}, "seed": old["seed"], "folder": home}


def _limits_of_a_tournament(stored: Stored) -> dict[str, Any]:
    old, played = stored.options, [entry["key"][2] + 1 for entry in stored.entries]
    limits = {key: old[key] or math.inf for key in _TIMES}
    limits |= {"size": old["size"], "games": old.get("games") or max(played, default=10)}
    limits |= {"memory_limit": old["memory_limit"]} if old["memory_limit"] else {}
    if (plies := random_plies_in(old["openings"])) is not None:
        return limits | {"opening_plies": plies}
    return limits | ({"openings": old["openings_file"]} if old.get("openings_file") else {})


def _baselines_in(folder: Path) -> list[str]:
    """Read the baselines' names from the columns of marks.json, for options that lack them."""
    columns: dict[str, Any] = next(iter(read_json(folder / "marks.json", list)), {})
    return [name.removeprefix("against ") for name in columns if name.startswith("against ")]


def _students_in(stored: Stored, folder: Path) -> dict[str, Student]:
    """Return the old run's students, by the labels that its journal's entries use."""
    rows = read_json(folder / "marks.json", list)
    labels = labels_of((row["name"], row["id"]) for row in rows)
    labels |= {(name, id): label for name, id, label in stored.options.get("students", [])}
    students = {label: Student(*who) for who, label in labels.items()}
    for row in rows:
        student = students[labels[row["name"], row["id"]]]
        student.late, student.language = row["late"], row["language"]
    if stored.kind == "marking":
        for entry in stored.entries:
            report = entry["report"]
            name = entry.get("student", entry["name"].removesuffix(f" ({report['id']})"))
            students[entry["name"]] = Student(
                name,
                report["id"],
                late=report["late"] if report["id"] else None,
                language=report["language"],
                marked=report.get("marked_files", []),
                left_out=report.get("left_out", []),
            )
    for label, student in students.items():
        student.files = f"the work that {label} had"
    return students


def options_of(journal: Journal[JobOutcome]) -> dict[str, Any]:
    assert journal.version_1
    assert journal.folder
    stored = journal.version_1
    students = list(_students_in(stored, journal.folder).values())
    options = {key: stored.options.get(key) for key in ("layout", "gradebook", "column")}
    if stored.kind == "marking" and not any(one.id or one.language for one in students):
        options["layout"] = "plain"  # With a command, each entry of a folder was a student.
    return options | {"seed": stored.options.get("seed", 0), "class": students, "migrated": True}


def sent_from(folder: Path, exported: Gradebook) -> Sent:
    """Work out what an old run uploaded, which was every mark in the folder's table."""
    if not (folder / UPLOAD).exists():
        return Sent()
    rows = [row for row in read_json(folder / "marks.json", list) if row["score"] is not None]
    marks = {
        one.id: row["score"] for row in rows for one in exported.rows_of(row["name"], row["id"])
    }
    is_older = exported.modified <= (folder / UPLOAD).stat().st_mtime_ns
    return Sent(exported.heading, marks, exported.modified if is_older else 0)


def adopt_outcomes(
    journal: Journal[JobOutcome], terms: Terms, roster: Roster, pipeline: Pipeline
) -> None:
    """Put each outcome that still holds into the journal, for the job that it answers."""
    old = _OldOutcomes(journal, terms, roster)
    for mark, jobs in zip(terms.marks, pipeline.jobs, strict=True):
        repeats: dict[object, Iterator[int]] = defaultdict(itertools.count)
        for job in jobs:
            outcome = old.outcome_of(mark, job, next(repeats[job.students]))
            is_here = any(label in roster.submissions for label in job.students)
            if outcome and not (is_here and outcome.missing):
                journal.results[pipeline.personal_key_of(job)] = outcome
                roster.new_work -= set(job.students)
    stored = old.stored
    players = {name for entry in stored.entries for name in entry.get("key", [])[:2]}
    strangers = players - roster.students.keys() - _students_in(stored, old.folder).keys()
    if stored.kind == "tournament" and strangers and terms.marks[0].needs == "the class":
        raise ArgumentError(f"{min(strangers)} played in {journal.folder}; give --against again")
    has_lost_its_limits = stored.kind == "marking" and "time_limit" not in stored.options
    is_told = "time_limit" in terms.limits.model_fields_set
    if has_lost_its_limits and stored.entries and not (journal.results or is_told):
        raise ArgumentError(
            f"{journal.folder} does not store its limits and commands, and these would replace"
            " every mark; give them as before, with --time-limit"
        )


class _OldOutcomes:
    def __init__(self, journal: Journal[JobOutcome], terms: Terms, roster: Roster) -> None:
        assert journal.version_1
        assert journal.folder
        self.stored, self._journal, self._terms = journal.version_1, journal, terms
        self.folder = journal.folder
        self._seed = journal.options["seed"]
        self._openings = terms.openings(self._seed).name
        # An entry names a student by the label that they had in the old run.
        old = _students_in(self.stored, journal.folder)
        self._labels: dict[str, list[str]] = defaultdict(list)
        by_identity = {(one.name, one.id): label for label, one in roster.students.items()}
        for label, student in old.items():
            self._labels[by_identity.get((student.name, student.id), "")].append(label)
        self._entries: dict[str, list[dict[str, Any]]] = defaultdict(list)
        for entry in reversed(self.stored.entries):
            for label in set(entry["key"][:2] if "key" in entry else [entry["name"]]):
                self._entries[label].append(entry)
        # Students missing from the download get no fingerprint: their work cannot have changed.
        self._fingerprints = {
            label: list(self._fingerprints_of(one, roster.students[label]))
            for label, one in roster.submissions.items()
        }

    def outcome_of(self, mark: Mark, job: Job, repeat: int) -> JobOutcome | None:
        """Find a job's old outcome. `repeat` counts the mark's earlier jobs for these students."""
        labels = self._labels.get(job.students[0]) or job.students[:1]
        for entry in (entry for label in labels for entry in self._entries[label]):
            if "report" in entry and isinstance(mark, Suite | Check):
                if self._is_report_of(entry, mark, job):
                    report = self._journal.checked(Report, entry["report"])
                    errors = report.failure.stderr if report.failure else report.error
                    return JobOutcome(report=report, missing=missing_modules([errors]))
            elif "game" in entry and (sides := self._sides_in(entry, mark, job, repeat)):
                game = with_names(self._journal.checked(PlayedGame, entry["game"]), PLACES, sides)
                if isinstance(job.task, GameTask):
                    game = replace(game, opening_plies=len(job.task.opening.history))
                if not (job.baseline and any(one.player == PLACES[1] for one in game.forfeits)):
                    missing = missing_modules([errors_in(game, place) for place in PLACES])
                    return JobOutcome(game, missing=missing)
        return None

    def _is_report_of(self, entry: dict[str, Any], mark: Suite | Check, job: Job) -> bool:
        report, limits, course = entry["report"], job.task.limits, self._terms.course
        groups = mark.groups if isinstance(mark, Suite) else [mark.check]
        has_same_groups = [one["name"] for one in report["groups"]] == groups
        if report["verdict"] == "unmarked" or report["seed"] != self._seed or not has_same_groups:
            return False
        commands = ["None"]
        if self.stored.kind == "marking" and course.run:
            home = os.path.join(self.stored.options.get("current_folder") or os.getcwd(), "")
            written = f"Commands(run={course.run!a}, build={course.build or []!a})"
            commands = [written, written.replace(f"'{ascii(home)[1:-1]}", "'")]
        shown = f"Limits(time={limits.time}, memory={limits.memory}, output={limits.output})"
        works = self._fingerprints.get(job.students[0])
        ways = itertools.product(works or [], commands)
        return not works or entry["fingerprint"] in [_hash(f"{a} {b} {shown}") for a, b in ways]

    def _sides_in(self, entry: dict[str, Any], mark: Mark, job: Job, repeat: int) -> list[str]:
        """If `entry` is this job's game, return its players' old labels in the job's order."""
        black, white, old_repeat, *fingerprints = entry["key"]
        task, of = job.task, dict(zip([black, white], fingerprints, strict=True))
        first = black if black in (self._labels.get(job.students[0]) or job.students[:1]) else white
        sides = [first, white if first == black else black]
        setting = self._openings
        if isinstance(mark, Positions) and isinstance(task, MoveTask):
            fits = black == white and old_repeat == repeat
            # The old fingerprint had the boards without their goal.
            setting = repr([Position(one, goal="most") for one in mark.set_positions.positions])
        elif isinstance(task, GameTask) and task.baseline:
            setting += task.baseline.modules
            baseline = self._in_key(task.baseline.facts[0], setting)
            fits = old_repeat == repeat and black != white and of[sides[1]] == baseline
        elif isinstance(task, GameTask):
            others = self._labels.get(job.students[1]) or job.students[1:]
            fits = first == black and white in others and old_repeat // 2 == repeat
        else:
            return []
        for label, side in zip(job.students if fits else [], sides, strict=False):
            if works := self._fingerprints.get(label):
                fits = fits and of[side] in [self._in_key(work, setting) for work in works]
        return sides[: 1 if black == white else 2] if fits else []

    def _in_key(self, fingerprint: str, setting: str) -> str | None:
        """Return a player's fingerprint as it would stand in the old key of a game."""
        terms, old, limits = self._terms, self.stored.options, self._terms.game_limits
        clocks = [limits.time, limits.time_per_game, limits.time_to_load, limits.memory]
        if self.stored.kind == "assignment":
            conditions = [setting, self._seed, terms.limits.size, terms.goal, *clocks]
            return _hash(fingerprint + ascii(conditions))[:16]
        now = [self._seed, terms.limits.size, self._openings, "most", *clocks]
        before = [old["seed"], old["size"], old["openings"], terms.goal]
        before += [old[key] or math.inf for key in (*_TIMES, "memory_limit")]
        return fingerprint[:16] if now == before else None

    def _fingerprints_of(self, submission: Submission, student: Student) -> Iterator[str]:
        """Yield each fingerprint that the work may have had, since not every setting was stored."""
        course, memory = self._terms.course, self._terms.game_limits.memory
        languages = [
            one for one in course.languages if {ANY_ENDING, *one.endings} & {*student.endings}
        ]
        contents = [student.files]
        if course.run and list(submission.parts) == [""] and not submission.id:
            folder = submission.parts[""]
            contents.append(Submission("", parts={folder.name: folder}).fingerprint())
        own = self._course_fingerprint() if self.stored.kind == "assignment" else ""
        for files, limit, end in itertools.product(
            contents, [memory, int(memory)], ["", " isolated"]
        ):
            yield _hash(f"{files} {(languages, limit, course.imports == 'all')!a}{own}{end}")

    def _course_fingerprint(self) -> str:
        course, marks = self._terms.course, self._terms.marks
        writes_rules = any(
            isinstance(mark, Suite) or (isinstance(mark, Check) and mark.check in EXERCISES)
            for mark in marks
        )
        imports = course.imports or ("none" if writes_rules else "rules")
        names = [*(course.entry or [None, None]), course.adapter and course.adapter.name]
        files = [course.starter, course.provided, course.adapter and course.adapter.path]
        contents = [file and one_submission(file).fingerprint() for file in files]
        return ascii([imports, course.build, course.run, *names, *contents])


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
