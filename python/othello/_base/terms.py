"""Words and measures of a game that several modules share."""

from othello import Position, square_name
from othello._base.types import BoardLike, Square

COLOUR_NAMES = {"B": "Black", "W": "White"}
# A search this deep reaches the end of any game.
WHOLE_GAME = 64


def move_name(move: Square | None) -> str:
    return "pass" if move is None else square_name(move)


def empties(position: Position) -> int:
    return position.size**2 - sum(position.counts)


def position_of(board: BoardLike) -> Position:
    """As `Position(board)`, for which `None` would be the start."""
    if board is None:
        raise TypeError("give a position, a game or a board, not None; the start is Position()")
    return Position(board)
