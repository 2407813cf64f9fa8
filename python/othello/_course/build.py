"""From a student's files to a command."""

import contextlib
import hashlib
import os
import re
import shutil
import sys
import tempfile
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from othello._course.languages import Language
from othello._course.recognise import Recognised, SourceFile
from othello._course.submission import Origin, Submission
from othello._course.unpacking import UnusableError, is_archive
from othello._support.processes.limits import MIB, Limits
from othello._support.processes.run import Program

BUILD_LIMITS = Limits(time=60, memory=4096, output=1)
# The rest of Java's memory goes on its code, its stacks and itself.
_HEAP_SHARE = 0.7
_SHORTAGE = re.compile(
    "No space left|quota exceeded|Too many open files|temporarily unavailable|Cannot allocate"
)
_LEAST_FREE_SPACE = 8 * MIB
_REFUSAL = 'raise ImportError("the othello package may not be used in this assignment")\n'


class MissingToolError(Exception):
    """This machine lacks a working compiler or interpreter, which is no fault of the student."""


@dataclass(frozen=True)
class Built:
    """How to run a submission: `command`, in `folder`, with `environment` added."""

    command: list[str]
    folder: Path
    environment: dict[str, str]


@dataclass(frozen=True)
class Builder:
    languages: list[Language]
    memory_limit: float
    allows_othello: bool
    cancelled: threading.Event = field(default_factory=threading.Event)
    _trial_errors: dict[str, UnusableError | None] = field(default_factory=dict)
    _trying: threading.Lock = field(default_factory=threading.Lock)

    @contextlib.contextmanager
    def threads(self, count: int) -> Iterator[ThreadPoolExecutor]:
        """For work on many submissions. After Ctrl-C, it stops the programs that are running."""
        pool = ThreadPoolExecutor(count)
        try:
            yield pool
        finally:
            self.cancelled.set()
            pool.shutdown(cancel_futures=True)

    def fingerprint(self, submission: Submission) -> str:
        """It changes with the work, and with how such work is built. Journals store it."""
        files = [file for file, _ in submission.files()]
        endings, is_packed = {file.suffix.lower() for file in files}, any(map(is_archive, files))
        languages = [one for one in self.languages if is_packed or endings & set(one.endings)]
        way = (languages, self.memory_limit, self.allows_othello)
        return hashlib.sha256(f"{submission.fingerprint()} {way!a}".encode()).hexdigest()

    def build(self, found: Recognised, scratch: Path) -> Built:
        """Compile in `scratch`, once the language's tools have been seen to work."""
        language = found.main.language
        for template in filter(None, [language.build, language.run]):
            if "{" not in template[0] and shutil.which(template[0]) is None:
                tool = template[0]
                raise MissingToolError(f"{tool} is not installed, and {language.name} needs it")
        with self._trying:
            if language.name not in self._trial_errors:
                self._trial_errors[language.name] = self._try_tools(language, scratch / "trial")
        try:
            return self._built(found, scratch)
        except UnusableError:
            if error := self._trial_errors[language.name]:
                raise _broken_tools(language, str(error)) from None
            raise

    def _try_tools(self, language: Language, scratch: Path) -> UnusableError | None:
        """Why a tiny program does not build. A teacher's command may need more than it has."""
        if not (language.trial and language.endings):
            return None
        scratch.mkdir()
        path = scratch / f"Main{language.endings[0]}"
        path.write_text(language.trial, encoding="utf-8")
        main = SourceFile(path, language, language.trial, Origin(PurePosixPath(path.name)))
        try:
            built = self._built(Recognised(main, []), scratch)
        except UnusableError as error:
            if shows_shortage(error.details):
                raise _broken_tools(language, str(error)) from None
            return error
        run = Program(built.command, BUILD_LIMITS, scratch, self.cancelled, built.environment).run(
            ""
        )
        if b"ready" not in run.stdout:
            raise _broken_tools(
                language, f"It did not run (exit code {run.exit_code}).\n{run.stderr}"
            )
        return None

    def _built(self, found: Recognised, scratch: Path) -> Built:
        language, folder = found.main.language, found.main.path.parent
        (scratch / "built").mkdir()
        environment = self._environment(scratch)
        if language.build:
            command = self._filled(language.build, found, scratch / "built")
            run_build(Program(command, BUILD_LIMITS, folder, self.cancelled, environment))
        return Built(self._filled(language.run, found, scratch / "built"), folder, environment)

    def _environment(self, scratch: Path) -> dict[str, str]:
        (scratch / "tmp").mkdir()
        environment = dict.fromkeys(["TMPDIR", "TEMP", "TMP"], str(scratch / "tmp"))
        if not self.allows_othello:
            # Python finds this before the real package, but after a student's own othello.py.
            (scratch / "refused").mkdir()
            (scratch / "refused" / "othello.py").write_text(_REFUSAL, encoding="utf-8")
            environment |= _first_on("PYTHONPATH", scratch / "refused")
        environment |= _first_on("CPLUS_INCLUDE_PATH", Path(__file__).with_name("include"))
        return environment | {"ONLINE_JUDGE": "1"}

    def _filled(self, template: Sequence[str], found: Recognised, folder: Path) -> list[str]:
        def relative(path: Path) -> str:
            """Messages then name no scratch folder, and no name can pass for an option."""
            return os.path.join(os.curdir, os.path.relpath(path, found.main.path.parent))

        values = {
            "main": relative(found.main.path),
            "program": str(folder / ("program.exe" if sys.platform == "win32" else "program")),
            "folder": str(folder),
            "class": found.java_class(),
            "python": sys.executable,
            "heap": str(max(16, int(self.memory_limit * _HEAP_SHARE))),
        }
        words = []
        for word in template:
            if word == "{sources}":
                words += [relative(source.path) for source in [found.main, *found.others]]
            else:
                words.append(re.sub(r"\{(\w+)\}", lambda key: values.get(key[1], key[0]), word))
        return words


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
