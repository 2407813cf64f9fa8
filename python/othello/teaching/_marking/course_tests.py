"""Defines the kinds of mark that run a course's own tests: a pytest file, or a test program."""

import builtins
import importlib.util
import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Annotated
from xml.etree import ElementTree

from pydantic import Field

from othello import OthelloError, _guest
from othello._sandbox.jobs import TryAloneError, Undone
from othello._sandbox.limits import Limits
from othello._sandbox.run import Run, run_once
from othello._support.files import read_at_most
from othello._support.text import clipped, counted
from othello.teaching._marking.copies import Copies
from othello.teaching._marking.course import command_in, placeholders_in
from othello.teaching._marking.finding_tests import tests_in
from othello.teaching._marking.marks import Done, DoneByStudent, Job, Mark
from othello.teaching._marking.report import MarkResult
from othello.teaching._marking.submission import files_in
from othello.teaching._marking.tasks import JobOutcome, OwnTestResult, Task
from othello.teaching._marking.toml_tables import about, existing_file, read_by
from othello.teaching._marking.unpacking import UnusableError

if TYPE_CHECKING:
    from othello.teaching._marking.terms import Terms

_LARGEST_FILE_MIB = 1
_LONGEST_DETAILS = 2000
# A test function may have many cases. Together they have this many times the limit of one.
CASES_IN_TIME = 10
_OUT_OF_TIME, _NOT_LOADED = "ran out of time", "could not be loaded"
_LIMITS = {"time": _OUT_OF_TIME, "memory": "used too much memory", "output": "printed too much"}
_SOMETHING_MISSING = re.compile("No such file or directory|ModuleNotFoundError|: not found")


@dataclass(frozen=True, eq=False)
class _OwnTestTask(Task):
    def _launched(self, work: Copies, words: list[str], limits: Limits, **files: bytes) -> Run:
        with work.command(words, files, self.seed) as launch:
            return run_once(launch, "", limits)

    def _tested(self, work: Copies) -> OwnTestResult:
        raise NotImplementedError

    def _run(self, works: Sequence[Copies], is_alone: bool) -> JobOutcome:
        try:
            tested = self._tested(works[0])
        except UnusableError as error:
            tested = OwnTestResult(
                0, f"not run: {error.summary}", error.details, ran=False, is_unusable=True
            )
        if not is_alone and tested.fault in (_LIMITS["time"], _LIMITS["memory"]):
            raise TryAloneError
        works[0].errors = tested.details if tested.fault else None
        return JobOutcome(trial=tested)


@dataclass(frozen=True, eq=False)
class _CommandTask(_OwnTestTask):
    words: list[str]

    def _facts(self) -> list[object]:
        return ["command", self.words]

    def _tested(self, work: Copies) -> OwnTestResult:
        run = self._launched(work, self.words, self.limits)
        if not (run.exceeded or run.exit_code):
            return OwnTestResult(1)
        fault = _LIMITS[run.exceeded] if run.exceeded else f"ended with exit code {run.exit_code}"
        printed = run.stdout[-_LONGEST_DETAILS:].decode(errors="backslashreplace")
        is_doubtful = bool(_SOMETHING_MISSING.search(run.stderr))
        return OwnTestResult(0, fault, printed + run.stderr, is_doubtful=is_doubtful)


@dataclass(frozen=True, eq=False)
class _PytestTask(_OwnTestTask):
    """Runs one `test` with pytest, after writing `source` into the work under the name `file`."""

    file: str
    source: bytes
    test: str
    has_conftest: bool

    def _facts(self) -> list[object]:
        return ["pytest", self.file, self.source.decode("latin-1"), self.test, self.has_conftest]

    def _tested(self, work: Copies) -> OwnTestResult:
        own_conftest = f"--confcutdir={PurePosixPath(self.file).parent}"
        words = ["{python}", str(Path(_guest.FOLDER, "pytests.py")), str(self.limits.time)]
        words += [
            f"{self.file}::{self.test}",
            own_conftest if self.has_conftest else "--noconftest",
        ]
        in_all = self.limits.time_to_load + CASES_IN_TIME * self.limits.time
        limits = replace(self.limits, time=in_all, output=16)
        return _result_in_report(self._launched(work, words, limits, **{self.file: self.source}))


def _result_in_report(run: Run) -> OwnTestResult:
    """Read pytest's report. The share is the cases that passed, out of all that it collected."""
    count, _, xml = run.stdout.partition(b"\n")
    try:
        cases = list(ElementTree.fromstring(xml).iter("testcase"))
        total = int(count)
    except (ElementTree.ParseError, ValueError):
        return OwnTestResult(0, _LIMITS.get(run.exceeded or "", "ended early"), run.stderr)
    faults = [one for case in cases for one in case if one.tag in ("failure", "error", "skipped")]
    passed = sum("name" in case.attrib and not set(case) & set(faults) for case in cases)
    if total and passed == total:
        return OwnTestResult(1)
    details = clipped(faults[0].text or "", _LONGEST_DETAILS) if faults else run.stderr
    if not total:
        return OwnTestResult(0, f"{_NOT_LOADED}{_exception_in(details)}", details, ran=False)
    fault = f"failed{_exception_in(details)}" if faults else "ended early"
    if faults and faults[0].get("message", "").endswith(_OUT_OF_TIME):
        fault = _OUT_OF_TIME
    # The other two tags are for a case that was skipped, or whose fixtures failed.
    is_doubtful = any(
        one.tag != "failure" or _SOMETHING_MISSING.search(one.get("message", "")) for one in faults
    )
    return OwnTestResult(
        min(passed / total, 1), fault, details, is_doubtful=is_doubtful and not passed
    )


def _exception_in(traceback: str) -> str:
    """Name the exception only if it is built in, since work could spell a secret in a name."""
    names = re.findall(r"^E +(\w+Error)\b", traceback, re.MULTILINE)
    return f" ({names[-1]})" if names and hasattr(builtins, names[-1]) else ""


class _OwnTestMark(Mark):
    task = None

    def scores(self, outcomes: DoneByStudent) -> dict[str, MarkResult]:
        """If a test runs properly for nobody in a whole class, suspect the teacher's own files."""
        own = [done for done in outcomes.values() if not isinstance(done, Undone)]
        for of_one_test in zip(*own, strict=True):
            results = [one.own_test for one in of_one_test]
            if len(results) > 1 and all(one.is_doubtful or not one.ran for one in results):
                shown = max(results, key=lambda one: one.ran)
                doubt = f"a test runs for nobody, so the course's files may be wrong: {shown.fault}"
                return dict.fromkeys(outcomes, self.no_mark(Undone(f"{doubt}\n{shown.details}")))
        return super().scores(outcomes)


class Tests(_OwnTestMark):
    """Work earns points for the share of the teacher's pytest or unittest tests that it passes."""

    tests: str = Field(description="A file of tests")
    withheld: bool = Field(False, description="In a handout, the teacher keeps this file")

    key, uses = "tests", ("time_limit", "seconds_to_load")
    _source: bytes = b""
    _tests: list[str]
    _given_as: PurePosixPath | None = None

    @property
    def given_as(self) -> PurePosixPath | None:
        """Return the name under which students are given the file, or `None` if it is secret."""
        return self._given_as

    @property
    def needs(self) -> str:
        return "tests that the teacher has" if self.withheld else ""

    def check_with(self, terms: "Terms", folder: Path) -> None:
        self.heading = Path(self.tests).name
        if not self.withheld:
            with about("tests"):
                path = existing_file(self.tests, folder)
                self._source = read_at_most(path, _LARGEST_FILE_MIB)
                self._tests = tests_in(self._source, path.name)
            self._given_as = terms.course.name_as_given(path)

    def description(self, terms: "Terms") -> str:
        tests = f"the tests in {self.given_as}" if self.given_as else "your teacher's tests"
        return f"the share of {tests} that pass"

    def jobs(self, terms: "Terms", seed: int, students: Sequence[str]) -> Iterator[Job]:
        if importlib.util.find_spec("pytest") is None:
            raise OthelloError(f"{self.heading} needs pytest: python -m pip install pytest")
        file = self.given_as or PurePosixPath(Path(self.tests).name)
        has_conftest = file.with_name("conftest.py") in files_in(terms.course.provided)
        rules = self.allowed(terms), terms.run_limits, seed, str(file), self._source
        tasks = [_PytestTask(*rules, test, has_conftest) for test in self._tests]
        return (Job(task, (student,)) for student in students for task in tasks)

    def score(self, student: str, done: Sequence[Done]) -> MarkResult:
        results = {test: one.own_test for test, one in zip(self._tests, done, strict=True)}
        failed = {test: tested for test, tested in results.items() if tested.fault}
        score = round(self.points * sum(one.share for one in results.values()) / len(results), 2)
        summary = f"passed {len(results) - len(failed)} of {counted(len(results), 'test')}"
        result = MarkResult(self.heading, score, self.points, summary)
        if not failed:
            return result
        first = next(iter(failed.values()))
        ran = any(tested.ran for tested in results.values())
        faults = {f"{test} {one.fault}": one.details for test, one in failed.items()}
        if not ran:  # If no test ran, they all failed for the same reason.
            summary, faults = first.fault, {"": first.details}
        whole = "\n".join(f"{what}\n{textwrap.indent(why, '  ')}" for what, why in faults.items())
        result = replace(result, summary=summary, mistake=f"{self.heading} fails", ran=ran)
        if self.given_as or first.is_unusable:
            return replace(result, details=whole.strip("\n"))
        return replace(result, details="\n".join(faults), private=whole.strip("\n"))


class Command(_OwnTestMark):
    """Work earns the points if a test program, run beside the built work, exits with 0."""

    command: Annotated[list[str], read_by(command_in, str | list[str])] = Field(
        description="The command that runs the test program"
    )

    key, uses = "command", ("time_limit", "output_limit")

    def check_with(self, terms: "Terms", folder: Path) -> None:
        with about("command"):
            if not self.command:
                raise OthelloError("it cannot be empty")
            for found in placeholders_in(" ".join(self.command)):
                if found not in ("program", "folder", "python"):
                    raise OthelloError("its placeholders are {program}, {folder} and {python}")
        self.heading = Path(next((w for w in self.command if w != "{python}"), "command")).name

    def description(self, terms: "Terms") -> str:
        return f"passing the test program {self.heading}"

    def jobs(self, terms: "Terms", seed: int, students: Sequence[str]) -> Iterator[Job]:
        task = _CommandTask(self.allowed(terms), terms.run_limits, seed, self.command)
        return (Job(task, (student,)) for student in students)

    def score(self, student: str, done: Sequence[Done]) -> MarkResult:
        tested = done[0].own_test
        summary = tested.fault or "passed"
        mistake = tested.fault and f"{self.heading} fails"
        score = tested.share * self.points
        return MarkResult(
            self.heading, score, self.points, summary, tested.details, mistake, tested.ran
        )
