"""Compares a program's output with the answer, and finds where they first differ."""

import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from othello import Position
from othello.teaching._problem.games import Game, input_of

# The share of its points that a group of tests earns with each verdict. The others earn none.
CREDIT = {"accepted": 1.0, "presentation_error": 0.5}
_SPACE = " \t\n\r\f\v"
_NO_SPACE = str.maketrans("", "", _SPACE)


@dataclass(frozen=True)
class Attempt:
    """One run of a solution on some games, with its verdict.

    In the `actual` output, a lone surrogate stands for each byte that is not UTF-8.
    """

    games: Sequence[Game]
    verdict: str
    actual: str
    stderr: str = ""
    exit_code: int = 0
    seconds: float = 0
    has_read: bool = True


# It runs the student's solution on some games.
Attempter = Callable[[Sequence[Game]], Attempt]


def squeezed(text: str) -> str:
    return text.translate(_NO_SPACE)


def spelled_out(output: str) -> str:
    """Write each byte of an attempt's output that is not UTF-8 as an escape, as Python does."""
    return re.sub("[\udc80-\udcff]", lambda byte: f"\\x{ord(byte[0]) - 0xDC00:x}", output)


def verdict_of(expected: str, actual: str) -> str:
    if actual == expected:
        return "accepted"
    return "presentation_error" if squeezed(actual) == squeezed(expected) else "wrong_answer"


@dataclass(frozen=True)
class Difference:
    """The first wrong line. `None` stands for a line beyond the end of an output."""

    line: int  # the line of the right answer; all four numbers count from 0
    game: int
    step: int
    row: int  # which line of the command's answer
    position: Position
    command: str
    expected: str | None
    actual: str | None
    following: list[str]  # the next lines of the actual output that are not blank


def _lines(text: str) -> Iterator[str]:
    return (found[0].removesuffix("\n") for found in re.finditer(r"[^\n]*\n|[^\n]+", text))


def _sources(games: Sequence[Game]) -> Iterator[tuple[int, int, int, Position, str]]:
    """Yield (game, step, row, position, command) for each line of the right answer."""
    for index, game in enumerate(games):
        for step, (position, command) in enumerate(game.steps()):
            # After the 8 rows comes the blank line, or whatever follows the last game.
            for row in range(9 if command == "Q" else 1):
                yield index, step, row, position, command


def first_difference(games: Sequence[Game], actual: str) -> Difference | None:
    """Find the first wrong line. White space counts only when nothing else is wrong."""
    answer = input_of(games).answer
    exact = verdict_of(answer, actual) != "wrong_answer"
    given = (line for line in _lines(actual) if exact or line.strip(_SPACE))
    wanted = itertools.chain(_lines(answer), [None])
    for number, (expected, source) in enumerate(zip(wanted, _sources(games), strict=False)):
        if expected == "" and not exact:
            continue
        line = next(given, None)
        if line != expected and (exact or squeezed(line or "") != squeezed(expected or "")):
            following = list(itertools.islice(filter(None, given), 8))
            return Difference(number, *source, expected, line, following)
    return None
