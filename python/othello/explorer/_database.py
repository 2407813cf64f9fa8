"""A database of games indexed by position, and its tables of the moves played."""

from collections.abc import Iterable
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from othello import OthelloError, Position, Svg, square_name
from othello._base.basics import COLOUR_NAMES
from othello._base.types import Square
from othello._core import ExplorerCore
from othello._pages import render
from othello._support.arguments import whole_number
from othello._support.text import aligned, counted
from othello.explorer._players import Players
from othello.records import Record
from othello.records._games import GameLike, games_of, position_of

_MOST_GAMES = 5_000_000


class MoveRow(NamedTuple):
    """A move, and how its `games` ended for the side that played it. A pass is `None`.

    `wins`, `draws` and `losses` count the results, and `score` is the mean final disc difference.
    A game with no result counts only in `games`. `score` is `None` if no game has a result.
    """

    move: Square | None
    games: int
    wins: int
    draws: int
    losses: int
    score: float | None


class MoveTable(list[MoveRow]):
    """The moves played in a `position`, most played first. A notebook draws them on the board."""

    def __init__(self, rows: Iterable[MoveRow], position: Position) -> None:
        super().__init__(rows)
        self.position = position

    def svg(self) -> Svg:
        """Draw the board with each move's share of the games, and outline the most played move."""
        labels = {row.move: self._share(row) for row in self if row.move is not None}
        return self.position.svg(labels=labels, highlight=list(labels)[:1])

    def cells(self) -> list[list[str]]:
        """Return the table as lists of strings: the headings, and then one list for each row."""
        lines = [["Move", "Games", "Share", "Wins", "Draws", "Losses", "Score"]]
        for row in self:
            results = [f"{count:,}" for count in (row.wins, row.draws, row.losses)]
            score = "?" if row.score is None else f"{row.score:+.1f}"
            lines.append(
                [square_name(row.move), f"{row.games:,}", self._share(row), *results, score]
            )
        return lines

    def _share(self, row: MoveRow) -> str:
        share = row.games / sum(other.games for other in self)
        return "<1%" if share < 0.01 else f"{share:.0%}"

    def _title(self) -> str:
        if not self:
            return "No game goes on from here."
        return f"Results for {COLOUR_NAMES[self.position.turn]}, who is to move."

    def __repr__(self) -> str:
        return "\n".join([self._title(), *aligned(self.cells() if self else [])])

    def _repr_svg_(self) -> str:
        return str(self.svg())

    def _repr_html_(self) -> str:
        picture, title = self.svg(), self._title()
        return render("notebook_moves.html", picture=picture, title=title, rows=self.cells())


class Database:
    """A read-only set of games, searched by position whatever the move order or orientation.

    `source` is whatever `records.read` takes, games in any form, or a tournament's result. To use
    the options of `read`, call it yourself: `Database(records.read(path, on_error="skip"))`.

    `moves` and `games` take a position, a game, a record, or moves or a board as text. `player`
    keeps only the games in which that player is to move there, and `since` those from that year on.
    """

    def __init__(self, source: object) -> None:
        games = games_of(source._records if isinstance(source, Database) else source)
        self._records: list[Record] = list(islice(games, _MOST_GAMES + 1))
        if len(self._records) > _MOST_GAMES:
            raise OthelloError(f"a database holds at most {_MOST_GAMES:,} games")
        self._core = ExplorerCore(self._records)

    def moves(
        self, position: GameLike, *, player: str | None = None, since: int | None = None
    ) -> MoveTable:
        """Return a row for each move that was played in `position`, the most played first.

        Moves are oriented to the board that you give, and results are for its side to move. In a
        symmetric position, moves that are mirror images of each other share one row.
        """
        asked = position_of(position)
        rows = self._core.moves(asked, *self._filter(player, since))
        return MoveTable(map(MoveRow._make, rows), asked)

    def games(
        self, position: GameLike, *, player: str | None = None, since: int | None = None
    ) -> list[Record]:
        """Return the records that reach `position`, unchanged and in the order they were read."""
        places = self._core.games(position_of(position), *self._filter(player, since))
        return [self._records[place] for place in places]

    def _filter(self, player: str | None, since: int | None) -> tuple[int | None, int | None]:
        return (
            None if player is None else self._players.number(player),
            None if since is None else whole_number(since, "since, a year,", 0, 9999),
        )

    @cached_property
    def _players(self) -> Players:
        return Players(self._core.players)

    def __len__(self) -> int:
        return len(self._records)

    def __repr__(self) -> str:
        return f"<Database of {counted(len(self), 'game')}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._records,)
