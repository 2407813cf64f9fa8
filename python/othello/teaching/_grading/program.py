"""Marks one program."""

import functools
import json
import os
import re
import time
from collections.abc import Iterable, Sequence
from dataclasses import replace

from othello import Position
from othello._support.files import write_text
from othello._support.processes.commands import Command, words_of
from othello._support.processes.limits import Limits
from othello._support.processes.run import Program
from othello._support.processes.watchdog import watchdog
from othello.teaching._diagnosis.attempt import Attempt
from othello.teaching._diagnosis.compare import verdict_of
from othello.teaching._diagnosis.failure import failure_of
from othello.teaching._diagnosis.hints import hint_for
from othello.teaching._diagnosis.shrink import shrink
from othello.teaching._grading.report import CREDIT, Report
from othello.teaching._grading.scheme import Scheme
from othello.teaching._problem.games import Game, input_of
from othello.teaching._suite.groups import inputs_of

_OUT_OF_MEMORY = re.compile(r"\bMemoryError|OutOfMemoryError|std::bad_alloc|heap out of memory")
_SHRINK_SECONDS = 12


def grade(
    command: Command,
    *,
    seed: int = 0,
    groups: Iterable[str] | None = None,
    points: float = 100,
    time_limit: float = Limits.time,
    memory_limit: float = Limits.memory,
    output_limit: float = Limits.output,
    cwd: str | os.PathLike[str] | None = None,
    gradescope: str | os.PathLike[str] | None = None,
) -> Report:
    """Run `command` on the suite, and shrink and explain its first failure.

    The limits, in seconds and MiB, hold for each run. No shell is used, but this is no sandbox:
    the program can do whatever you can. `OSError` means that it could not be started.
    `gradescope` is a file to write Gradescope's results.json to, even then.
    """
    program = Program(words_of(command), Limits(time_limit, memory_limit, output_limit), cwd)
    scheme = Scheme.checked(seed, groups, points)
    try:
        report = grade_program(program, scheme)
    except OSError as error:
        _save_for_gradescope(gradescope, scheme.not_started(error))
        raise
    _save_for_gradescope(gradescope, report)
    return report


def _save_for_gradescope(path: str | os.PathLike[str] | None, report: Report) -> None:
    if path is not None:
        write_text(path, json.dumps(report.to_gradescope(), indent=2) + "\n")


def grade_program(program: Program, scheme: Scheme) -> Report:
    with watchdog:  # One for all the runs.
        return _graded(program, scheme)


def _graded(program: Program, scheme: Scheme) -> Report:
    started = time.monotonic()
    # Waiting out every group would tell no more about a program that never finishes anything.
    first = attempt(program, [Game(Position(), ("L",))])
    if first.verdict.endswith("_limit"):
        first = attempt(program, [Game(Position())])
    if first.verdict.endswith("_limit"):
        outcomes = [first] * len(scheme.groups)
    else:
        outcomes = [_run_group(program, name, scheme.seed) for name in scheme.groups]
    results = scheme.results([outcome.verdict for outcome in outcomes])
    worst = _worst(outcomes)
    if worst.verdict == "accepted":
        return Report("accepted", results, scheme.seed)

    if worst is not first:
        # A program that was slow to mark gets less time for shrinking, to keep the wait short.
        seconds = max(_SHRINK_SECONDS / 2, _SHRINK_SECONDS - (time.monotonic() - started) / 2)
        worst = _shrunk(worst, program, seconds, first.seconds)
    hint = hint_for(worst, functools.partial(attempt, program), program.limits)
    return Report(worst.verdict, results, scheme.seed, failure_of(worst, hint))


def attempt(program: Program, games: Sequence[Game]) -> Attempt:
    text = input_of(games)
    run = program.run(text)
    actual = run.stdout.replace(b"\r\n", b"\n").decode(errors="backslashreplace")
    if run.exceeded:
        verdict = run.exceeded
    elif run.exit_code:
        verdict = "memory_limit" if _OUT_OF_MEMORY.search(run.stderr) else "runtime_error"
    else:
        verdict = verdict_of(text.answer, actual)
    return Attempt(games, verdict, actual, run.stderr, run.exit_code, run.seconds)


def _worst(attempts: Sequence[Attempt]) -> Attempt:
    return min(attempts, key=lambda one: CREDIT.get(one.verdict, 0))


def _run_group(program: Program, group: str, seed: int) -> Attempt:
    attempts = []
    for games in inputs_of(group, seed):
        attempts.append(attempt(program, games))
        if attempts[-1].verdict not in CREDIT:
            break
    return _worst(attempts)


def _shrunk(failed: Attempt, program: Program, seconds: float, start_up_seconds: float) -> Attempt:
    if failed.verdict != "time_limit":
        return shrink(failed, functools.partial(attempt, program), seconds)
    # Small inputs need little time, and waiting the whole limit for each would take minutes.
    brief = min(program.limits.time, 0.15 + 3 * start_up_seconds)
    hurried = replace(program, limits=replace(program.limits, time=brief))
    small = shrink(failed, functools.partial(attempt, hurried), seconds)
    confirmed = attempt(program, small.games)
    return confirmed if confirmed.verdict == "time_limit" else failed
