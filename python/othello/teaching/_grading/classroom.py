"""Marks a folder of submissions."""

import csv
import io
import os
import re
import shutil
import tempfile
import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from othello import OthelloError
from othello._support.arguments import MOST_JOBS, ArgumentError, worker_count
from othello._support.files import check_unused, write_new_folder
from othello._support.processes.commands import Command, words_of
from othello._support.processes.limits import Limits
from othello._support.processes.run import Program
from othello._support.progress import progress_bar
from othello._support.spreadsheets import guarded
from othello._support.text import printable
from othello.teaching._grading.program import grade_program
from othello.teaching._grading.report import Report
from othello.teaching._grading.scheme import Scheme

_BUILD_LIMITS = Limits(time=60, memory=4096)
_PLACEHOLDER = re.compile(r"\{(|name|scratch)\}")
_NOT_SUBMISSIONS = {"__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini"}


def grade_class(
    folder: str | os.PathLike[str],
    command: Command,
    *,
    output: str | os.PathLike[str] | None = None,
    build: Command | None = None,
    jobs: int | None = None,
    progress: bool = False,
    seed: int = 0,
    groups: Iterable[str] | None = None,
    points: float = 100,
    time_limit: float = Limits.time,
    memory_limit: float = Limits.memory,
    output_limit: float = Limits.output,
) -> dict[str, Report]:
    """Grade each file or folder in `folder`, `jobs` at a time, and give the reports by name.

    In `command` and in `build`, which runs once before it, `{}` is the submission's path, `{name}`
    its name and `{scratch}` a temporary folder of its own. A submission that cannot be built or
    started has the verdict `not_run`. `output` is a new folder for marks.csv and the reports.
    """
    marker = _Marker(
        *templates(command, build),
        Limits(time_limit, memory_limit, output_limit),
        Scheme.checked(seed, groups, points),
    )
    workers = worker_count(jobs, "jobs", MOST_JOBS)
    if not any(map(_PLACEHOLDER.search, marker.command)):
        workers = 1  # Every build then writes to one place, such as ./a.out.
    submissions = _submissions(Path(folder), output)
    if output is not None:
        check_unused(output)
    with _kept_apart(submissions) as paths:
        reports = marker.mark_all(paths, workers, progress)
    if output is not None:
        write_new_folder(output, _result_files(reports))
    return reports


def templates(command: Command, build: Command | None) -> tuple[list[str], list[str]]:
    """The words of both commands, one of which must name the submission."""
    run_words, build_words = words_of(command), [] if build is None else words_of(build)
    if not any("{}" in word or "{name}" in word for word in run_words + build_words):
        raise ArgumentError("the command needs {} where the submission's path belongs")
    return run_words, build_words


def _submissions(folder: Path, output: str | os.PathLike[str] | None) -> dict[str, Path]:
    """Each submission by name: without its extension, unless two would then be alike."""
    results = None if output is None else os.path.realpath(output)
    paths = [
        path.absolute()
        for path in sorted(folder.iterdir(), key=lambda path: path.name)
        if not path.name.startswith(".")
        and path.name not in _NOT_SUBMISSIONS
        and os.path.realpath(path) != results
    ]
    if not paths:
        raise OthelloError(f"{folder} has no submissions")
    short = {path: path.name if os.path.isdir(path) else path.stem for path in paths}
    uses = Counter(name for path in paths for name in {short[path], path.name})
    return {name if uses[name] == 1 else path.name: path for path, name in short.items()}


@contextmanager
def _kept_apart(submissions: Mapping[str, Path]) -> Iterator[dict[str, Path]]:
    """The paths, with each lone Python file copied to a folder of its own.

    Python imports from a script's folder first, so one `copy.py` would break every classmate.
    """
    with tempfile.TemporaryDirectory(prefix="othello-", ignore_cleanup_errors=True) as root:
        paths = dict(submissions)
        for number, (name, path) in enumerate(submissions.items()):
            if path.suffix.lower() == ".py" and os.path.isfile(path):
                with suppress(OSError):  # An unreadable file gets its verdict when it is run.
                    own_folder = Path(root, str(number))
                    own_folder.mkdir()
                    paths[name] = Path(shutil.copy2(path, own_folder))
        yield paths


@dataclass(frozen=True)
class _Marker:
    command: list[str]
    build: list[str]
    limits: Limits
    scheme: Scheme
    cancelled: threading.Event = field(default_factory=threading.Event)

    def mark_all(self, paths: Mapping[str, Path], jobs: int, progress: bool) -> dict[str, Report]:
        pool = ThreadPoolExecutor(jobs)
        try:
            futures = {name: pool.submit(self._mark, name, path) for name, path in paths.items()}
            done = as_completed(futures.values())
            for future in progress_bar("students", shown=progress, iterable=done, total=len(paths)):
                future.result()
        finally:
            self.cancelled.set()  # After Ctrl-C, this stops the programs that are running.
            pool.shutdown(cancel_futures=True)
        return {name: future.result() for name, future in futures.items()}

    def _mark(self, name: str, path: Path) -> Report:
        with tempfile.TemporaryDirectory(prefix="othello-", ignore_cleanup_errors=True) as scratch:
            values = {"": str(path), "name": name, "scratch": scratch}

            def program(template: Sequence[str], limits: Limits) -> Program:
                words = [_PLACEHOLDER.sub(lambda key: values[key[1]], word) for word in template]
                return Program(words, limits, cancelled=self.cancelled)

            try:
                if self.build and (error := _build_error(program(self.build, _BUILD_LIMITS))):
                    return self.scheme.not_run(error)
                return grade_program(program(self.command, self.limits), self.scheme)
            except OSError as error:
                return self.scheme.not_started(error)


def _build_error(build: Program) -> str:
    run = build.run("")
    if not run.exceeded and not run.exit_code:
        return ""
    cause = run.exceeded.replace("_", " ") if run.exceeded else f"exit code {run.exit_code}"
    printed = run.stdout[:4096].decode(errors="backslashreplace")
    return f"The build failed ({cause}).\n{printed}{run.stderr}".rstrip()


def _result_files(reports: Mapping[str, Report]) -> dict[str, str]:
    files = {"marks.csv": _marks_table(reports)}
    taken = set()
    for name, report in reports.items():
        # File systems limit a name's length, and some take two cases of a name for one file.
        stem = os.fsencode(name)[:200].decode(errors="ignore")
        while stem.casefold() in taken:
            stem += "_"
        taken.add(stem.casefold())
        files[f"reports/{stem}.txt"] = f"{printable(name)}\n\n{report}\n"
    return files


def _marks_table(reports: Mapping[str, Report]) -> str:
    table = io.StringIO()
    writer = csv.writer(table)
    groups = [group.name for group in next(iter(reports.values())).groups]
    writer.writerow(["name", "verdict", "score", "max_score", *groups, "hint"])
    for name, report in reports.items():
        scores = [f"{score:.10g}" for score in (report.score, report.max_score)]
        verdicts = [group.verdict for group in report.groups]
        hint = (report.hint or "").partition("\n")[0]
        writer.writerow(
            [
                guarded(printable(name), is_name=True),
                report.verdict,
                *scores,
                *verdicts,
                guarded(printable(hint)),
            ]
        )
    # Excel reads UTF-8 only after a byte order mark, which plain ASCII is better without.
    return ("" if table.getvalue().isascii() else "\ufeff") + table.getvalue()
