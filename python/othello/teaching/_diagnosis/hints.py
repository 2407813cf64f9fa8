"""Names the likely mistake.

A mistake in the rules is named only when the failing input could show it and the solution then
makes that very mistake on a board built for it. Otherwise the hint only describes the difference.
"""

import re
import signal
from collections.abc import Sequence

from othello import Position
from othello._base.basics import after_any_pass
from othello._sandbox.crashes import exception_in
from othello._sandbox.limits import Limits
from othello.teaching._diagnosis.compare import (
    CREDIT,
    Attempt,
    Attempter,
    first_difference,
    squeezed,
)
from othello.teaching._diagnosis.describe import Hint, describe_answer, describe_layout
from othello.teaching._problem.games import (
    Game,
    played_square,
    position_from,
    run_lengths,
)

_NO_FILE = re.compile(
    "no such file|not ?found|cannot (open|find)|could not open|\\.(txt|in)\\b", re.IGNORECASE
)

Steps = Sequence[tuple[Position, str]]


def hint_for(failed: Attempt, solution: Attempter, limits: Limits) -> Hint:
    symptom = _symptom(failed, limits)
    if _seems_to_read_a_file(failed):
        return Hint("never_read", symptom=symptom.text)
    is_wrong = failed.verdict in ("wrong_answer", "runtime_error")
    if is_wrong and (cause := _Probes(solution).cause(failed.games)):
        cause.text += f" {symptom.text}"
        return cause
    return symptom


def _seems_to_read_a_file(failed: Attempt) -> bool:
    # A program that stops at once for another reason, such as a syntax error, also reads nothing.
    has_other_cause = (
        failed.verdict == "runtime_error" and failed.stderr and not _NO_FILE.search(failed.stderr)
    )
    return not failed.has_read and not has_other_cause


def _symptom(failed: Attempt, limits: Limits) -> Hint:
    if failed.verdict == "time_limit":
        return Hint("slow" if failed.has_read else "slow_before_reading", limits=limits)
    if failed.verdict in ("memory_limit", "output_limit"):
        return Hint(failed.verdict, limits=limits)
    if failed.verdict == "runtime_error":
        return _crash(failed.exit_code, exception_in(failed.stderr))
    difference = first_difference(failed.games, failed.actual)
    if difference is None or failed.verdict == "presentation_error":
        return describe_layout(difference)
    steps = list(failed.games[difference.game].steps())
    return describe_answer(difference, steps[difference.step - 1] if difference.step else None)


def _crash(exit_code: int, exception: str) -> Hint:
    if -exit_code in list(signal.Signals):
        number = signal.Signals(-exit_code)
        # An uncaught C++ exception causes SIGABRT. With any other signal, it is not the cause.
        cause = exception if exception and number == signal.SIGABRT else number.name
        return Hint("signal", name=number.name, meaning=signal.strsignal(number), cause=cause)
    if exception:
        return Hint("exception", name=exception, code=exit_code)
    return Hint("exit_code", code=exit_code)


class _Probes:
    def __init__(self, solution: Attempter) -> None:
        self._solution = solution

    def cause(self, games: Sequence[Game]) -> Hint | None:
        if len(games) > 1:
            return self._earlier_games(games)
        steps = list(games[0].steps())
        checks = [self._listing_passes, self._no_pass, self._one_direction, self._six, self._gap]
        return next(filter(None, (check(steps) for check in checks)), None)

    def _try(self, rows: str, turn: str, commands: str) -> Attempt:
        return self._solution([Game(position_from(rows, turn), tuple(commands.split()))])

    def _is_right(self, rows: str, turn: str, commands: str) -> bool:
        return self._try(rows, turn, commands).verdict in CREDIT

    def _prints(self, rows: str, turn: str, commands: str) -> str:
        return squeezed(self._try(rows, turn, commands).actual)

    def _earlier_games(self, games: Sequence[Game]) -> Hint | None:
        if self._solution(games[-1:]).verdict not in CREDIT:
            return None
        return Hint("late_game" if len(games) > 8 else "earlier_game", games=len(games))

    def _listing_passes(self, steps: Steps) -> Hint | None:
        for position, command in steps[:-2]:
            if command == "L" and not position.legal_moves():
                rows = "BW" if position.turn == "W" else "WB"
                if ".(1,3)" in self._prints(rows, position.turn, "L L"):
                    return Hint("listing_passes")
                break
        return None

    def _no_pass(self, steps: Steps) -> Hint | None:
        turn = next((at.turn for at, command in steps if command[0] == "M" and at.must_pass), "")
        rows, mover = ("BW", "B") if turn == "W" else ("WB", "W")
        if not turn or self._is_right(rows, turn, "M13") or not self._is_right(rows, mover, "M13"):
            return None
        return Hint("pass_needs_listing" if self._is_right(rows, turn, "L M13") else "no_pass")

    def _one_direction(self, steps: Steps) -> Hint | None:
        moves = [(at, played_square(command)) for at, command in steps if command[0] == "M"]
        if all(len(run_lengths(after_any_pass(at), square)) < 2 for at, square in moves):
            return None
        # Each board has two lines to flip, so any order of directions leaves one unflipped.
        pairs = ["BW-WB", "BW-/--W/--B"]
        flips_one = all("Black-4White-1" in self._prints(rows, "B", "M13") for rows in pairs)
        if flips_one and self._is_right("BW", "B", "M13") and self._is_right("---WB", "B", "M13"):
            return Hint("one_direction")
        return None

    def _six(self, steps: Steps) -> Hint | None:
        movers = [after_any_pass(position) for position, _ in steps[:20]]
        if (
            any(6 in run_lengths(at, move) for at in movers for move in at.legal_moves())
            and not self._is_right("BWWWWWW", "B", "L M18")
            and self._is_right("--BWWWW", "B", "L M18")
            and self._is_right("BWWWWW", "B", "L M17")
        ):
            return Hint("run_of_six")
        return None

    def _gap(self, steps: Steps) -> Hint | None:
        commands = {command[0] for _, command in steps}
        # Each pair of boards differs only in the disc beyond the gap.
        lists = (
            "L" in commands
            and "(1,1)" in self._prints("-W-B", "B", "L")
            and self._is_right("-W", "B", "L")
        )
        flips = (
            "M" in commands
            and not self._is_right("-W-B/W/B", "B", "M11")
            and self._is_right("-W/W/B", "B", "M11")
        )
        if lists or flips:
            return Hint("gap")
        return None
