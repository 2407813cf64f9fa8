"""Says in plain words how an answer differs from the right one. It never guesses at a cause."""

import itertools
import re
from collections.abc import Sequence
from pathlib import Path

from othello import Position
from othello._base.basics import COLOUR_NAMES, CONTENT_NAMES, after_any_pass, rows_of
from othello._base.types import Square
from othello._support.text import counted, quoted
from othello._support.toml import read_toml
from othello.teaching._diagnosis.compare import Difference, spelled_out, squeezed
from othello.teaching._problem.games import (
    DIRECTIONS,
    ROW,
    SQUARES,
    discs_of,
    listing,
    other,
    played_square,
)

_WORDS = read_toml(Path(__file__).with_name("hints.toml"))


class Hint:
    """A hint from hints.toml. Everyone who makes the mistake gets the same `title`."""

    def __init__(self, kind: str, **fields: object) -> None:
        self.title, self.text = (words.format(**fields) for words in _WORDS[kind])


def describe_moves(position: Position, given: Sequence[Square]) -> Hint:
    """Say what is wrong with `given` as the list of legal moves."""
    legal, mover = position.legal_moves(), COLOUR_NAMES[position.turn]
    opponent = Position(position, other(position.turn))
    if twice := [square for square in legal if given.count(square) > 1]:
        return Hint("listed_twice", square=listing(twice[:1]))
    if sorted(given) == legal:
        return Hint("out_of_order")
    if given and given == opponent.legal_moves():
        return Hint("other_side", opponent=COLOUR_NAMES[opponent.turn], mover=mover)
    if _is_from_zero(legal, given):
        return Hint("from_zero")
    if sorted((col, row) for row, col in given) == legal:
        return Hint("transposed")
    for square in given:
        if square not in SQUARES:
            return Hint("off_board", square=listing([square]))
        if square not in legal and _flips_past_the_edge(position, square):
            return Hint("negative_index", square=listing([square]))
        if square not in legal:
            kind = "brackets_nothing" if position[square] == "-" else "listed_taken"
            return Hint(kind, square=listing([square]), mover=mover)
    missed = next(square for square in legal if square not in given)
    flips = listing(position.flips(missed))
    return Hint("missed_move", square=listing([missed]), mover=mover, flips=flips)


def _wrapped(row: int, col: int) -> Square:
    return (row - 1) % 8 + 1, (col - 1) % 8 + 1


def _flips_past_the_edge(position: Position, move: Square) -> set[Square]:
    """Find the extra discs that flip if a negative index wraps round the top or the left edge."""
    if position[move] != "-":
        return set()
    found = set()
    for down, right in DIRECTIONS:
        walk = ((move[0] + step * down, move[1] + step * right) for step in range(1, 8))
        squares = [_wrapped(row, col) for row, col in walk if max(row, col) <= 8]
        run = list(itertools.takewhile(lambda at: position[at] == other(position.turn), squares))
        if squares[len(run) :] and position[squares[len(run)]] == position.turn:
            found.update(run)
    return found - set(position.flips(move))


def _is_from_zero(right: Sequence[Square], given: Sequence[Square]) -> bool:
    return sorted((row + 1, col + 1) for row, col in given) == sorted(right)


def describe_flips(position: Position, move: Square, given: Sequence[Square]) -> Hint:
    """Say what is wrong with `given` as the discs that `move` flips."""
    right = position.flips(move)
    if position[move] != "-":
        return Hint("played_taken", square=listing([move]))
    if move in given:
        return Hint("flipped_move", square=listing([move]))
    if _is_from_zero(right, given):
        return Hint("from_zero")
    if extra := [square for square in given if square not in right]:
        # A function that wrapped round an edge may return a row or a column of 0 or less.
        indexed = {_wrapped(row, col) for row, col in extra}
        if indexed <= _flips_past_the_edge(position, move):
            return Hint("negative_index", square=listing([move]))
        return Hint("extra_flip", square=listing(extra[:1]))
    if missed := [square for square in right if square not in given]:
        return Hint("missed_flip", missed=listing(missed), square=listing([move]))
    return Hint("flipped_twice")


def describe_counts(position: Position, _: Square, given: tuple[int, int]) -> Hint:
    is_swapped = given[::-1] == position.counts
    return Hint("swapped" if is_swapped else "miscounted", right=position.counts, given=given)


def describe_board(before: Position, move: Square | None, rows: Sequence[str]) -> Hint | None:
    """Say what is wrong with `rows` as the board after `move`, or as `before` if there is none."""
    if len(rows) != 8 or not all(map(ROW.fullmatch, rows)):
        return None
    right = before.after(move) if move else before
    wrong = [(row, col) for row, col in SQUARES if rows[row - 1][col - 1] != right[row, col]]
    if not wrong:
        return None
    given = Position(rows)
    if move and move not in wrong and discs_of(given).keys() == discs_of(right).keys():
        flipped = [square for square, disc in discs_of(before).items() if given[square] != disc]
        return describe_flips(before, move, flipped)
    square = move if move and move in wrong else wrong[0]
    shown, wanted = CONTENT_NAMES[given[square]], CONTENT_NAMES[right[square]]
    return Hint("wrong_square", square=listing([square]), shown=shown, wanted=wanted)


def describe_layout(difference: Difference | None) -> Hint:
    """Describe the mistake in an output that is right except for its white space."""
    if difference is None:
        return Hint("no_last_line_feed")
    expected, actual = difference.expected, difference.actual or ""
    if expected is None:
        return Hint("blank_at_end")
    if expected == "":
        return Hint("spaced_blank" if actual and not squeezed(actual) else "no_blank")
    if not squeezed(actual):
        return Hint("extra_blank", expected=quoted(expected))
    if actual.rstrip(" ") == expected:
        last = "the last move" if expected.startswith("(") else "the end of the line"
        return Hint("trailing_space", last=last)
    if "  " in expected and actual.split() == expected.split() and "  " not in actual:
        return Hint("unpadded")
    return Hint("white_space", actual=quoted(actual), expected=quoted(expected))


def describe_answer(difference: Difference, previous: tuple[Position, str] | None) -> Hint:
    """Describe a wrong answer. `previous` is the step before the one that went wrong."""
    expected, actual = difference.expected, difference.actual
    if actual is None:
        lines = counted(difference.line, "line")
        return Hint("ends_early" if difference.line else "no_output", lines=lines)
    spelled = spelled_out(actual)
    if expected is None:
        return Hint("ends_late", actual=quoted(spelled))
    if spelled != actual:
        return Hint("not_utf8", actual=quoted(spelled))
    if difference.command == "L":
        found = _wrong_listing(difference.position, expected, actual)
    elif difference.command == "Q":
        found = _wrong_board(difference, previous)
    else:
        found = _wrong_counts(difference)
    return found or Hint("other_text", actual=quoted(actual), expected=quoted(expected))


def _wrong_listing(position: Position, expected: str, actual: str) -> Hint | None:
    bare = squeezed(actual)
    if bare + "." == squeezed(expected):
        return Hint("no_full_stop")
    if bare == "Nolegalmove." or re.fullmatch(r"(\(-?[0-9]{1,3},-?[0-9]{1,3}\)){1,999}", bare):
        given = [(int(row), int(col)) for row, col in re.findall(r"(-?\d+),(-?\d+)", bare)]
        if given != position.legal_moves():
            return describe_moves(position, given)
    return None


def _wrong_counts(difference: Difference) -> Hint | None:
    printed = re.fullmatch(r"Black-(-?\d{1,9})White-(-?\d{1,9})", squeezed(difference.actual or ""))
    if not printed:
        return None
    before = after_any_pass(difference.position)
    move = played_square(difference.command)
    if on_board := describe_board(before, move, list(map(squeezed, difference.following))):
        return on_board
    right, given = before.after(move).counts, (int(printed[1]), int(printed[2]))
    if given == right:
        return None
    kind = "swapped_after_move" if given[::-1] == right else "miscounted_after_move"
    return Hint(kind, command=difference.command, right=right, given=given)


def _wrong_board(difference: Difference, previous: tuple[Position, str] | None) -> Hint | None:
    right = rows_of(difference.position)
    rest = [squeezed(line) for line in [difference.actual or "", *difference.following]]
    rows = (right[: difference.row] + rest)[:8]
    if previous and previous[1] != "L":
        return describe_board(after_any_pass(previous[0]), played_square(previous[1]), rows)
    return describe_board(difference.position, None, rows)
