"""What a review says of one ply."""

from dataclasses import dataclass

from othello import square_name
from othello._base.terms import COLOUR_NAMES
from othello._base.types import Square

# Smaller losses are within the error of the evaluation.
LEAST_MISTAKE = 4


@dataclass(frozen=True)
class Verdict:
    """One ply: the `move` that `turn` played, the `best` one, and the `loss` between them in discs.

    `ply` counts from 1, so `game.history[ply - 1]` is the move. `exact` is false for an estimate.
    """

    ply: int
    turn: str
    move: Square | None
    best: Square | None
    loss: float
    exact: bool

    @property
    def is_mistake(self) -> bool:
        """Whether the move lost 4 discs or more."""
        return self.loss >= LEAST_MISTAKE

    def __str__(self) -> str:
        side = COLOUR_NAMES[self.turn]
        if self.move is None or self.best is None:
            return f"{side} passes"
        played = f"{side} plays {square_name(self.move)}"
        if self.loss < 1:
            return played
        loss = f"{'' if self.exact else 'about '}{self.loss:.0f}"
        return f"{played}, {loss} worse than {square_name(self.best)}"
