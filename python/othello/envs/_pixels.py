"""A board as pixels, for videos."""

import numpy as np
from numpy.typing import NDArray

from othello import Position

_CELL, _DISC_RADIUS = 48, 19
# The colours of the SVG pictures.
_FELT = (47, 138, 91)
_GRID = (28, 92, 59)
_BLACK = (20, 20, 20)
_WHITE = (247, 247, 242)


def pixels(position: Position) -> NDArray[np.uint8]:
    """Draw the board as RGB pixels, of shape `(48 * size, 48 * size, 3)`."""
    down, across = np.indices((_CELL, _CELL)) - (_CELL - 1) / 2
    is_edge = np.maximum(abs(down), abs(across)) > _CELL / 2 - 1
    empty = np.where(is_edge[..., None], _GRID, _FELT)
    # How much of each pixel the disc covers.
    cover = np.clip(_DISC_RADIUS - np.hypot(down, across), 0, 1)[..., None]
    black, white = (empty + cover * (colour - empty) for colour in (_BLACK, _WHITE))
    # White is -1 in the grid, which picks the last picture.
    squares = np.array([empty, black, white], np.uint8)[position.grid()]
    return squares.swapaxes(1, 2).reshape(_CELL * position.size, -1, 3)
