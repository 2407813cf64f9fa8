"""One game of UVa 220 as data, and the text of an input."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from othello import Position, othello, run_judge
from othello._base.basics import cells_of
from othello._base.types import Square

SQUARES = [(row, col) for row in range(1, 9) for col in range(1, 9)]
ROW = re.compile("[-BW]{8}")
DIRECTIONS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


class JudgeInput(str):
    """The text of a valid input, which knows its `answer`."""

    __slots__ = ()

    @property
    def answer(self) -> str:
        """The exact output that a correct program prints for this input."""
        return run_judge(self)


@dataclass(frozen=True)
class Game:
    """A starting position and its commands, without the closing `Q`."""

    start: Position
    commands: tuple[str, ...] = ()

    def steps(self) -> Iterator[tuple[Position, str]]:
        """Yield each command, including `Q`, with the position before it."""
        game = othello(self.start)
        for command in (*self.commands, "Q"):
            yield game.position, command
            if command[0] == "M":
                game.play(played_square(command))

    def text(self) -> str:
        return "\n".join([self.start.render(), self.start.turn, *self.commands, "Q\n"])


def input_of(games: Sequence[Game]) -> JudgeInput:
    return JudgeInput(f"{len(games)}\n" + "".join(game.text() for game in games))


def other(colour: str) -> str:
    return "W" if colour == "B" else "B"


def move_command(square: Square) -> str:
    return f"M{square[0]}{square[1]}"


def played_square(command: str) -> Square:
    return int(command[1]), int(command[2])


def listing(squares: Iterable[Square]) -> str:
    return " ".join(f"({row},{col})" for row, col in squares)


def position_with(discs: Mapping[Square, str], turn: str) -> Position:
    return Position("".join(discs.get(square, "-") for square in SQUARES), turn)


def position_from(rows: str, turn: str) -> Position:
    """Build a position from the starts of its top rows, such as "BW/-B". The rest is empty."""
    return Position("".join(row.ljust(8, "-") for row in rows.split("/")).ljust(64, "-"), turn)


def discs_of(position: Position) -> dict[Square, str]:
    cells = zip(SQUARES, cells_of(position), strict=True)
    return {square: cell for square, cell in cells if cell != "-"}


def ray(square: Square, direction: tuple[int, int]) -> list[Square]:
    """List the squares from `square` to the edge in one direction, without `square` itself."""
    beyond = ((square[0] + n * direction[0], square[1] + n * direction[1]) for n in range(1, 8))
    return [(row, col) for row, col in beyond if 1 <= row <= 8 and 1 <= col <= 8]


def run_lengths(position: Position, square: Square) -> list[int]:
    """Count the discs that a move flips in each direction, leaving out directions with none."""
    flipped = set(position.flips(square))
    lengths = (len(flipped.intersection(ray(square, direction))) for direction in DIRECTIONS)
    return [length for length in lengths if length]


def sample_input() -> JudgeInput:
    """Return the sample input of the problem's statement."""
    with_a_pass = Game(position_from("BW/BWW", "W"), ("L", "M24", "L"))
    return input_of([Game(Position(), ("L", "M34", "L")), with_a_pass])
