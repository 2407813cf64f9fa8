"""Who was ahead through a game, and which moves cost the most."""

import functools
from dataclasses import dataclass

from othello import Svg, othello, square_name
from othello._base.history import positions
from othello._base.terms import COLOUR_NAMES, WHOLE_GAME, empties
from othello._base.types import Square
from othello._support.arguments import whole_number
from othello.search import analyse

__all__ = ["Review", "Verdict", "review"]

# Smaller losses are within the error of the evaluation.
_LEAST_MISTAKE = 4
_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 356, 132, 40, 12, 12, 22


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
        reach = max(8, 8 * -(-max(map(abs, self.leads)) // 8))
        width, height = _WIDTH - _LEFT - _RIGHT, _HEIGHT - _TOP - _BOTTOM
        middle, foot = _TOP + height // 2, _TOP + height

        def x(at: int) -> str:
            return f"{_LEFT + width * at / max(1, len(self.verdicts)):.1f}"

        def y(lead: float) -> str:
            return f"{middle - lead / reach * height / 2:.1f}"

        def area(sign: int, colour: str) -> str:
            leads = [lead if lead * sign > 0 else 0 for lead in self.leads]
            points = " ".join(f"{x(at)},{y(lead)}" for at, lead in enumerate(leads))
            ends = f"{x(len(self.verdicts))},{middle} {_LEFT},{middle}"
            return f'<polygon points="{points} {ends}" fill="{colour}"/>'

        def text(at: int, line: int, words: object, anchor: str = "end") -> str:
            return f'<text x="{at}" y="{line}" text-anchor="{anchor}" fill="#dfe8e3">{words}</text>'

        title = "Who was ahead, in discs. " + " ".join(f"Ply {v.ply}: {v}." for v in self.worst())
        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{_HEIGHT}"'
            f' viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{title}" font-size="11"'
            ' font-family="system-ui, Helvetica, Arial, sans-serif">'
            f'<rect x=".5" y=".5" width="{_WIDTH - 1}" height="{_HEIGHT - 1}" rx="8"'
            ' fill="#22302b" stroke="#5c6b65"/>'
            f'<rect data-plot="" x="{_LEFT}" y="{_TOP}" width="{width}" height="{height}"'
            ' fill="#2f8a5b"/>',
            area(1, "#141414"),
            area(-1, "#f7f7f2"),
            f'<path d="M{_LEFT} {middle}h{width}" stroke="#1c5c3b"/>',
            text(_LEFT - 4, _TOP + 8, f"B+{reach:.0f}"),
            text(_LEFT - 4, middle + 4, 0),
            text(_LEFT - 4, foot, f"W+{reach:.0f}"),
            text(_LEFT, foot + 15, "Who was ahead, in discs", "start"),
            text(_LEFT + width, foot + 15, f"ply {len(self.verdicts)}"),
        ]
        if ply is not None:
            parts.append(f'<path d="M{x(ply)} {_TOP}v{height}" stroke="#ffd83d" stroke-width="2"/>')
        parts += [
            f'<circle cx="{x(verdict.ply)}" cy="{y(self.leads[verdict.ply])}" r="4"'
            f' fill="#e8453c" stroke="#fff"><title>{verdict}</title></circle>'
            for verdict in self.worst()
        ]
        return Svg("".join(parts) + "</svg>")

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
    for ply, position in enumerate(positions(game)):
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
