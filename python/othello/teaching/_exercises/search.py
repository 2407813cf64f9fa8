"""Checks a student's minimax or alpha-beta: the value, the move, and what pruning saves."""

import numbers
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from othello import OthelloError, Position
from othello._base.types import Square
from othello._guest.exercises import evaluate
from othello._hosting.calling import Call
from othello.teaching._diagnosis.failure import side_by_side
from othello.teaching._exercises.calling import Function, called, short, unusable
from othello.teaching._exercises.result import CheckResult
from othello.teaching._exercises.search_model import MISTAKES, Search
from othello.teaching._suite.boards import Chooser

SearchCase = tuple[Position, int]

_SHAPE = "a pair (value, move)"
# Students choose their own move order, and a poor one needs up to this many times our evaluations.
_MOST_OVER_OURS = 1.6
_CASES_FOR_A_DIAGNOSIS = 250


def _positions(chooser: Chooser, size: int) -> Iterator[Position]:
    position = Position(size=size)
    while True:
        yield position
        if position.is_over:
            return
        position = chooser.choice(position.children())[1]


def _cases(seed: int) -> list[SearchCase]:
    """List the cases, smallest first so that a failure is small. 4x4 games supply many passes."""
    chooser = Chooser(seed, "search")
    small = dict.fromkeys(one for _ in range(14) for one in _positions(chooser, 4))
    cases = [(position, depth) for position in small for depth in range(5)]
    cases.sort(key=lambda case: (case[1], case[0].perft(case[1]), sum(case[0].counts)))
    return cases + [(position, 2) for position in list(_positions(chooser, 8))[::5]]


@dataclass(frozen=True)
class _Answer:
    call: Call

    @property
    def pair(self) -> tuple[Any, Any] | None:
        value = self.call.value
        if not isinstance(value, tuple | list) or len(value) != 2:
            return None
        return (value[0], value[1]) if isinstance(value[0], numbers.Real) else None


def _ask(function: Function, case: SearchCase, seconds: float) -> _Answer:
    return _Answer(called(function, [*case, evaluate], seconds))


def _best_moves(position: Position, depth: int) -> list[Square | None]:
    values = {
        move: -Search().value(child, depth - 1) for move, child in position.children() if depth
    }
    return [move for move, value in values.items() if value == max(values.values())] or [None]


def _is_among(move: Any, best: list[Square | None], position: Position) -> bool:
    if move is None or best == [None]:
        return move is None and best == [None]
    try:
        return position.after(move) in map(position.after, best)
    except (OthelloError, TypeError):
        return False


def check_search(name: str, function: Function, seed: int, seconds: float) -> CheckResult:
    cases = _cases(seed)
    for number, case in enumerate(cases):
        answer = _ask(function, case, seconds)
        value, best = Search().value(*case), _best_moves(*case)
        if answer.pair is None:
            hint = unusable(name, answer.call, _SHAPE, seconds)
        elif answer.pair[0] != value:
            hint = _wrong_value(name, function, cases[number:], seconds)
        elif not _is_among(answer.pair[1], best, case[0]):
            hint = _wrong_move(name, best)
        else:
            continue
        return _failure(name, len(cases), case, answer, (value, best[0]), hint)
    if name == "alpha_beta":
        return _check_pruning(function, seed, seconds, len(cases))
    return CheckResult(name, True, len(cases))


def _wrong_value(name: str, function: Function, cases: list[SearchCase], seconds: float) -> str:
    """Explain a wrong value. Name a known mistake only if it reproduces every value tried."""
    suspects = {mistake: Search(name == "alpha_beta", mistake) for mistake in MISTAKES}
    for case in cases[:: len(cases) // _CASES_FOR_A_DIAGNOSIS + 1]:
        pair = _ask(function, case, seconds).pair
        value = pair[0] if pair else None
        suspects = {
            one: search for one, search in suspects.items() if _agree(search.value(*case), value)
        }
        if not suspects:
            break
    if suspects:
        return MISTAKES[next(iter(suspects))]
    position, depth = cases[0]
    if depth == 0 or position.is_over:
        return "There is nothing to search here, so the value is evaluate(position)."
    if _meets_a_pass(position, depth):
        return (
            "The value is wrong, and there is a forced pass within reach: check its sign and depth."
        )
    if name == "alpha_beta" and depth > 1:
        return "Shallower searches are right, so check the window and the cut-off."
    return "The value is wrong: it is the greatest of the children's values, each negated."


def _agree(model: float, given: float | None) -> bool:
    """Compare two values. Students write infinity as any large number, so all beyond 99 match."""
    if given is not None and min(abs(model), abs(given)) > 99:
        return (model > 0) == (given > 0)
    return model == given


def _meets_a_pass(position: Position, depth: int) -> bool:
    children = position.children() if depth else []
    return any(move is None or _meets_a_pass(child, depth - 1) for move, child in children)


def _wrong_move(name: str, best: list[Square | None]) -> str:
    if best == [None]:
        return "The value is right, but the move is None at depth 0, at a pass and at the end."
    hint = "The value is right, but your move does not reach it. Keep the move with the best value"
    if name == "alpha_beta":
        return (
            f"{hint}, and only when it is strictly better: a pruned child's value is only a bound."
        )
    return f"{hint}, from this position and not from a child."


def _check_pruning(function: Function, seed: int, seconds: float, cases: int) -> CheckResult:
    searches = [(position, 4) for position in list(_positions(Chooser(seed, "pruning"), 6))[3:15]]
    answers = [_ask(function, case, seconds) for case in searches]
    ours = Search(prunes=True)
    for case, answer in zip(searches, answers, strict=True):
        right = (ours.value(*case), _best_moves(*case)[0])
        if answer.pair is None or answer.pair[0] != right[0]:
            hint = "The value is wrong in a deep search: check the window and the cut-off."
            if answer.pair is None:
                hint = unusable("alpha_beta", answer.call, _SHAPE, seconds)
            return _failure("alpha_beta", cases, case, answer, right, hint)
    theirs = sum(answer.call.callbacks for answer in answers)
    if theirs <= _MOST_OVER_OURS * ours.evaluations:
        return CheckResult("alpha_beta", True, cases + len(searches))
    leaves = sum(position.perft(depth) for position, depth in searches)
    hint = (
        f"The values are right, but you prune too little: in {len(searches)} searches you evaluated"
        f" {theirs:,} positions, where minimax needs {leaves:,} and alpha-beta about"
        f" {ours.evaluations:,}. Raise alpha after each child, pass (-beta, -alpha) down, and stop"
        " once alpha >= beta."
    )
    failure = _failure("alpha_beta", cases, searches[0], answers[0], answers[0].pair, hint)
    return replace(failure, comparison="")


def _failure(
    name: str, cases: int, case: SearchCase, answer: _Answer, right: object, hint: str
) -> CheckResult:
    done = answer.call
    table = [] if done.traceback else side_by_side([short(right)], [short(done.value)])
    return CheckResult(
        name,
        passed=False,
        cases=cases,
        position=case[0],
        call=f"{name}({case[0]!r}, {case[1]}, evaluate)",
        expected=right,
        actual=done.value,
        hint=hint,
        traceback=done.traceback,
        printed=done.printed,
        comparison="\n".join(table),
    )
