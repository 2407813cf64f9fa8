"""Runs one program on the suite, and explains its first failure."""

import functools
import itertools
import re
import time
from collections.abc import Sequence
from dataclasses import replace

from othello import Position
from othello._sandbox.jobs import TryAloneError
from othello._sandbox.limits import MOST_TIME
from othello._sandbox.run import Program
from othello._sandbox.watchdog import watchdog
from othello.teaching._diagnosis.compare import CREDIT, Attempt, verdict_of
from othello.teaching._diagnosis.failure import failure_of
from othello.teaching._diagnosis.hints import hint_for
from othello.teaching._diagnosis.shrink import shrink
from othello.teaching._grading.report import Report, Scheme
from othello.teaching._problem.games import Game, input_of
from othello.teaching._suite.groups import extreme_inputs_of, inputs_of, short_inputs_of

_OUT_OF_MEMORY = re.compile(r"\bMemoryError|OutOfMemoryError|std::bad_alloc|heap out of memory")
_SHRINK_SECONDS = 12
# Speed counts only in this group. The others allow up to _MOST_PATIENCE times the time limit.
_TIMED_GROUP = "many games"
_MOST_PATIENCE = 30


def grade_program(program: Program, scheme: Scheme, *, is_last_try: bool = True) -> Report:
    """Grade a program. Running out of time or memory raises TryAloneError unless `is_last_try`."""
    with watchdog:  # All the runs share one watchdog process.
        return _graded(program, scheme, is_last_try)


def _graded(program: Program, scheme: Scheme, is_last_try: bool) -> Report:
    started = time.monotonic()
    # If even a tiny input hits a limit, skip the groups: each would only hit it again.
    first = attempt(program, [Game(Position(), ("L",))])
    if first.verdict.endswith("_limit"):
        first = attempt(program, [Game(Position())])
    if first.verdict.endswith("_limit"):
        outcomes = [first] * len(scheme.groups)
    else:
        outcomes = _run_groups(program, scheme, first.seconds)
    if not is_last_try and any(one.verdict in ("time_limit", "memory_limit") for one in outcomes):
        raise TryAloneError
    results = scheme.results([outcome.verdict for outcome in outcomes])
    worst = _worst(outcomes)
    if worst.verdict == "accepted":
        return Report("accepted", results, scheme.seed)

    if worst is not first:
        # A program that was slow to mark gets less time for shrinking, to keep the wait short.
        seconds = max(_SHRINK_SECONDS / 2, _SHRINK_SECONDS - (time.monotonic() - started) / 2)
        worst = _shrunk(worst, program, seconds, first.seconds)
    hint = hint_for(worst, functools.partial(attempt, program), program.limits)
    failed = [result.name for result in results if result.verdict != "accepted"]
    if worst.verdict == "time_limit" and failed == [_TIMED_GROUP] and len(results) > 1:
        hint.text += " The other groups are right, so it is most likely too slow for long inputs."
    return Report(
        worst.verdict, results, scheme.seed, failure_of(worst, hint.text), mistake=hint.title
    )


def attempt(program: Program, games: Sequence[Game]) -> Attempt:
    text = input_of(games)
    run = program.run(text)
    actual = run.stdout.replace(b"\r\n", b"\n").decode(errors="surrogateescape")
    if run.exceeded:
        verdict = f"{run.exceeded}_limit"
    elif run.exit_code:
        verdict = "memory_limit" if _OUT_OF_MEMORY.search(run.stderr) else "runtime_error"
    else:
        verdict = verdict_of(text.answer, actual)
    return Attempt(games, verdict, actual, run.stderr, run.exit_code, run.seconds, run.has_read)


def _worst(attempts: Sequence[Attempt]) -> Attempt:
    return min(attempts, key=lambda one: CREDIT.get(one.verdict, 0))


def _run_groups(program: Program, scheme: Scheme, start_up_seconds: float) -> list[Attempt]:
    """Run every group, and return the worst attempt in each."""
    # Starting a program is slow, so the short inputs run as one, and apart only if that fails.
    short = [games for group in scheme.groups for games in short_inputs_of(group, scheme.seed)]
    together = attempt(program, list(itertools.chain(*short)))
    has_passed = together.verdict == "accepted"
    outcomes, patient = [], program
    for group in scheme.groups:
        attempts = [together] if has_passed else []
        for games in (extreme_inputs_of if has_passed else inputs_of)(group, scheme.seed):
            tried = attempt(program if group == _TIMED_GROUP else patient, games)
            if tried.verdict == "time_limit" and group != _TIMED_GROUP:
                seconds = _seconds_needed(program, games, start_up_seconds)
                if seconds > patient.limits.time:
                    patient = _with_time(program, seconds)
                    tried = attempt(patient, games)
            attempts.append(tried)
            if tried.verdict not in CREDIT:
                break
        outcomes.append(_worst(attempts))
    return outcomes


def _seconds_needed(program: Program, games: Sequence[Game], start_up_seconds: float) -> float:
    """Estimate a generous time for `games` from a sample. Return 0 if the sample times out."""
    sample = games[::_MOST_PATIENCE]
    tried = attempt(program, sample)
    if tried.verdict == "time_limit":
        return 0
    work = [sum(len(game.commands) + 1 for game in part) for part in (games, sample)]
    expected = max(0, tried.seconds - start_up_seconds) * work[0] / work[1]
    return min(4 * expected, _MOST_PATIENCE * program.limits.time, MOST_TIME)


def _with_time(program: Program, seconds: float) -> Program:
    return replace(program, limits=replace(program.limits, time=seconds))


def _shrunk(failed: Attempt, program: Program, seconds: float, start_up_seconds: float) -> Attempt:
    if failed.verdict != "time_limit":
        return shrink(failed, functools.partial(attempt, program), seconds)
    # Small inputs need little time, and waiting the whole limit for each would take minutes.
    brief = min(program.limits.time, 0.15 + 3 * start_up_seconds)
    hurried = _with_time(program, brief)
    small = shrink(failed, functools.partial(attempt, hurried), seconds)
    confirmed = attempt(program, small.games)
    return confirmed if confirmed.verdict == "time_limit" else failed
