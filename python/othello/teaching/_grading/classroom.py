"""Marks a class, keeping each mark as it is reached."""

from collections.abc import Generator, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing

from othello._support.arguments import MOST_JOBS, ArgumentError, worker_count
from othello._support.files import PathLike
from othello._support.processes.commands import Command
from othello._support.processes.limits import Limits
from othello._support.processes.watchdog import scratch_folder
from othello._support.progress import progress_bar
from othello._support.submissions.download import Submission, class_submissions
from othello._support.submissions.languages import load_languages
from othello.teaching._grading.marker import Commands, Marker
from othello.teaching._grading.marks import Marks
from othello.teaching._grading.report import Report
from othello.teaching._grading.scheme import Scheme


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
    seed: int = 0,
    groups: Iterable[str] | None = None,
    points: float = 100,
    time_limit: float = Limits.time,
    memory_limit: float = Limits.memory,
    output_limit: float = Limits.output,
) -> dict[str, Report]:
    """Mark a folder or a zip of submissions, `jobs` at a time, and give the reports by name.

    With no `command`, each student's program is found, built and run as in `grade_submission`.
    Otherwise, in `command` and in `build`, which runs once before it, `{}` is the submission's
    path, `{name}` its name and `{scratch}` a temporary folder of its own.

    A submission that cannot be built or started has the verdict `not_run`. One that this machine
    could not mark is `unmarked`. `output` is a new folder that gets each result as it comes; with
    `resume` it may be an earlier run's, and only new and changed work is marked.
    """
    commands = Commands.checked(command, build)
    limits = Limits(time_limit, memory_limit, output_limit)
    scheme = Scheme.checked(seed, groups, points)
    marker = Marker(commands, load_languages(languages), allow_othello, limits, scheme)
    workers = worker_count(jobs, "jobs", MOST_JOBS)
    if commands and commands.shares_a_file:
        workers = 1
    if commands and languages is not None:
        raise ArgumentError("give either a command or a file of languages, but not both")
    if resume and output is None:
        raise ArgumentError("resume needs the output folder of the earlier run")
    marks = Marks(output, scheme, resume=resume)
    with scratch_folder() as scratch:
        submissions = class_submissions(folder, scratch, ignored=output, is_grouped=not commands)
        prints = {name: marker.fingerprint(one) for name, one in submissions.items()}
        due = {
            name: one for name, one in submissions.items() if not marks.has(name, one, prints[name])
        }
        bar = progress_bar("students", shown=progress, total=len(due))
        try:
            with bar, closing(_reports(marker, due, workers)) as reports:
                for name, report in reports:
                    marks.add(name, report, prints[name])
                    bar.update()
        finally:
            marks.finish()
    return marks.reports()


def _reports(
    marker: Marker, submissions: Mapping[str, Submission], workers: int
) -> Generator[tuple[str, Report], None, None]:
    """Each report as it is finished. Whoever met trouble among others is marked again alone."""
    again = []
    pool = ThreadPoolExecutor(workers)
    try:
        futures = {
            pool.submit(marker.mark, one, is_alone=False): name for name, one in submissions.items()
        }
        for future in as_completed(futures):
            if future.result().is_marked:
                yield futures[future], future.result()
            else:
                again.append(futures[future])
        for name in again:
            yield name, marker.mark(submissions[name], is_alone=True)
    finally:
        marker.cancelled.set()  # After Ctrl-C, this stops the programs that are running.
        pool.shutdown(cancel_futures=True)
