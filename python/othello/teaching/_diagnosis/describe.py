"""Says in plain words how an answer differs from the right one. It never guesses at a cause."""

import re
from collections.abc import Sequence

from othello import Position
from othello._base.terms import COLOUR_NAMES
from othello._base.types import Square
from othello._support.text import counted, quoted
from othello.teaching._diagnosis.compare import Difference, squeezed
from othello.teaching._problem.games import (
    SQUARES,
    after_any_pass,
    discs_of,
    listing,
    other,
    played_square,
)

_FROM_ZERO = "Each row and column is 1 too small: they count from 1."
_NAMES = {"B": "black", "W": "white", "-": "empty"}


def describe_moves(position: Position, given: Sequence[Square]) -> str:
    """What is wrong with `given` as the list of legal moves."""
    legal, mover = position.legal_moves(), COLOUR_NAMES[position.turn]
    if twice := [square for square in legal if given.count(square) > 1]:
        return (
            f"You listed {listing(twice[:1])} twice or more. "
            "List a move once, however many directions it flips in."
        )
    if sorted(given) == legal:
        return "The moves are right but out of order: list them row by row, left to right."
    opponent = Position(position, other(position.turn))
    if given and given == opponent.legal_moves():
        return f"You listed {COLOUR_NAMES[opponent.turn]}'s moves, but it is {mover}'s turn."
    if shifted := _misnumbered(legal, given):
        return shifted
    for square in given:
        if square not in SQUARES:
            return f"You listed {listing([square])}, which is off the board."
        if square not in legal:
            why = f"brackets nothing for {mover}" if position[square] == "-" else "is already taken"
            return f"You listed {listing([square])}, which {why}."
    missed = next(square for square in legal if square not in given)
    return f"You missed {listing([missed])}, where {mover} flips {listing(position.flips(missed))}."


def _is_from_zero(right: Sequence[Square], given: Sequence[Square]) -> bool:
    return sorted((row + 1, col + 1) for row, col in given) == sorted(right)


def _misnumbered(right: Sequence[Square], given: Sequence[Square]) -> str:
    if _is_from_zero(right, given):
        return _FROM_ZERO
    if sorted((col, row) for row, col in given) == sorted(right):
        return "Your squares are the right ones with row and column exchanged."
    return ""


def describe_flips(position: Position, move: Square, given: Sequence[Square]) -> str:
    """What is wrong with `given` as the discs that `move` flips."""
    right = position.flips(move)
    if position[move] != "-":
        return f"{listing([move])} is already taken, so nothing flips."
    if move in given:
        return f"{listing([move])} is the move itself, not a disc that flips."
    if _is_from_zero(right, given):
        return _FROM_ZERO
    if extra := [square for square in given if square not in right]:
        return f"You flipped {listing(extra[:1])}, which is not bracketed."
    if missed := [square for square in right if square not in given]:
        return f"You did not flip {listing(missed)}, which {listing([move])} brackets."
    return "You gave a disc twice or more."


def describe_board(before: Position, move: Square | None, rows: Sequence[str]) -> str:
    """What is wrong with `rows` as the board after `move`, or as `before` itself. May be empty."""
    if len(rows) != 8 or not all(re.fullmatch("[-BW]{8}", row) for row in rows):
        return ""
    right = before.after(move) if move else before
    wrong = [(row, col) for row, col in SQUARES if rows[row - 1][col - 1] != right[row, col]]
    if not wrong:
        return ""
    given = Position(rows)
    if move and move not in wrong and discs_of(given).keys() == discs_of(right).keys():
        flipped = [square for square, disc in discs_of(before).items() if given[square] != disc]
        return describe_flips(before, move, flipped)
    square = move if move and move in wrong else wrong[0]
    shown, wanted = _NAMES[given[square]], _NAMES[right[square]]
    return f"On your board {listing([square])} is {shown}, but it should be {wanted}."


def describe_layout(difference: Difference | None) -> str:
    """For an output that is right but for white space."""
    if difference is None:
        return "The last line has no line feed after it."
    expected, actual = difference.expected, difference.actual or ""
    if expected is None:
        return "There is a blank line after the last game. Print one only between games."
    if expected == "":
        if actual and not squeezed(actual):
            return "The blank line between games has white space on it."
        return "The blank line between two games is missing."
    if not squeezed(actual):
        return f"There is an extra blank line before {quoted(expected)}."
    if actual.rstrip(" ") == expected:
        last = "the last move" if expected.startswith("(") else "the end of the line"
        return f"There is a trailing space after {last}."
    if "  " in expected and actual.split() == expected.split() and "  " not in actual:
        return "The counts are not padded: print each two places wide, as %2d does."
    return f"Only white space differs: you printed {quoted(actual)} for {quoted(expected)}."


def describe_answer(difference: Difference, previous: tuple[Position, str] | None) -> str:
    """For a wrong answer. `previous` is the step before the one that went wrong."""
    expected, actual = difference.expected, difference.actual
    if actual is None:
        if difference.line == 0:
            return "Nothing was printed."
        return f"Your output ends too soon, after {counted(difference.line, 'line')}."
    if expected is None:
        return f"You printed {quoted(actual)} after the end of the answer."
    if re.search(r"\\x[89a-f][0-9a-f]", actual):
        return f"Your output has bytes that are not valid UTF-8: {quoted(actual)}."
    if difference.command == "L":
        found = _wrong_listing(difference.position, expected, actual)
    elif difference.command == "Q":
        found = _wrong_board(difference, previous)
    else:
        found = _wrong_counts(difference)
    return found or f"You printed {quoted(actual)} where {quoted(expected)} belongs."


def _wrong_listing(position: Position, expected: str, actual: str) -> str:
    bare = squeezed(actual)
    if bare + "." == squeezed(expected):
        return 'The full stop (period) after "No legal move" is missing.'
    if bare == "Nolegalmove." or re.fullmatch(r"(\(-?[0-9]{1,3},-?[0-9]{1,3}\)){1,999}", bare):
        given = [(int(row), int(col)) for row, col in re.findall(r"(-?\d+),(-?\d+)", bare)]
        if given != position.legal_moves():
            return describe_moves(position, given)
    return ""


def _wrong_counts(difference: Difference) -> str:
    printed = re.fullmatch(r"Black-(-?\d{1,9})White-(-?\d{1,9})", squeezed(difference.actual or ""))
    if not printed:
        return ""
    before, move = after_any_pass(difference.position), played_square(difference.command)
    if on_board := describe_board(before, move, list(map(squeezed, difference.following))):
        return on_board
    black, white = before.after(move).counts
    counts = int(printed[1]), int(printed[2])
    if counts == (black, white):
        return ""
    if counts == (white, black):
        return "The counts are swapped: Black's comes first, whoever moved."
    return (
        f"After {difference.command} Black has {black} and White {white}, "
        f"but you counted {counts[0]} and {counts[1]}."
    )


def _wrong_board(difference: Difference, previous: tuple[Position, str] | None) -> str:
    right = difference.position.render().split("\n")
    rest = [squeezed(line) for line in [difference.actual or "", *difference.following]]
    rows = (right[: difference.row] + rest)[:8]
    if previous and previous[1] != "L":
        return describe_board(after_any_pass(previous[0]), played_square(previous[1]), rows)
    return describe_board(difference.position, None, rows)
