"""Words, measures and steps of a game that several modules share."""

from collections.abc import Container, Iterable

from othello import Position, othello, square_name
from othello._base.types import Square

COLOUR_NAMES = {"B": "Black", "W": "White"}
CONTENT_NAMES = {"B": "black", "W": "white", "-": "empty"}
# A search this deep reaches the end of any game.
WHOLE_GAME = 256
SIZES = (4, 6, 8, 10, 12, 14, 16)


def empties(position: Position) -> int:
    return position.size**2 - sum(position.counts)


def rows_of(position: Position) -> list[str]:
    """Return the board as rows of `-`, `B` and `W`."""
    return ["".join("-BW"[disc] for disc in row) for row in position.grid()]  # White is -1.


def cells_of(position: Position) -> str:
    """Return the board as one run of `-`, `B` and `W`, row after row."""
    return "".join(rows_of(position))


def after_any_pass(position: Position) -> Position:
    """Return the position in which the next disc is placed, passing first if that is forced."""
    return position.after(None) if position.must_pass else position


def moves_text(plies: Iterable[Square | None]) -> str:
    """Write the moves as in "f5d6", without the passes."""
    return "".join(square_name(move) for move in plies if move)


def has_tuned_search(position: Position) -> bool:
    """Say whether the fast search applies. Larger boards and fewest-discs games get a plain one."""
    return position.size <= 8 and position.goal == "most"


def quickly_solved(position: Position) -> int:
    """How many empty squares are solved in about a second, at this size and for this goal."""
    if position.size > 8:
        return 14
    return 20 if position.goal == "most" else 18


def has_network(position: Position) -> bool:
    """Say whether the trained network evaluates this game. Others use rules of thumb."""
    return (position.size, position.goal) == (8, "most")


def lead_of(black: float, white: float, goal: str) -> float:
    """How far Black is ahead towards the goal, with these scores."""
    return black - white if goal == "most" else white - black


def take_back(game: othello, people: Container[str]) -> bool:
    """Undo back to before the last move by a side in `people`. Return False if there is none."""
    plies = list(zip(game.positions(), game.history, strict=False))
    for number, (before, move) in reversed(list(enumerate(plies))):
        if move is not None and before.turn in people:
            while len(game.history) > number:
                game.undo()
            return True
    return False
