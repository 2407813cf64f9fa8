"""An Othello agent. Improve `choose`."""

from othello import Position


def choose(position: Position) -> tuple[int, int]:
    """The first legal move. A square is (row, column), both from 1."""
    return position.legal_moves()[0]
