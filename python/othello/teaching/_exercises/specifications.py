"""Gives each exercise on a single board its cases, its right answer and a reader for answers."""

import operator
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from othello import Position
from othello._base.basics import after_any_pass, rows_of
from othello._base.types import Square
from othello._support.text import clipped
from othello.teaching._diagnosis.describe import (
    Hint,
    describe_board,
    describe_counts,
    describe_flips,
    describe_moves,
)
from othello.teaching._problem.games import ROW, SQUARES, played_square
from othello.teaching._suite.boards import Chooser
from othello.teaching._suite.groups import games_of_group

# A position, and the square of a move. Exercises without a move ignore the square.
Case = tuple[Position, Square]


def _wrapped(answer: object) -> list[str]:
    return textwrap.wrap(clipped(repr(answer), 400), 32)


@dataclass(frozen=True)
class Specification:
    cases: Callable[[int], Iterator[Case]]
    shape: str
    read: Callable[[Any], Any]  # raises TypeError or ValueError for another shape
    expected: Callable[[Position, Square], Any]
    describe: Callable[[Position, Square, Any], Hint | None]
    lines: Callable[[Any], list[str]] = _wrapped
    needs_legal_move: bool = False


def _positions(seed: int) -> Iterator[Case]:
    for group in ("listing", "passing", "endings", "formatting"):
        yield from ((game.start, SQUARES[0]) for game in games_of_group(group, seed))


def _moves(seed: int) -> Iterator[Case]:
    for group in ("flipping", "formatting"):
        for game in games_of_group(group, seed):
            for position, command in game.steps():
                if command[0] == "M":
                    yield after_any_pass(position), played_square(command)


def _any_squares(seed: int) -> Iterator[Case]:
    chooser = Chooser(seed, "squares")
    for position, square in _moves(seed):
        yield position, square
        yield position, chooser.choice(SQUARES)


def _pair(value: Any) -> tuple[int, int]:
    if isinstance(value, dict | set):
        raise TypeError
    first, second = map(operator.index, value)
    return first, second


def _squares(value: Any) -> list[Square]:
    if isinstance(value, str | dict):
        raise TypeError
    squares = list(map(_pair, value))
    return sorted(squares) if isinstance(value, set | frozenset) else squares


def _rows(value: Any) -> list[str]:
    rows = ["".join(row) for row in value]
    if len(rows) != 8 or not all(map(ROW.fullmatch, rows)):
        raise ValueError
    return rows


SPECIFICATIONS = {
    "count_discs": Specification(
        cases=_positions,
        shape="a pair of whole numbers (black, white)",
        read=_pair,
        expected=lambda position, _: tuple(position.counts),
        describe=describe_counts,
    ),
    "flips": Specification(
        cases=_any_squares,
        shape="a list of (row, col) pairs",
        read=lambda value: sorted(_squares(value)),
        expected=lambda position, square: sorted(position.flips(square)),
        describe=describe_flips,
    ),
    "legal_moves": Specification(
        cases=_positions,
        shape="a list of (row, col) pairs",
        read=_squares,
        expected=lambda position, _: position.legal_moves(),
        describe=lambda position, _, given: describe_moves(position, given),
    ),
    "apply_move": Specification(
        cases=_moves,
        shape='a board: 8 rows of 8 from "-", "B" and "W"',
        read=_rows,
        expected=lambda position, square: rows_of(position.after(square)),
        describe=describe_board,
        lines=list,
        needs_legal_move=True,
    ),
}
