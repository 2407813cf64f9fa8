"""From a student's files to a command."""

import contextlib
import hashlib
import os
import re
import shutil
import sys
import tempfile
import threading
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Any

from othello._course import imports
from othello._course.course import Course, is_tool
from othello._course.given_files import complete
from othello._course.imports import Imports
from othello._course.isolation import isolation_for
from othello._course.languages import Language
from othello._course.recognise import Recognised, SourceFile, language_of, recognise, take_whole
from othello._course.submission import Origin, Submission, Work
from othello._course.unpacking import UnusableError, is_archive
from othello._support.files import PathLike
from othello._support.processes.child import this_python
from othello._support.processes.limits import MIB, Limits
from othello._support.processes.run import Program
from othello._support.processes.watchdog import scratch_folder

BUILD_LIMITS = Limits(time=60, memory=4096, output=1)
# The folder, within a scratch folder, that has the student's files.
WORK = "work"
# A program that is run once for each move is given the last three.
PLACEHOLDERS = (
    *("main", "sources", "program", "folder", "class", "python", "heap"),
    *("board", "side", "seconds"),
)
# The rest of Java's memory goes on its code, its stacks and itself.
_HEAP_SHARE = 0.7
_SHORTAGE = re.compile(
    "No space left|quota exceeded|Too many open files|temporarily unavailable|Cannot allocate"
)
_LEAST_FREE_SPACE = 8 * MIB
_NAMES_THE_PROGRAM = re.compile(r"\{(main|sources|class)\}")


class MissingToolError(Exception):
    """This machine lacks a working compiler or interpreter, which is no fault of the student."""


@dataclass(frozen=True)
class Built:
    """How to run a submission: `command`, in `folder`, with `environment` added.

    If it is isolated, the `wrapper` goes before the command.
    """

    command: list[str]
    folder: Path
    environment: dict[str, str]
    wrapper: list[str]


class Builder:
    """Under isolation, the files and folders that are `private` are hidden wherever they lie."""

    def __init__(
        self, course: Course, memory_limit: float, private: Iterable[PathLike | None] = ()
    ) -> None:
        self.course, self.memory_limit = course, memory_limit
        self.cancelled = threading.Event()
        self._isolation = isolation_for(course.isolate, course.tools, private)
        self._trial_errors: dict[str, UnusableError | None] = {}
        self._trying = threading.Lock()

    @contextlib.contextmanager
    def threads(self, count: int) -> Iterator[ThreadPoolExecutor]:
        """For work on many submissions. After Ctrl-C, it stops the programs that are running."""
        pool = ThreadPoolExecutor(count)
        try:
            yield pool
        except BaseException:
            self.cancelled.set()
            raise
        finally:
            pool.shutdown(cancel_futures=True)

    def fingerprint(self, submission: Submission) -> str:
        """It changes with the work, and with how such work is built. Journals store it."""
        files = [file for file, _ in submission.files()]
        endings, is_packed = {file.suffix.lower() for file in files}, any(map(is_archive, files))
        languages = [
            one for one in self.course.languages if is_packed or endings & set(one.endings)
        ]
        way = (languages, self.memory_limit, self.course.imports == "all")
        more = self.course.fingerprint + (" isolated" if self._isolation else "")
        return hashlib.sha256(f"{submission.fingerprint()} {way!a}{more}".encode()).hexdigest()

    def copy(self, submission: Submission, scratch: Path) -> Work:
        return submission.copy_to(scratch / WORK, follows_links=not self._isolation)

    def find_program(self, work: Work) -> Recognised:
        """Once the course's files have been added."""
        course, languages = self.course, self.course.languages
        root = complete(work, course)
        entry = root / course.entry if course.entry else None
        try:
            if _chooses_its_own_files(course) or (entry and not language_of(entry, languages)):
                return take_whole(work, languages, entry, root, course.own_words)
            found = recognise(work, languages, entry)
        finally:
            work.marked += work.notes
        return replace(found, folder=root) if entry or course.has_own_commands else found

    def build(self, found: Recognised, scratch: Path) -> Built:
        """Compile in `scratch`, once the language's tools have been seen to work."""
        language = found.main.language
        if self.course.has_own_commands:  # They may need more than a tiny program has.
            own = {"build": self.course.build, "run": self.course.run}
            changes: dict[str, Any] = {key: one for key, one in own.items() if one is not None}
            language = replace(language, trial="", **changes)
        with self._trying:
            if language.name not in self._trial_errors:
                self._trial_errors[language.name] = self._try_tools(language)
        try:
            return self._built(found, language, scratch)
        except UnusableError:
            if error := self._trial_errors[language.name]:
                raise _broken_tools(language, str(error)) from None
            raise

    def program(self, built: Built, limits: Limits) -> Program:
        return Program(
            built.command, limits, built.folder, self.cancelled, built.environment, built.wrapper
        )

    def wrapper(
        self, scratch: Path, folder: Path, imports: Imports, variables: Iterable[str]
    ) -> list[str]:
        """It is empty without isolation."""
        if self._isolation is None:
            return []
        return self._isolation.wrapper(scratch, folder, imports, variables)

    def _try_tools(self, language: Language) -> UnusableError | None:
        """Why a tiny program does not build. A teacher's command may need more than it has."""
        with scratch_folder() as scratch:
            for tool in filter(is_tool, language.build[:1] + language.run[:1]):
                self._require(tool, language, scratch)
            if not (language.trial and language.endings):
                return None
            path = scratch / f"Main{language.endings[0]}"
            path.write_text(language.trial, encoding="utf-8")
            main = SourceFile(path, language, language.trial, Origin(PurePosixPath(path.name)))
            try:
                built = self._built(Recognised(main, [], scratch), language, scratch)
            except UnusableError as error:
                if shows_shortage(error.details):
                    raise _broken_tools(language, str(error)) from None
                return error
            run = self.program(built, BUILD_LIMITS).run("")
        if b"ready" not in run.stdout:
            cause = f"It did not run (exit code {run.exit_code}).\n{run.stderr}"
            raise _broken_tools(language, cause)
        return None

    def _require(self, tool: str, language: Language, scratch: Path) -> None:
        if shutil.which(tool) is None:
            raise MissingToolError(f"{tool} is not installed, and {language.name} needs it")
        if wrapper := self.wrapper(scratch, scratch, "none", ()):
            look = Program(["sh", "-c", 'command -v "$0"', tool], BUILD_LIMITS, wrapper=wrapper)
            if look.run("").exit_code:
                raise MissingToolError(f"isolation hides {tool}; install it in a folder called bin")

    def _built(self, found: Recognised, language: Language, scratch: Path) -> Built:
        (scratch / "built").mkdir()
        folder, environment = found.folder, self._environment(scratch)
        wrapper = self.wrapper(scratch, folder, self.course.imports_of_programs, environment)

        def step(template: Sequence[str]) -> Built:
            command = self._filled(template, found, scratch / "built")
            if self.course.has_own_commands and command and not is_tool(template[0]):
                _make_runnable(folder / command[0], scratch, template[0])
            return Built(command, folder, environment, wrapper)

        if language.build:
            run_build(self.program(step(language.build), BUILD_LIMITS))
        return step(language.run)

    def _environment(self, scratch: Path) -> dict[str, str]:
        (scratch / "tmp").mkdir()
        environment = dict.fromkeys(["TMPDIR", "TEMP", "TMP"], str(scratch / "tmp"))
        if (allowed := self.course.imports_of_programs) != "all":
            rule = f"ImportRule({allowed!r}, {str(scratch / WORK)!a}).__enter__()\n"
            source = Path(imports.__file__).read_text(encoding="utf-8")
            (scratch / "rule").mkdir()
            (scratch / "rule" / "sitecustomize.py").write_text(source + rule, encoding="utf-8")
            environment |= _first_on("PYTHONPATH", scratch / "rule")
        environment |= _first_on(
            "CPLUS_INCLUDE_PATH", Path(os.path.abspath(__file__)).with_name("include")
        )
        return environment | {"ONLINE_JUDGE": "1"}

    def _filled(self, template: Sequence[str], found: Recognised, folder: Path) -> list[str]:
        def relative(path: Path) -> str:
            """Messages then name no scratch folder, and no name can pass for an option."""
            return os.path.join(os.curdir, os.path.relpath(path, found.folder))

        values = {
            "main": relative(found.main.path),
            "program": str(folder / ("program.exe" if sys.platform == "win32" else "program")),
            "folder": str(folder),
            "class": found.java_class(),
            "python": this_python(),
            "heap": str(max(16, int(self.memory_limit * _HEAP_SHARE))),
        }
        words = []
        for word in template:
            if word == "{sources}":
                words += [relative(source.path) for source in [found.main, *found.others]]
            else:
                words.append(re.sub(r"\{(\w+)\}", lambda key: values.get(key[1], key[0]), word))
        return words


def _chooses_its_own_files(course: Course) -> bool:
    """Whether nothing depends on which file we would take for the program."""
    if _NAMES_THE_PROGRAM.search(" ".join(course.own_words)):
        return False
    if course.adapter and not course.adapter.takes_command:
        return True
    return course.build is not None and course.run is not None


def _make_runnable(file: Path, scratch: Path, name: str) -> None:
    """An archive does not keep a script's mode."""
    if not file.is_file():
        raise UnusableError(f"there is no {name} to run", kind="There is no program to run")
    if file.resolve().is_relative_to(scratch.resolve()):
        file.chmod(0o755)


def _first_on(variable: str, folder: Path) -> dict[str, str]:
    return {variable: os.pathsep.join(filter(None, [str(folder), os.environ.get(variable)]))}


def _broken_tools(language: Language, cause: str) -> MissingToolError:
    return MissingToolError(
        f"the tools for {language.name} fail on a tiny program. {cause}".strip()
    )


def run_build(build: Program) -> None:
    run = build.run("")
    if run.exceeded or run.exit_code:
        cause = f"{run.exceeded} limit" if run.exceeded else f"exit code {run.exit_code}"
        printed = run.stdout[:4096].decode(errors="backslashreplace")
        kind = "The build failed"
        raise UnusableError(f"{kind} ({cause}).", printed + run.stderr, kind)


def is_disk_full() -> bool:
    return shutil.disk_usage(tempfile.gettempdir()).free < _LEAST_FREE_SPACE


def shows_shortage(errors: str) -> bool:
    """Whether a program that failed with these `errors` may have met a machine that was short."""
    return bool(_SHORTAGE.search(errors)) or is_disk_full()
