"""Words, measures and steps of a game that several modules share."""

from collections.abc import Container

from othello import Position, othello

COLOUR_NAMES = {"B": "Black", "W": "White"}
# A search this deep reaches the end of any game.
WHOLE_GAME = 64


def empties(position: Position) -> int:
    return position.size**2 - sum(position.counts)


def take_back(game: othello, people: Container[str]) -> bool:
    """Undo the last disc that one of the sides in `people` played, and all since. False if none."""
    plies = list(zip(game.positions(), game.history, strict=False))
    for number, (before, move) in reversed(list(enumerate(plies))):
        if move is not None and before.turn in people:
            while len(game.history) > number:
                game.undo()
            return True
    return False
