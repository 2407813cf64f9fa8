"""The result of a review, and the forms that it is shown in."""

from dataclasses import dataclass, field

from othello import OthelloError, Svg, _core, square_name
from othello._base.terms import COLOUR_NAMES, move_name
from othello._base.types import Square
from othello._core import Record
from othello._pages import ShownGame, render, viewer_data
from othello._support.text import counted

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


@dataclass(frozen=True)
class Review:
    """`leads[n]` is Black's expected final lead after n plies, and `verdicts` judges each ply.

    `record` is the game. `print` shows a table of it all.
    """

    leads: tuple[float, ...]
    verdicts: tuple[Verdict, ...]
    record: Record | None = field(default=None, repr=False, compare=False)

    def worst(self, count: int = 3) -> list[Verdict]:
        """Up to `count` moves that lost 4 discs or more, the worst first."""
        mistakes = [verdict for verdict in self.verdicts if verdict.is_mistake]
        return sorted(mistakes, key=lambda verdict: -verdict.loss)[:count]

    def svg(self, ply: int | None = None) -> Svg:
        """A plot of the lead, with the worst moves marked and a line at `ply`."""
        mistakes = [(verdict.ply, str(verdict)) for verdict in self.worst()]
        return _core.lead_plot(list(self.leads), mistakes, ply)

    def pgn(self) -> str:
        """The game as PGN, with the lead after each move and each mistake in comments."""
        comments = [
            f"{lead}; mistake: {verdict}" if verdict.is_mistake else lead
            for verdict, lead in self._plies()
        ]
        return _core.annotated_pgn(self._game(), comments)

    def html(self) -> str:
        """A self-contained web page: the board to step through, the plot and the mistakes."""
        record = self._game()
        notes = [f"{verdict}. Expected result {lead}." for verdict, lead in self._plies()]
        caption = ", ".join(filter(None, [record.event, record.date]))
        return render(
            "review.html",
            record=record,
            plot=self.svg(),
            summary=self._summary(),
            mistakes=[verdict for verdict in self.verdicts if verdict.is_mistake],
            games=viewer_data([ShownGame(record.game(), caption, ["", *notes])]),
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
        first_exact = next((verdict.ply for verdict in self.verdicts if verdict.exact), None)
        if first_exact is not None:
            sentences.append(f"Scores are exact from ply {first_exact}.")
        return " ".join(sentences)

    def _game(self) -> Record:
        if self.record is None:
            raise OthelloError("this review does not hold its game; review the game again")
        return self.record

    def _repr_svg_(self) -> str:
        return str(self.svg())

    def _repr_html_(self) -> str:
        return self.svg()._repr_html_()

    def __str__(self) -> str:
        layout = "{:>3}  {:<5}  {:<4}  {:>7}  {:<4}  {:>5}  {}"
        rows = [layout.format("Ply", "Side", "Move", "Lead", "Best", "Loss", "")]
        for verdict, lead in self._plies():
            played = (verdict.ply, COLOUR_NAMES[verdict.turn], move_name(verdict.move), lead)
            best, loss = "", ""
            if verdict.loss >= 1:
                best, loss = move_name(verdict.best), _discs(verdict.loss, verdict.exact)
            rows.append(layout.format(*played, best, loss, "mistake" if verdict.is_mistake else ""))
        return "\n".join([*map(str.rstrip, rows), "", self._summary()])


def _discs(discs: float, is_exact: bool) -> str:
    return f"{discs:.0f}" if is_exact else f"{discs:.1f}"


def _lead(lead: float, is_exact: bool) -> str:
    """`B+4` if it is exact, and `W+3.9` if not."""
    size = _discs(abs(lead), is_exact)
    return size if float(size) == 0 else f"{'B' if lead > 0 else 'W'}+{size}"
