"""Words, measures and steps of a game that several modules share."""

from collections.abc import Container

from othello import Position, othello

COLOUR_NAMES = {"B": "Black", "W": "White"}
# A search this deep reaches the end of any game.
WHOLE_GAME = 256
SIZES = (4, 6, 8, 10, 12, 14, 16)


def empties(position: Position) -> int:
    return position.size**2 - sum(position.counts)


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
