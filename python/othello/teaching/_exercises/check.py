"""Checks a student's function against an exercise."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace

from othello import ArgumentError, Position
from othello._base.basics import rows_of
from othello._base.types import Square
from othello._guest.faults import Fault
from othello._hosting.calling import Call
from othello._sandbox.limits import MOST_TIME, Limits
from othello._support.arguments import positive_number, whole_number
from othello.teaching._diagnosis.compare import Attempt, verdict_of
from othello.teaching._diagnosis.failure import failure_of, side_by_side
from othello.teaching._diagnosis.hints import hint_for
from othello.teaching._diagnosis.shrink import fewest_discs, shrink
from othello.teaching._exercises.calling import Function, called, short, unusable
from othello.teaching._exercises.result import CheckResult
from othello.teaching._exercises.search import check_search
from othello.teaching._exercises.specifications import SPECIFICATIONS, Case
from othello.teaching._exercises.statements import (
    ALL_EXERCISES,
    PARAMETERS,
    SEARCH_EXERCISES,
    Exercise,
)
from othello.teaching._problem.games import Game, input_of, played_square
from othello.teaching._suite.groups import GROUPS, inputs_of

_SHRINK_SECONDS = 4
# While a case that timed out is shrunk, a call that takes this long counts as endless.
_BRIEF_SECONDS = 0.1
_KEPT_STATE = (
    "Your function gives different answers to the same call, so this board may be right alone."
    " Look for something kept between calls: a global variable, or a default argument such as []."
)


def check(
    exercise: str | Exercise,
    function: Callable[..., object],
    *,
    seed: int = 0,
    time_limit: float = 2,
    show: bool = True,
) -> CheckResult:
    """Try `function` on one of the `EXERCISES` or `SEARCH_EXERCISES`, and `show` the result.

    The result is true if it passed, so it works in `assert`. Each call has `time_limit` seconds.

    >>> def count_discs(board):
    ...     return [sum(row.count(colour) for row in board) for colour in "BW"]
    >>> assert check("count_discs", count_discs)  # doctest: +ELLIPSIS
    count_discs: passed all ... cases
    """
    name = exercise.name if isinstance(exercise, Exercise) else exercise
    if not isinstance(name, str):
        raise TypeError(f"an exercise's name comes first, not a {type(name).__name__}")
    if name not in ALL_EXERCISES:
        raise ArgumentError(f"there is no exercise {name!r}; they are {', '.join(ALL_EXERCISES)}")
    if not callable(function):
        kind = type(function).__name__
        raise TypeError(f"give the function itself, without (), not a value of type {kind}")
    seed = whole_number(seed, "seed")
    seconds = positive_number(time_limit, "the time limit", MOST_TIME)
    result = run_check(name, function, seed, seconds)
    if show:
        result.show()
    return result


def run_check(name: str, function: Function, seed: int, seconds: float) -> CheckResult:
    if name == "judge":
        return _check_judge(function, seed, seconds)
    if name in SEARCH_EXERCISES:
        return check_search(name, function, seed, seconds)
    return _check_on_boards(name, function, seed, seconds)


def _check_on_boards(name: str, function: Function, seed: int, seconds: float) -> CheckResult:
    cases = list(dict.fromkeys(SPECIFICATIONS[name].cases(seed)))
    for number, (position, square) in enumerate(cases):
        if failed := _try_case(name, function, position, square, seconds):
            kind, result = failed
            tried = cases[: number + 1]
            if kind == "wrong" and _keeps_state(name, function, tried, result, seconds):
                return replace(result, cases=len(cases), hint=_KEPT_STATE)
            return replace(_smallest(name, function, square, seconds, *failed), cases=len(cases))
    return CheckResult(name, True, len(cases))


def _keeps_state(
    name: str, function: Function, tried: Sequence[Case], failed: CheckResult, seconds: float
) -> bool:
    """Say whether the function now answers the failing case, or the first case, differently."""
    again = _try_case(name, function, *tried[-1], seconds)
    if again is None or again[0] != "wrong" or again[1].actual != failed.actual:
        return True
    return len(tried) > 1 and _try_case(name, function, *tried[0], seconds) is not None


def _smallest(
    name: str, function: Function, square: Square, seconds: float, kind: str, failed: CheckResult
) -> CheckResult:
    deadline = time.monotonic() + _SHRINK_SECONDS
    patience = min(seconds, _BRIEF_SECONDS) if kind == "timeout" else seconds

    def fails(position: Position) -> bool:
        invalid = SPECIFICATIONS[name].needs_legal_move and not position.is_legal(square)
        if invalid or time.monotonic() > deadline:
            return False
        outcome = _try_case(name, function, position, square, patience)
        return outcome is not None and outcome[0] == kind

    position, smaller = None, failed.position
    while smaller is not None and smaller != position:
        position, smaller = smaller, fewest_discs(smaller, fails)
    confirmed = _try_case(name, function, position, square, seconds) if position else None
    return confirmed[1] if confirmed else failed


def _try_case(
    name: str, function: Function, position: Position, square: Square, seconds: float
) -> tuple[str, CheckResult] | None:
    """Try one case. Return the kind of failure and its result, or `None` if the answer is right."""
    specification = SPECIFICATIONS[name]
    board = [list(row) for row in rows_of(position)]  # The function may change it.
    arguments = [board, position.turn, *square][: len(PARAMETERS[name])]
    done = called(function, arguments, seconds)
    expected = specification.expected(position, square)
    try:
        actual = specification.read(done.value)
    except (TypeError, ValueError):
        kind: str = done.fault.kind if done.fault else "shape"
        actual = done.value
        hint = unusable(name, done, specification.shape, seconds)
        shown = [short(actual)]
    else:
        if actual == expected:
            return None
        kind, shown = "wrong", specification.lines(actual)
        described = specification.describe(position, square, actual)
        hint = described.text if described else ""
    table = [] if done.traceback else side_by_side(specification.lines(expected), shown)
    return kind, CheckResult(
        name,
        passed=False,
        cases=1,
        position=position,
        square=square if "row" in PARAMETERS[name] else None,
        call=f"{name}({', '.join(['board', *map(repr, arguments[1:])])})",
        expected=expected,
        actual=actual,
        hint=hint,
        traceback=done.traceback,
        printed=done.printed,
        comparison="\n".join(table),
    )


def _check_judge(function: Function, seed: int, seconds: float) -> CheckResult:
    def attempt(games: Sequence[Game], patience: float = seconds) -> Attempt:
        text = input_of(games)
        done = called(function, [str(text)], patience)
        if not isinstance(done.value, str):
            verdict = "time_limit" if done.timed_out else "runtime_error"
            return Attempt(games, verdict, "")
        # Forgive a missing final newline, which "\n".join(lines) leaves out.
        actual = done.value.replace("\r\n", "\n").removesuffix("\n") + "\n"
        return Attempt(games, verdict_of(text.answer, actual), actual)

    inputs = [games for group in GROUPS for games in inputs_of(group, seed)]
    cases = sum(map(len, inputs))
    failed = next((one for one in map(attempt, inputs) if one.verdict != "accepted"), None)
    if failed is None:
        return CheckResult("judge", True, cases)

    patience = min(seconds, _BRIEF_SECONDS) if failed.verdict == "time_limit" else seconds
    small = shrink(failed, lambda games: attempt(games, patience), _SHRINK_SECONDS)
    done = called(function, [str(input_of(small.games))], seconds)
    if failed.verdict == "time_limit" and not done.timed_out:
        small, done = failed, Call(None, "", Fault("timeout", "ran out of time"))
    if answered := small.verdict in ("wrong_answer", "presentation_error"):
        hint = hint_for(small, attempt, Limits(time=seconds)).text
    else:
        hint = unusable("judge", done, "a string", seconds)
    failure = failure_of(small, hint)
    command = failure.command or "Q"
    return CheckResult(
        "judge",
        passed=False,
        cases=cases,
        position=failure.position,
        square=played_square(command) if command[0] == "M" else None,
        call=failure.short_input(),
        expected=failure.expected,
        actual=failure.actual if answered else done.value,
        hint=hint,
        traceback=done.traceback,
        printed=done.printed,
        comparison=failure.comparison() if answered else "",
    )
