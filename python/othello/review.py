"""Who was ahead through a game, and which moves cost the most."""

import functools
from dataclasses import dataclass

from othello import Svg, _core, othello, square_name
from othello._base.terms import COLOUR_NAMES, WHOLE_GAME, empties
from othello._base.types import Square
from othello._support.arguments import whole_number
from othello.search import analyse

__all__ = ["Review", "Verdict", "review"]

# Smaller losses are within the error of the evaluation.
_LEAST_MISTAKE = 4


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

    def __str__(self) -> str:
        side = COLOUR_NAMES[self.turn]
        if self.move is None or self.best is None:
            return f"{side} passes"
        played = f"{side} plays {square_name(self.move)}"
        if self.loss < 1:
            return played
        loss = f"{'' if self.exact else 'about '}{self.loss:.0f}"
        return f"{played}, {loss} worse than {square_name(self.best)}"


@dataclass(frozen=True)
class Review:
    """`leads[n]` is Black's expected final lead after n plies, and `verdicts` judges each ply."""

    leads: tuple[float, ...]
    verdicts: tuple[Verdict, ...]

    def worst(self, count: int = 3) -> list[Verdict]:
        """Up to `count` moves that lost 4 discs or more, the worst first."""
        mistakes = [verdict for verdict in self.verdicts if verdict.loss >= _LEAST_MISTAKE]
        return sorted(mistakes, key=lambda verdict: -verdict.loss)[:count]

    def svg(self, ply: int | None = None) -> Svg:
        """A plot of the lead, with the worst moves marked and a line at `ply`."""
        mistakes = [(verdict.ply, str(verdict)) for verdict in self.worst()]
        return Svg(_core.lead_plot(list(self.leads), mistakes, ply))

    def _repr_svg_(self) -> str:
        return str(self.svg())


def review(game: othello, *, depth: int = 6, exact_empties: int = 14) -> Review:
    """Judge every ply of a game or a record by looking `depth` moves ahead.

    With `exact_empties` or fewer empty squares the scores are exact.

    >>> print(review(othello.from_transcript("b1c1", Position(size=4))).worst(1)[0])
    White plays c1, 24 worse than a1
    """
    game = game.game() if hasattr(game, "game") else game
    if not isinstance(game, othello):
        raise TypeError(f"review takes a game or a record, not {type(game).__name__}")
    depth = whole_number(depth, "depth", 1)
    exact_empties = whole_number(exact_empties, "exact_empties", 0)
    leads, verdicts = [], []
    for ply, position in enumerate(game.positions()):
        is_late = empties(position) <= exact_empties
        analysis = _remembered(position, depth=WHOLE_GAME if is_late else depth)
        leads.append(analysis.score if position.turn == "B" else -analysis.score)
        if ply < len(game.history):
            move = game.history[ply]
            loss = analysis.score - analysis[move]
            verdicts.append(
                Verdict(ply + 1, position.turn, move, analysis.move, loss, analysis.exact)
            )
    return Review(tuple(leads), tuple(verdicts))


# A game in progress is reviewed again after each move.
_remembered = functools.lru_cache(maxsize=512)(analyse)
