"""Builds test boards from seeded random choices."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from othello import Position
from othello._base.types import Square
from othello._support.arguments import whole_number
from othello.teaching._problem.games import (
    DIRECTIONS,
    SQUARES,
    discs_of,
    other,
    position_from,
    position_with,
    ray,
)

T = TypeVar("T")
# Black has 35 moves here, the most that simulated annealing over all arrangements found.
_MOST_MOVES = "--------/BWW-BWW-/-BB-WBB-/BW----W-/--B-WBW-/-WBBBBW-/-WWBW-W-/--------"
_CENTRE = [(4, 4), (4, 5), (5, 4), (5, 5)]


class Chooser:
    """Makes seeded choices with only `Random.random`, whose sequence Python promises to keep."""

    def __init__(self, seed: int, purpose: str) -> None:
        self.fraction = random.Random(f"{whole_number(seed, 'seed')} {purpose}").random

    def chance(self, probability: float) -> bool:
        return self.fraction() < probability

    def choice(self, items: Sequence[T]) -> T:
        return items[int(self.fraction() * len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.fraction())


def _edges_touched(square: Square) -> int:
    return sum(index in (1, 8) for index in square)


def _run(squares: list[Square], length: int, turn: str) -> dict[Square, str]:
    return {**dict.fromkeys(squares[:length], other(turn)), squares[length]: turn}


def single_runs(chooser: Chooser) -> Iterator[tuple[Position, Square]]:
    """Yield a board with a single run, and its move, for every square, direction and length.

    The first 48 cover every direction and length, from a corner.
    """
    seen: Counter[tuple[tuple[int, int], int]] = Counter()
    runs = []
    for square in sorted(chooser.shuffled(SQUARES), key=_edges_touched, reverse=True):
        for direction in DIRECTIONS:
            squares = ray(square, direction)
            for length in range(1, len(squares)):
                seen[direction, length] += 1
                runs.append((seen[direction, length], square, squares, length))
    for _, square, squares, length in sorted(chooser.shuffled(runs), key=lambda run: run[0]):
        turn = chooser.choice("BW")
        yield position_with(_run(squares, length, turn), turn), square


def stars(chooser: Chooser) -> Iterator[tuple[Position, Square]]:
    """Yield moves that flip in every direction at once. From the centre that is up to 19 discs."""
    for square in [*chooser.shuffled(_CENTRE), *chooser.shuffled(SQUARES)]:
        rays = [line for way in DIRECTIONS if len(line := ray(square, way)) > 1]
        for longest, turn in zip((True, False), chooser.shuffled("BW"), strict=True):
            discs: dict[Square, str] = {}
            for line in rays:
                length = len(line) - 1 if longest else chooser.choice(range(1, len(line)))
                discs |= _run(line, length, turn)
            yield position_with(discs, turn), square


def open_runs(chooser: Chooser) -> Iterator[tuple[Position, Square]]:
    """Yield runs that reach the edge, with a closing disc where a scan that wraps round lands.

    About half of the squares also get a real run, so that they can be played.
    """
    for square in chooser.shuffled(SQUARES):
        for down, right in DIRECTIONS:
            line = ray(square, (down, right))
            if not line or (len(line) > 1 and not _edges_touched(square)):
                continue
            turn = chooser.choice("BW")
            row, col = line[-1][0] + down - 1, line[-1][1] + right - 1
            landings = [(row % 8 + 1, col % 8 + 1), SQUARES[(8 * row + col) % 64]]
            discs = dict.fromkeys(landings, turn) | dict.fromkeys(line, other(turn))
            others = [ray(square, way) for way in DIRECTIONS if way != (down, right)]
            if chooser.chance(0.5):
                discs |= _run(chooser.choice([real for real in others if len(real) > 1]), 1, turn)
            discs.pop(square, None)
            yield position_with(discs, turn), square


def most_moves(chooser: Chooser) -> list[Position]:
    images = position_from(_MOST_MOVES, "B").symmetries()
    return chooser.shuffled([*images, *map(recoloured, images)])


def recoloured(position: Position) -> Position:
    """Return the same position with the colours exchanged."""
    discs = {square: other(disc) for square, disc in discs_of(position).items()}
    return position_with(discs, other(position.turn))


def scattered(chooser: Chooser, empties: int | None = None) -> Position:
    """Place discs at random, in an arrangement that may not be reachable in a real game."""
    if empties is None:
        empties = chooser.choice(range(2, 56))
    black_share = chooser.choice([0.15, 0.3, 0.5, 0.5, 0.7, 0.85])
    filled = chooser.shuffled(SQUARES)[empties:]
    discs = {square: "B" if chooser.chance(black_share) else "W" for square in filled}
    return position_with(discs, chooser.choice("BW"))


def stuck(chooser: Chooser) -> Position:
    """Make a random position in which the side to move must pass."""
    while True:
        position = scattered(chooser, chooser.choice([1, 2, 3, 5, 8, 12, 20, 40, 55, 58]))
        if position.must_pass:
            return position


def with_counts(chooser: Chooser, mine: int, theirs: int, turn: str) -> tuple[Position, Square]:
    """Make a position and a move after which the mover has `mine` discs, which is at least 3."""
    square = chooser.choice(SQUARES)
    line = chooser.choice([line for way in DIRECTIONS if len(line := ray(square, way)) > 1])
    spare = [one for one in chooser.shuffled(SQUARES) if one not in (square, *line[:2])]
    # The opponent's other discs stay off the move's lines where they fit, so none of them flips.
    in_line = {one for way in DIRECTIONS for one in ray(square, way)}
    spare.sort(key=in_line.__contains__)
    discs = dict.fromkeys(spare[:theirs], other(turn))
    discs |= dict.fromkeys(spare[theirs : theirs + mine - 3], turn)
    return position_with(discs | _run(line, 1, turn), turn), square
