"""Offers short ways to mark UVa 220. Each makes an assignment from its arguments, and runs it."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from othello import ArgumentError
from othello._results.journal import JOURNAL
from othello._sandbox.commands import CommandLike, words_of
from othello._sandbox.watchdog import require_processes
from othello._support.arguments import FULL_SCORE
from othello._support.files import PathLike
from othello.teaching._grading.grading import check_gradescope, save_for_gradescope
from othello.teaching._grading.report import Report, Scheme, groups_among
from othello.teaching._marking.assignment import Assignment
from othello.teaching._marking.languages import located_commands
from othello.teaching._marking.report import AssignmentReport
from othello.teaching._marking.submission import one_submission


def grade_submission(
    path: PathLike,
    *,
    languages: PathLike | None = None,
    allow_othello: bool = False,
    seed: int | None = None,
    groups: Iterable[str] | None = None,
    points: float = FULL_SCORE,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    output_limit: float | None = None,
    gradescope: PathLike | None = None,
    visibility: str = "visible",
    isolate: bool = True,
) -> Report:
    """Find the program in one file, folder or zip, build it, and mark it on the suite.

    The arguments are as in `grade` and `grade_class`. If this machine cannot mark the work, or
    cannot `isolate` it, this raises OthelloError.
    """
    require_processes()
    # An earlier results.json may lie among the work.
    work = [file for _, file in one_submission(path).files() if file.suffix != ".json"]
    check_gradescope(gradescope, visibility, [path, languages, *work])
    keys = _keys(seed, languages, allow_othello, time_limit, memory_limit, output_limit)
    assignment = Assignment(**keys, marks=[{"groups": groups_among(groups), "points": points}])
    report = assignment.mark_one(path, isolate=isolate, progress=False).marks[0].report
    assert report is not None
    save_for_gradescope(gradescope, report, visibility)
    return report


def grade_class(
    folder: PathLike,
    command: CommandLike | None = None,
    *,
    build: CommandLike | None = None,
    languages: PathLike | None = None,
    allow_othello: bool = False,
    seed: int | None = None,
    groups: Iterable[str] | None = None,
    points: float | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    output_limit: float | None = None,
    progress: bool | None = False,
    **options: Any,
) -> dict[str, Report]:
    """Mark a folder or a zip of solutions to UVa 220, and give the reports by name.

    `command` and `build` are an assignment's `run` and `build`. In them `{}` is the submission's
    path, `{name}` its name and `{scratch}` a folder to build in. Without them, each program is
    found and built as `languages` says. It cannot use this package unless `allow_othello`.

    The `options` are those of `Assignment.mark`, such as `output`, `resume`, `jobs` and `isolate`.
    A resumed run takes from its folder whatever is not given. Work that cannot be built has the
    verdict `not_run`, and work that this machine could not mark is `unmarked`.
    """
    require_processes()
    keys = _keys(seed, languages, allow_othello, time_limit, memory_limit, output_limit)
    if command is not None or build is not None:
        keys["submission"] |= _commands(command, build, languages)
    given = {"groups": None if groups is None else groups_among(groups), "points": points}
    mark: dict[str, Any] = {key: value for key, value in given.items() if value is not None}
    output = options.get("output")
    if options.get("resume") and output and Path(output, JOURNAL).exists():
        from othello.teaching._marking.marker import stored_assignment

        marks = stored_assignment(Path(output), "judge")[0].get("marks", [{"points": FULL_SCORE}])
        mark = marks[0] | mark
        assignment = Assignment.load(output, **keys, marks=[mark, *marks[1:]])
    else:
        assignment = Assignment(**keys, marks=[{"points": FULL_SCORE} | mark])
    reports = assignment.mark(folder, progress=progress, **options)
    return {
        name: _report_in(report, groups_among(mark.get("groups")))
        for name, report in reports.items()
    }


def _keys(
    seed: int | None, languages: PathLike | None, allow_othello: bool, *limits: float | None
) -> dict[str, Any]:
    submission = {
        "languages": languages and os.path.abspath(languages),
        "imports": "all" if allow_othello else None,
    }
    named = dict(zip(["time_limit", "memory_limit", "output_limit"], limits, strict=True))
    return {"task": "judge", "seed": seed, "submission": submission, "limits": named}


def _commands(
    run: CommandLike | None, build: CommandLike | None, languages: object
) -> dict[str, Any]:
    if run is None:
        raise ArgumentError("a build command needs a command to run too")
    if languages is not None:
        raise ArgumentError("give either a command or a file of languages, but not both")
    commands = located_commands(
        [] if build is None else words_of(build), words_of(run), os.getcwd()
    )
    if not any("{}" in word or "{name}" in word for words in commands.values() for word in words):
        raise ArgumentError("the command needs {} where the submission's path belongs")
    return commands


def _report_in(whole: AssignmentReport, groups: list[str]) -> Report:
    mark = whole.marks[0]
    if mark.report is not None:
        return mark.report
    cause, seed = f"{mark.summary}\n{mark.details}".strip(), whole.seed or 0
    results = Scheme(seed, groups, mark.max_score).results(["unmarked"] * len(groups))
    return Report("unmarked", results, seed, None, cause, whole.id, whole.language, whole.late)
