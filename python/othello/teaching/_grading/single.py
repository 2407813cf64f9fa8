"""Marks one program, or one student's files."""

import json
from collections.abc import Iterable

from othello import OthelloError
from othello._support.arguments import checked_visibility
from othello._support.files import PathLike, write_text
from othello._support.processes.child import is_shortage
from othello._support.processes.commands import Command, words_of
from othello._support.processes.limits import Limits
from othello._support.processes.run import Program
from othello._support.submissions.download import one_submission
from othello._support.submissions.languages import load_languages
from othello.teaching._grading.marker import Marker
from othello.teaching._grading.program import grade_program
from othello.teaching._grading.report import Report
from othello.teaching._grading.scheme import Scheme


def grade(
    command: Command,
    *,
    seed: int = 0,
    groups: Iterable[str] | None = None,
    points: float = 100,
    time_limit: float = Limits.time,
    memory_limit: float = Limits.memory,
    output_limit: float = Limits.output,
    cwd: PathLike | None = None,
    gradescope: PathLike | None = None,
    visibility: str = "visible",
) -> Report:
    """Run `command` on the suite, and shrink and explain its first failure.

    The limits, in seconds and MiB, hold for each run. No shell is used, but this is no sandbox:
    the program can do whatever you can. `OSError` means that it could not be started.
    `gradescope` is a file to write Gradescope's results.json to, even then.
    """
    program = Program(words_of(command), Limits(time_limit, memory_limit, output_limit), cwd)
    scheme = Scheme.checked(seed, groups, points)
    checked_visibility(visibility)
    try:
        report = grade_program(program, scheme)
    except OSError as error:
        if not is_shortage(error):
            _save_for_gradescope(gradescope, scheme.not_started(error), visibility)
        raise
    _save_for_gradescope(gradescope, report, visibility)
    return report


def grade_submission(
    path: PathLike,
    *,
    languages: PathLike | None = None,
    allow_othello: bool = False,
    seed: int = 0,
    groups: Iterable[str] | None = None,
    points: float = 100,
    time_limit: float = Limits.time,
    memory_limit: float = Limits.memory,
    output_limit: float = Limits.output,
    gradescope: PathLike | None = None,
    visibility: str = "visible",
) -> Report:
    """Find the program in one file, folder or zip, build it, and mark it as `grade` does.

    `languages` is a TOML file that changes a language's commands. The program cannot import this
    package unless `allow_othello`. If this machine cannot mark it, it raises OthelloError.
    """
    limits = Limits(time_limit, memory_limit, output_limit)
    scheme = Scheme.checked(seed, groups, points)
    checked_visibility(visibility)
    marker = Marker(None, load_languages(languages), allow_othello, limits, scheme)
    report = marker.mark(one_submission(path), is_alone=True)
    if not report.is_marked:
        raise OthelloError(f"{path} could not be marked: {report.error}")
    _save_for_gradescope(gradescope, report, visibility)
    return report


def _save_for_gradescope(path: PathLike | None, report: Report, visibility: str) -> None:
    if path is not None:
        write_text(path, json.dumps(report.to_gradescope(visibility), indent=2) + "\n")
