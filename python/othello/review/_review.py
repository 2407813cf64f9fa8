"""The result of a review, and the forms that it is shown in."""

from dataclasses import dataclass, field

from othello import OthelloError, Svg, _core
from othello._core import Record
from othello.review import _reports
from othello.review._verdict import Verdict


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
        return Svg(_core.lead_plot(list(self.leads), mistakes, ply))

    def pgn(self) -> str:
        """The game as PGN, with the lead after each move and each mistake in comments."""
        return _reports.pgn(self._game(), self.leads, self.verdicts)

    def html(self) -> str:
        """A self-contained web page: the board to step through, the plot and the mistakes."""
        return _reports.page(self._game(), self.leads, self.verdicts, self.svg())

    def _game(self) -> Record:
        if self.record is None:
            raise OthelloError("this review does not hold its game; review the game again")
        return self.record

    def _repr_svg_(self) -> str:
        return str(self.svg())

    def _repr_html_(self) -> str:
        return self.svg()._repr_html_()

    def __str__(self) -> str:
        return _reports.table(self.leads, self.verdicts)
