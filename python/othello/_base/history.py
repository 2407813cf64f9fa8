"""Going back through a game, for the terminal and the widget."""

from collections.abc import Container

from othello import othello


def take_back(game: othello, people: Container[str]) -> bool:
    """Undo the last disc that one of the sides in `people` played, and all since. False if none."""
    plies = list(zip(game.positions(), game.history, strict=False))
    for number, (before, move) in reversed(list(enumerate(plies))):
        if move is not None and before.turn in people:
            while len(game.history) > number:
                game.undo()
            return True
    return False
