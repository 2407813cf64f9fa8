"""Marks one submission in a scratch folder, and tells its faults from the machine's."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from othello import ArgumentError
from othello._course.build import (
    BUILD_LIMITS,
    WORK,
    Builder,
    MissingToolError,
    is_disk_full,
    run_build,
    shows_shortage,
)
from othello._course.recognise import Recognised
from othello._course.submission import Submission, Work
from othello._course.unpacking import UnusableError, is_archive
from othello._support.files import is_shortage
from othello._support.processes.child import Command, words_of
from othello._support.processes.limits import Limits
from othello._support.processes.run import Program
from othello._support.processes.watchdog import scratch_folder
from othello.teaching._grading.program import grade_program
from othello.teaching._grading.report import Report, Scheme

_PLACEHOLDER = re.compile(r"\{(|name|scratch)\}")


@dataclass(frozen=True)
class Commands:
    """A teacher's own way to build and run each submission."""

    run: list[str]
    build: list[str]

    @classmethod
    def checked(cls, command: Command | None, build: Command | None) -> "Commands | None":
        if command is None:
            if build is not None:
                raise ArgumentError("a build command needs a command to run too")
            return None
        commands = cls(words_of(command), [] if build is None else words_of(build))
        if not any("{}" in word or "{name}" in word for word in commands.run + commands.build):
            raise ArgumentError("the command needs {} where the submission's path belongs")
        return commands

    @property
    def shares_a_file(self) -> bool:
        """Whether every build writes to one place, such as ./a.out."""
        return not any(map(_PLACEHOLDER.search, self.run))


@dataclass(frozen=True)
class Marker:
    commands: Commands | None
    builder: Builder
    limits: Limits
    scheme: Scheme

    def fingerprint(self, submission: Submission) -> str:
        """It changes with the work, and with how that is run. Journals store it."""
        time, memory, output = self.limits.time, self.limits.memory, self.limits.output
        limits = f"Limits({time=}, {memory=}, {output=})"
        way = f"{self.builder.fingerprint(submission)} {self.commands!a} {limits}"
        return hashlib.sha256(way.encode()).hexdigest()

    def mark(self, submission: Submission, *, is_alone: bool) -> Report:
        """Unless it `is_alone`, a failure that a classmate's program may have caused is no mark."""
        try:
            report = self._mark_if_there_is_room(submission, is_alone)
        except Exception as error:
            if not (isinstance(error, OSError) or is_shortage(error)):
                raise
            report = self.scheme.unmarked(f"The grader failed: {error}")
        return replace(report, id=submission.id, late=submission.is_late)

    def _mark_if_there_is_room(self, submission: Submission, is_alone: bool) -> Report:
        if is_disk_full():
            return self.scheme.unmarked("The disk for temporary files is full.")
        with scratch_folder() as scratch:
            report = self._marked(submission, scratch)
            errors = report.failure.stderr if report.failure else report.error or ""
            is_doubtful = not report and shows_shortage(errors)
        if is_doubtful and not is_alone:
            return self.scheme.unmarked("The machine ran short while it was marked.")
        return report

    def _marked(self, submission: Submission, scratch: Path) -> Report:
        language, work = "", Work(scratch / WORK)
        try:
            if self.commands is None:
                work = self.builder.copy(submission, scratch)
                found = self.builder.find_program(work)
                language = found.main.language.name
                report = self.test(found, scratch)
            else:
                path, work = _for_a_command(submission, work.folder)
                if work.problems and not work.marked:
                    raise work.problems[0]
                report = self._by_commands(self.commands, path, submission.name, scratch)
        except UnusableError as error:
            report = self.scheme.not_run(str(error), error.kind)
        except MissingToolError as error:
            report = self.scheme.unmarked(str(error))
        marked, left_out = tuple(work.marked), tuple(work.left_out)
        return replace(report, language=language, marked_files=marked, left_out=left_out)

    def test(self, found: Recognised, scratch: Path) -> Report:
        """On the suite."""
        built = self.builder.build(found, scratch)
        return grade_program(self.builder.program(built, self.limits), self.scheme)

    def _by_commands(self, commands: Commands, path: Path, name: str, scratch: Path) -> Report:
        (scratch / "scratch").mkdir()
        values = {"": str(path), "name": name, "scratch": str(scratch / "scratch")}

        def program(template: Sequence[str], limits: Limits) -> Program:
            words = [_PLACEHOLDER.sub(lambda key: values[key[1]], word) for word in template]
            return Program(words, limits, cancelled=self.builder.cancelled)

        try:
            if commands.build:
                run_build(program(commands.build, BUILD_LIMITS))
            return grade_program(program(commands.run, self.limits), self.scheme)
        except OSError as error:
            if is_shortage(error):
                raise
            names_a_tool = error.filename in commands.build[:1] + commands.run[:1]
            if names_a_tool and Path(error.filename).name == error.filename:
                raise MissingToolError(f"It could not be started: {error}") from None
            return self.scheme.not_started(error)


def _for_a_command(submission: Submission, folder: Path) -> tuple[Path, Work]:
    """What `{}` stands for: the one file or folder, or else a folder in which all are gathered."""
    if len(submission.parts) == 1:
        ((name, path),) = submission.parts.items()
        is_unchanged = name in ("", path.name) and not (submission.id and is_archive(path))
        # Python imports from a script's folder first, so one `copy.py` would break every classmate.
        if is_unchanged and not (path.suffix.lower() == ".py" and path.is_file()):
            names = [name.as_posix() for name, _ in submission.files()]
            return path, Work(path, marked=names, left_out=submission.left_out)
    work = submission.copy_to(folder)
    work.marked = sorted(str(origin.name) for origin in work.origins.values())
    is_one_file = len(submission.parts) == 1 and (folder / name).is_file()
    return folder / name if is_one_file else folder, work
