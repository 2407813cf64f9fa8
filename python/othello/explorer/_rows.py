"""The answer to "what is played here?", as data, as text and as a picture."""

import html
from collections.abc import Iterable
from typing import NamedTuple

from othello import Position, Svg
from othello._base.terms import COLOUR_NAMES, move_name
from othello._base.types import Square


class MoveRow(NamedTuple):
    """A move, and how its `games` ended for the side that played it. A pass is `None`.

    `score` is the mean final disc difference. A game with no result counts only in `games`, and
    `score` is `None` if none has one.
    """

    move: Square | None
    games: int
    wins: int
    draws: int
    losses: int
    score: float | None


class MoveTable(list[MoveRow]):
    """The rows for a `position`, most played first. A notebook draws them on the board."""

    def __init__(self, rows: Iterable[MoveRow], position: Position) -> None:
        super().__init__(rows)
        self.position = position

    def svg(self) -> Svg:
        """The board with each move's share of the games, and the most played outlined."""
        labels = {row.move: self._share(row) for row in self if row.move is not None}
        return self.position.svg(labels=labels, highlight=list(labels)[:1])

    def cells(self) -> list[list[str]]:
        """The table as text: the headings, then a list for each row."""
        lines = [["Move", "Games", "Share", "Wins", "Draws", "Losses", "Score"]]
        for row in self:
            results = [f"{count:,}" for count in (row.wins, row.draws, row.losses)]
            score = "?" if row.score is None else f"{row.score:+.1f}"
            lines.append([move_name(row.move), f"{row.games:,}", self._share(row), *results, score])
        return lines

    def _share(self, row: MoveRow) -> str:
        share = row.games / sum(other.games for other in self)
        return "<1%" if share < 0.01 else f"{share:.0%}"

    def _title(self) -> str:
        if not self:
            return "No game goes on from here."
        return f"Results for {COLOUR_NAMES[self.position.turn]}, who is to move."

    def __repr__(self) -> str:
        lines = self.cells() if self else []
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        table = ["  ".join(map(str.rjust, line, widths)) for line in lines]
        return "\n".join([self._title(), *table])

    def _repr_svg_(self) -> str:
        return str(self.svg())

    def _repr_html_(self) -> str:
        def line(tag: str, cells: list[str]) -> str:
            escaped = map(html.escape, cells)
            return f"<tr>{''.join(f'<{tag}>{cell}</{tag}>' for cell in escaped)}</tr>"

        head, *body = self.cells()
        rows = "".join(line("td", cells) for cells in body)
        table = f"<table><thead>{line('th', head)}</thead><tbody>{rows}</tbody></table>"
        return (
            '<div style="display:flex;flex-wrap:wrap;align-items:flex-start;gap:14px">'
            f"<div>{self.svg()._repr_html_()}</div>"
            f"<div><p>{self._title()}</p>{table if self else ''}</div></div>"
        )
