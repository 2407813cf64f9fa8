"""Marks one program."""

import functools
import os
import shlex
import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from othello import OthelloError, Position
from othello._arguments import positive_number, whole_number
from othello.teaching._attempt import Attempt, attempt
from othello.teaching._games import Game
from othello.teaching._hints import hint_for
from othello.teaching._process import Limits, Program
from othello.teaching._report import CREDIT, GroupResult, Report, failure_of
from othello.teaching._shrink import shrink
from othello.teaching._suite import GROUPS, group_named, inputs_of

Command = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]

_WINDOWS = sys.platform == "win32"
_SHRINK_SECONDS = 12


def words_of(command: Command) -> list[str]:
    """A command as its words. A string is split as a shell would, but nothing is expanded."""
    if isinstance(command, str):
        try:
            words = shlex.split(command.replace("\\", "\\\\") if _WINDOWS else command)
        except ValueError as error:
            raise OthelloError(f"cannot split the command {command!r}: {error}") from None
    elif isinstance(command, os.PathLike):
        words = [os.path.abspath(command)]
    elif isinstance(command, list | tuple):
        words = [os.fsdecode(word) for word in command]
    else:
        raise TypeError(f"a command is a string or a list of words, not {type(command).__name__}")
    if not words or not words[0] or "\0" in "".join(words):
        raise OthelloError(f"{command!r} is not a command")
    return words


@dataclass(frozen=True)
class Scheme:
    """Which tests are run, and what they are worth."""

    seed: int
    groups: list[str]
    points: float

    @classmethod
    def checked(cls, seed: int, groups: Iterable[str] | None, points: float) -> "Scheme":
        names = GROUPS if groups is None else [groups] if isinstance(groups, str) else groups
        chosen = set(map(group_named, names))
        if not chosen:
            raise OthelloError(f"give at least one group of {', '.join(GROUPS)}")
        ordered = [name for name in GROUPS if name in chosen]
        return cls(whole_number(seed, "seed"), ordered, positive_number(points, "points", 10**6))

    def results(self, verdicts: Sequence[str]) -> tuple[GroupResult, ...]:
        # Rounding the running total keeps the shares short and their sum exact.
        count = len(self.groups)
        totals = [round(self.points * done / count, 4) for done in range(count + 1)]
        results = []
        for index, (name, verdict) in enumerate(zip(self.groups, verdicts, strict=True)):
            share = round(totals[index + 1] - totals[index], 4)
            score = round(share * CREDIT.get(verdict, 0), 5)
            results.append(GroupResult(name, verdict, score, share))
        return tuple(results)

    def not_run(self, reason: str) -> Report:
        results = self.results(["not_run"] * len(self.groups))
        return Report("not_run", results, self.seed, error=reason)

    def not_started(self, error: OSError) -> Report:
        return self.not_run(f"It could not be started: {error}")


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
) -> Report:
    """Run `command` on the suite, and shrink and explain its first failure.

    The limits, in seconds and MiB, hold for each run. No shell is used, but this is no sandbox:
    the program can do whatever you can. `OSError` means that it could not be started.
    """
    program = Program(words_of(command), Limits(time_limit, memory_limit, output_limit), cwd)
    return grade_program(program, Scheme.checked(seed, groups, points))


def grade_program(program: Program, scheme: Scheme) -> Report:
    started = time.monotonic()
    # Waiting out every group would tell no more about a program that never finishes anything.
    for commands in [("L",), ()]:
        first = attempt(program, [Game(Position(), commands)])
        if not first.verdict.endswith("_limit"):
            outcomes = [_run_group(program, name, scheme.seed) for name in scheme.groups]
            break
    else:
        outcomes = [first] * len(scheme.groups)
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
