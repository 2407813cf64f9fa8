"""Marks one program, one student's files, or a class."""

import os
from collections.abc import Iterable
from dataclasses import asdict

from othello import ArgumentError, OthelloError
from othello._course.build import Builder
from othello._course.classroom import Classroom
from othello._course.course import Course
from othello._course.gradebook import is_usual, open_gradebook, usual, write_json
from othello._course.submission import one_submission
from othello._support.arguments import MOST_JOBS, checked_visibility, worker_count
from othello._support.files import PathLike, is_shortage, refuse_to_replace_input
from othello._support.processes.child import Command, words_of
from othello._support.processes.limits import RUN_LIMITS, run_limits
from othello._support.processes.run import Program
from othello._support.processes.watchdog import scratch_folder
from othello.teaching._grading.class_marks import ClassMarks
from othello.teaching._grading.kept_reports import KeptReports
from othello.teaching._grading.marker import Commands, Marker
from othello.teaching._grading.program import grade_program
from othello.teaching._grading.report import Report, Scheme

_SEED, _POINTS = usual(0), usual(100)
_TIME, _MEMORY, _OUTPUT = map(usual, (RUN_LIMITS.time, RUN_LIMITS.memory, RUN_LIMITS.output))


def grade(
    command: Command,
    *,
    seed: int = 0,
    groups: Iterable[str] | None = None,
    points: float = 100,
    time_limit: float = RUN_LIMITS.time,
    memory_limit: float = RUN_LIMITS.memory,
    output_limit: float = RUN_LIMITS.output,
    cwd: PathLike | None = None,
    gradescope: PathLike | None = None,
    visibility: str = "visible",
) -> Report:
    """Run `command` on the suite, and shrink and explain its first failure.

    The limits, in seconds and MiB, hold for each run. No shell is used, but this is no sandbox:
    the program can do whatever you can. `OSError` means that it could not be started.
    `gradescope` is a file to write Gradescope's results.json to, even then.
    """
    program = Program(words_of(command), run_limits(time_limit, memory_limit, output_limit), cwd)
    scheme = Scheme.checked(seed, groups, points)
    _check_gradescope(gradescope, visibility, program.command)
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
    time_limit: float = RUN_LIMITS.time,
    memory_limit: float = RUN_LIMITS.memory,
    output_limit: float = RUN_LIMITS.output,
    gradescope: PathLike | None = None,
    visibility: str = "visible",
    isolate: bool = False,
) -> Report:
    """Find the program in one file, folder or zip, build it, and mark it as `grade` does.

    `languages` is a TOML file that changes a language's commands. The program cannot import this
    package unless `allow_othello`, and `isolate` runs it under bubblewrap. If this machine cannot
    mark it, it raises OthelloError.
    """
    limits = run_limits(time_limit, memory_limit, output_limit)
    scheme = Scheme.checked(seed, groups, points)
    submission = one_submission(path)
    # An earlier results.json may lie among the work.
    work = [file for _, file in submission.files() if file.suffix != ".json"]
    _check_gradescope(gradescope, visibility, [path, languages, *work])
    course = Course.from_flags(languages, allow_othello, isolate)
    marker = Marker(None, Builder(course, limits.memory, [path, gradescope]), limits, scheme)
    report = marker.mark(submission, is_alone=True)
    if not report.is_marked:
        raise OthelloError(f"{path} could not be marked: {report.error}")
    _save_for_gradescope(gradescope, report, visibility)
    return report


def _check_gradescope(path: PathLike | None, visibility: str, inputs: Iterable[object]) -> None:
    checked_visibility(visibility)
    if path is not None:
        refuse_to_replace_input(path, inputs)


def _save_for_gradescope(path: PathLike | None, report: Report, visibility: str) -> None:
    if path is not None:
        write_json(path, report.to_gradescope(visibility))


def grade_class(
    folder: PathLike,
    command: Command | None = None,
    *,
    output: PathLike | None = None,
    resume: bool = False,
    build: Command | None = None,
    languages: PathLike | None = None,
    allow_othello: bool = False,
    jobs: int | None = None,
    progress: bool = False,
    seed: int = _SEED,
    groups: Iterable[str] | None = None,
    points: float = _POINTS,
    time_limit: float = _TIME,
    memory_limit: float = _MEMORY,
    output_limit: float = _OUTPUT,
    layout: str | None = None,
    isolate: bool = False,
    gradebook: PathLike | None = None,
    column: str | None = None,
) -> dict[str, Report]:
    """Mark a folder or a zip of submissions, `jobs` at a time, and give the reports by name.

    With no `command`, each student's program is found, built and run as in `grade_submission`.
    Otherwise, in `command` and in `build`, which runs once before it, `{}` is the submission's
    path, `{name}` its name and `{scratch}` a temporary folder of its own.

    A submission that cannot be built or started has the verdict `not_run`. One that this machine
    could not mark is `unmarked`. `output` is a new folder that gets each result as it comes; with
    `resume` it may be an earlier run's. Then only new and changed work is marked, and whatever is
    not given is as in that run. `layout` names the download's platform, if that is unclear.
    `gradebook` is a CSV from Canvas or Moodle, whose `column` is filled in.

    Two students with one name are `NAME (ID)`. Work is marked again if its commands or limits have
    changed. Whoever met a machine that was short of disk or processes is marked again, alone. With
    a `command`, each entry of a folder is a submission, and a lone `.py` file is run from a copy.
    If the command has no placeholder, every build writes the same file, so `jobs` is 1.
    """
    workers = worker_count(jobs, "jobs", MOST_JOBS)
    if command is not None and languages is not None:
        raise ArgumentError("give either a command or a file of languages, but not both")
    with open_gradebook(output, "marking", resume=resume) as book, scratch_folder() as scratch:
        if book:
            recalled = book.recalled
            seed, points = recalled("seed", seed), recalled("points", points)
            groups, time_limit = recalled("groups", groups), recalled("time_limit", time_limit)
            memory_limit = recalled("memory_limit", memory_limit)
            output_limit = recalled("output_limit", output_limit)
            if command is None and languages is None:
                command, build = book.recalled_here("command", None), recalled("build", build)
            elif command is not None:
                book.options.pop("languages", None)
        commands = Commands.checked(command, build)
        limits = run_limits(time_limit, memory_limit, output_limit)
        scheme = Scheme.checked(seed, groups, points)
        course = Course.from_flags(languages, allow_othello, isolate, book)
        if commands and course.isolate:
            raise ArgumentError(
                "isolation is for recognised programs, not for a command of your own"
            )
        if book:
            book.require(**asdict(scheme))
            book.options |= {
                "time_limit": limits.time,
                "memory_limit": limits.memory,
                "output_limit": limits.output,
                "command": commands and commands.run,
                "build": (commands and commands.build) or None,
                "current_folder": commands and os.getcwd(),
            }
        builder = Builder(course, limits.memory, private=[folder, output, gradebook])
        submissions = Classroom(folder, layout, gradebook, column).submissions(
            course, book, scratch, scheme.points, is_grouped=not commands
        )
        kept = KeptReports(book, Marker(commands, builder, limits, scheme), submissions)
        if is_usual(time_limit) and kept.replaces_every_mark:
            raise ArgumentError(
                f"{output} does not store its limits and commands, and these would replace every"
                " mark; give them as before, with --time-limit"
            )
        marks, workers = (
            ClassMarks(book, kept),
            1 if commands and commands.shares_a_file else workers,
        )
        try:
            kept.mark_the_rest(workers, progress, marks.write_one)
        finally:
            marks.finish()
    return marks.reports
