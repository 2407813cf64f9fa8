"""Marks one program, one student's files, or a class."""

import os
from collections.abc import Iterable
from concurrent.futures import as_completed
from dataclasses import asdict

from othello import OthelloError
from othello._course.build import Builder
from othello._course.download import Download
from othello._course.gradebook import is_usual, open_gradebook, usual, write_json
from othello._course.languages import load_languages
from othello._course.submission import one_submission
from othello._support.arguments import MOST_JOBS, ArgumentError, checked_visibility, worker_count
from othello._support.files import PathLike, is_shortage, refuse_to_replace_input
from othello._support.processes.child import Command, words_of
from othello._support.processes.limits import RUN_LIMITS, run_limits
from othello._support.processes.run import Program
from othello._support.processes.watchdog import scratch_folder
from othello._support.progress import progress_bar
from othello.teaching._grading.class_marks import ClassMarks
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
) -> Report:
    """Find the program in one file, folder or zip, build it, and mark it as `grade` does.

    `languages` is a TOML file that changes a language's commands. The program cannot import this
    package unless `allow_othello`. If this machine cannot mark it, it raises OthelloError.
    """
    limits = run_limits(time_limit, memory_limit, output_limit)
    scheme = Scheme.checked(seed, groups, points)
    submission = one_submission(path)
    # An earlier results.json may lie among the work.
    work = [file for _, file in submission.files() if file.suffix != ".json"]
    _check_gradescope(gradescope, visibility, [path, languages, *work])
    builder = Builder(load_languages(languages), limits.memory, allow_othello)
    marker = Marker(None, builder, limits, scheme)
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
) -> dict[str, Report]:
    """Mark a folder or a zip of submissions, `jobs` at a time, and give the reports by name.

    With no `command`, each student's program is found, built and run as in `grade_submission`.
    Otherwise, in `command` and in `build`, which runs once before it, `{}` is the submission's
    path, `{name}` its name and `{scratch}` a temporary folder of its own.

    A submission that cannot be built or started has the verdict `not_run`. One that this machine
    could not mark is `unmarked`. `output` is a new folder that gets each result as it comes; with
    `resume` it may be an earlier run's. Then only new and changed work is marked, and whatever is
    not given is as in that run. `layout` names the download's platform, if that is unclear.
    """
    workers = worker_count(jobs, "jobs", MOST_JOBS)
    if command is not None and languages is not None:
        raise ArgumentError("give either a command or a file of languages, but not both")
    is_layout_recalled = layout is None
    with open_gradebook(output, "marking", resume=resume) as gradebook, scratch_folder() as scratch:
        if gradebook:
            recalled = gradebook.recalled
            seed, points = recalled("seed", seed), recalled("points", points)
            groups, layout = recalled("groups", groups), recalled("layout", layout)
            time_limit = recalled("time_limit", time_limit)
            memory_limit = recalled("memory_limit", memory_limit)
            output_limit = recalled("output_limit", output_limit)
            allow_othello = recalled("allow_othello", allow_othello or None) or False
            if command is None and languages is None:
                command, build = gradebook.recalled_here("command", None), recalled("build", build)
                languages = recalled("languages", languages)
        commands = Commands.checked(command, build)
        limits = run_limits(time_limit, memory_limit, output_limit)
        scheme = Scheme.checked(seed, groups, points)
        builder = Builder(load_languages(languages), limits.memory, allow_othello)
        if gradebook:
            gradebook.require(**asdict(scheme))
            gradebook.options = {
                "time_limit": limits.time,
                "memory_limit": limits.memory,
                "output_limit": limits.output,
                "allow_othello": bool(allow_othello),
                "command": commands and commands.run,
                "build": (commands and commands.build) or None,
                "current_folder": commands and os.getcwd(),
                "languages": languages and os.path.abspath(languages),
                "layout": layout,
            }
        download = Download(folder, layout, builder.languages, is_layout_recalled)
        marker = Marker(commands, builder, limits, scheme)
        submissions = download.submissions(scratch, ours=[output], is_grouped=not commands)
        marks = ClassMarks(gradebook, marker, submissions)
        if is_usual(time_limit) and marks.replaces_every_mark:
            raise ArgumentError(
                f"{output} does not store its limits and commands, and these would replace every"
                " mark; give them as before, with --time-limit"
            )
        try:
            _mark_all(
                marker, marks, 1 if commands and commands.shares_a_file else workers, progress
            )
        finally:
            marks.finish()
    return marks.reports


def _mark_all(marker: Marker, marks: ClassMarks, workers: int, progress: bool) -> None:
    """Whoever could not be marked among others is marked again alone."""
    due = marks.due
    bar, again = progress_bar("students", shown=progress, total=len(due)), []
    with bar, marker.builder.threads(workers) as pool:
        names = {pool.submit(marker.mark, one, is_alone=False): name for name, one in due.items()}
        for future in as_completed(names):
            if future.result().is_marked:
                marks.add(names[future], future.result())
                bar.update()
            else:
                again.append(names[future])
        for name in again:
            marks.add(name, marker.mark(due[name], is_alone=True))
            bar.update()
