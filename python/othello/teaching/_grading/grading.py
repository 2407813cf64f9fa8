"""Marks one program, given the command that starts it."""

import contextlib
from collections.abc import Iterable

from othello._results.journal import write_json
from othello._sandbox.child import Launch
from othello._sandbox.commands import CommandLike, words_of
from othello._sandbox.limits import MOST_MEMORY, MOST_OUTPUT, MOST_TIME, RUN_LIMITS, Limits
from othello._sandbox.run import Program
from othello._support.arguments import FULL_SCORE, checked_visibility, positive_number, whole_number
from othello._support.files import PathLike, is_shortage, refuse_to_replace_input
from othello.teaching._grading.program import grade_program
from othello.teaching._grading.report import MOST_POINTS, Report, Scheme, groups_among


def grade(
    command: CommandLike,
    *,
    seed: int = 0,
    groups: Iterable[str] | None = None,
    points: float = FULL_SCORE,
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
    `gradescope` is a file to write Gradescope's results.json to, even if the program cannot start.
    """
    launch = Launch(words_of(command), cwd)
    limits = Limits(
        positive_number(time_limit, "the time limit", MOST_TIME),
        positive_number(memory_limit, "the memory limit", MOST_MEMORY),
        positive_number(output_limit, "the output limit", MOST_OUTPUT),
    )
    seed = whole_number(seed, "seed")
    points = positive_number(points, "points", MOST_POINTS)
    scheme = Scheme(seed, groups_among(groups), points)
    check_gradescope(gradescope, visibility, launch.command)
    try:
        report = grade_program(Program(lambda: contextlib.nullcontext(launch), limits), scheme)
    except OSError as error:
        if not is_shortage(error):
            mistake = "It could not be started"
            save_for_gradescope(
                gradescope, scheme.not_run(f"{mistake}: {error}", mistake), visibility
            )
        raise
    save_for_gradescope(gradescope, report, visibility)
    return report


def check_gradescope(path: PathLike | None, visibility: str, inputs: Iterable[object]) -> None:
    checked_visibility(visibility)
    if path is not None:
        refuse_to_replace_input(path, inputs)


def save_for_gradescope(path: PathLike | None, report: Report, visibility: str) -> None:
    if path is not None:
        write_json(path, report.to_gradescope(visibility))
