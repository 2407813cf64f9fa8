"""The constants and small value types that the engine hands out."""

from collections import namedtuple

BLACK = "B"
WHITE = "W"
EMPTY = "-"

# Importing `typing` would take longer than the whole package does.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NamedTuple

    class Counts(NamedTuple):
        black: int
        white: int

    class Outcome(NamedTuple):
        winner: str | None
        black: int
        white: int

else:
    Counts = namedtuple("Counts", ["black", "white"], module="othello")
    Counts.__doc__ = "The discs on the board."
    Outcome = namedtuple("Outcome", ["winner", "black", "white"], module="othello")
    Outcome.__doc__ = "The official score, with empties to the winner, who is `None` in a draw."


class Svg(str):
    """The text of an SVG picture. A notebook draws it."""

    __module__ = "othello"
    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)
