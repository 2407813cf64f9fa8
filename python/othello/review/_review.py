"""The result of a review, and the forms that it is shown in."""

import re
from dataclasses import dataclass, field

from othello import OthelloError, Position, Svg, _core, square_name
from othello._base.basics import COLOUR_NAMES
from othello._base.types import Square
from othello._core import Record
from othello._pages import render
from othello._pages.viewer import Flaw, ShownGame, viewer_data
from othello._support.text import counted
from othello.records._captions import goal_of, occasion_of, pairing_of, players_of, result_of

# Smaller losses are within the error of the evaluation.
LEAST_MISTAKE = 4
_SHOWN_LINE = 6
_XOT, _XOT_PLIES = re.compile(r"(?<![a-z])xot(?![a-z])", re.IGNORECASE), 8


@dataclass(frozen=True)
class Verdict:
    """One ply: the `move` that `turn` played, the `best` one, and the `loss` between them in discs.

    `ply` counts from 1, so `game.history[ply - 1]` is the move. `exact` is false for an estimate.
    A move `changes_result` if, by exact scores, it turns a win into a draw or a loss, or a draw
    into a loss. `line` is the play expected after a better move. A given opening is not `judged`.
    """

    ply: int
    turn: str
    move: Square | None
    best: Square | None
    loss: float
    exact: bool
    changes_result: bool = field(default=False, compare=False)
    line: tuple[Square | None, ...] = field(default=(), repr=False, compare=False)
    judged: bool = field(default=True, repr=False, compare=False)

    @property
    def is_mistake(self) -> bool:
        """Whether the move lost 4 discs or more, or changed the result."""
        return self.loss >= LEAST_MISTAKE or self.changes_result

    def with_result(self) -> str:
        """Describe the move as `print` does, and say so if it changes the result."""
        return f"{self}, which changes the result" if self.changes_result else str(self)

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
    """`leads[n]` is Black's expected final lead after n plies, and `verdicts` judges each ply.

    `record` is the game. `print` shows a table of it all.
    """

    leads: tuple[float, ...]
    verdicts: tuple[Verdict, ...]
    record: Record | None = field(default=None, repr=False, compare=False)

    def worst(self, count: int = 3) -> list[Verdict]:
        """Return up to `count` mistakes, first those that change the result or else seem to.

        Exact changes come before estimated ones. Within each kind, the largest loss comes first.
        """
        mistakes = [verdict for verdict in self.verdicts if verdict.is_mistake]
        return sorted(mistakes, key=lambda verdict: worst_first(self, verdict))[:count]

    def svg(self, ply: int | None = None) -> Svg:
        """A plot of the lead, with the worst moves marked and a line at `ply`."""
        mistakes = [(verdict.ply, str(verdict)) for verdict in self.worst()]
        return _core.lead_plot(list(self.leads), mistakes, ply)

    def pgn(self) -> str:
        """The game as PGN, with the lead after each move and each mistake in comments."""
        comments = [
            f"{lead}; mistake: {verdict.with_result()}" if verdict.is_mistake else lead
            for verdict, lead in self._plies()
        ]
        return _core.annotated_pgn(record_of(self), comments)

    def html(self) -> str:
        """A self-contained web page: the board to step through, the plot and the mistakes."""
        return render(
            "review.html",
            pairing=pairing_of(record_of(self)),
            worst=next(iter(self.worst(1)), None),
            summary=self._summary(),
            mistakes=[verdict for verdict in self.verdicts if verdict.is_mistake],
            replays=viewer_data({1: shown_game(self)}),
        )

    def _plies(self) -> list[tuple[Verdict, str]]:
        """Each verdict, with the lead after its move."""
        pairs = zip(self.verdicts, self.leads[1:], strict=False)
        return [(verdict, _lead(lead, verdict.exact)) for verdict, lead in pairs]

    def _summary(self) -> str:
        sentences = []
        for colour, name in COLOUR_NAMES.items():
            losses = [one.loss for one in self.verdicts if one.turn == colour and one.is_mistake]
            cost = f", costing {sum(losses):.0f} discs" if losses else ""
            sentences.append(f"{name} made {counted(len(losses), 'mistake')}{cost}.")
        if given := sum(not verdict.judged for verdict in self.verdicts):
            sentences.append(f"Moves are judged from ply {given + 1}.")
        sentences += filter(None, [self.record and goal_of(self.record.start)])
        first_exact = next((verdict.ply for verdict in self.verdicts if verdict.exact), None)
        if first_exact is not None:
            sentences.append(f"Scores are exact from ply {first_exact}.")
        return " ".join(sentences)

    def _repr_svg_(self) -> str:
        return str(self.svg())

    def _repr_html_(self) -> str:
        return self.svg()._repr_html_()

    def __str__(self) -> str:
        layout = "{:>3}  {:<5}  {:<4}  {:>7}  {:<4}  {:>5}  {}"
        rows = [layout.format("Ply", "Side", "Move", "Lead", "Best", "Loss", "")]
        for verdict, lead in self._plies():
            played = (verdict.ply, COLOUR_NAMES[verdict.turn], square_name(verdict.move), lead)
            best, loss = "", ""
            if verdict.loss >= 1:
                best = square_name(verdict.best)
                loss = _discs(verdict.loss, verdict.exact)
            remark = "mistake" if verdict.is_mistake else ""
            if verdict.changes_result:
                remark += ", changes the result"
            rows.append(layout.format(*played, best, loss, remark))
        return "\n".join([*map(str.rstrip, rows), "", self._summary()])


def worst_first(judged: Review, verdict: Verdict) -> tuple[bool, bool, float]:
    """Return a sort key that puts the worst mistake first."""
    before, after = judged.leads[verdict.ply - 1 : verdict.ply + 1]
    return not verdict.changes_result, before * after > 0, -verdict.loss


def record_of(judged: Review) -> Record:
    if judged.record is None:
        raise OthelloError("this review does not hold its game; review the game again")
    return judged.record


def shown_game(judged: Review) -> ShownGame:
    """Prepare a review for the viewer, which shows each mistake in the position before it."""
    record = record_of(judged)
    result = result_of(record) or "The game is not finished"
    exact = [verdict.exact for verdict in judged.verdicts]
    is_exact = [*exact, any(exact)]
    notes = [_outlook(*pair) for pair in zip(judged.leads, is_exact, strict=True)]
    if record.position.is_over:
        notes[-1] = "The game is over."
    return ShownGame(
        record.game(),
        players_of(record),
        result[0].upper() + result[1:],
        caption=" ".join(filter(None, [occasion_of(record), goal_of(record.start)])),
        given=min(given_plies(record), sum(not verdict.judged for verdict in judged.verdicts)),
        notes=notes,
        flaws={one.ply - 1: _flaw(one) for one in judged.verdicts if one.is_mistake},
        plot=judged.svg(),
    )


def _flaw(verdict: Verdict) -> Flaw:
    line = [square_name(move) for move in [verdict.best, *verdict.line]][:_SHOWN_LINE]
    text = f"Next, {verdict.with_result()}."
    if len(line) > 1:
        text += f"\nThe expected line was {' '.join(line)}."
    return Flaw(text, square_name(verdict.move), line)


def _outlook(lead: float, is_exact: bool) -> str:
    discs, side = round(abs(lead)), COLOUR_NAMES["B" if lead > 0 else "W"]
    if is_exact:
        return f"With best play, {f'{side} wins by {discs}' if discs else 'it is a draw'}."
    return f"{side} is ahead by about {discs}." if discs else "The game is about even."


def given_plies(record: Record) -> int:
    """Count the opening plies that the players were given, and did not choose."""
    if (tagged := record.tags.get("OpeningPlies", "")).isdecimal():
        return min(int(tagged[:4]), len(record.history))
    is_xot = any(_XOT.search(text or "") for text in [record.event, *record.tags.values()])
    return _XOT_PLIES if is_xot and record.start == Position() else 0


def _discs(discs: float, is_exact: bool) -> str:
    return f"{discs:.0f}" if is_exact else f"{discs:.1f}"


def _lead(lead: float, is_exact: bool) -> str:
    """Format a lead, as `B+4` if it is exact and as `W+3.9` if not."""
    size = _discs(abs(lead), is_exact)
    return size if float(size) == 0 else f"{'B' if lead > 0 else 'W'}+{size}"
