"""What a tournament returns. Stored pickles name these classes and their fields."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from othello import OthelloError
from othello._games.played import Effort as Effort
from othello._games.played import Forfeit as Forfeit
from othello._games.played import PlayedGame as PlayedGame
from othello._pages import render
from othello._support.text import aligned, printable
from othello.arena._ratings import ratings, share_with_interval


class Standing(NamedTuple):
    """A player's `wins`, `draws` and `losses`, which include `forfeits`. A draw is half a point.

    `rating` is on the Elo scale, with a mean of 1500; `uncertainty` is half its 95% interval. The
    tables show neither for a player that forfeited every game, which tells nothing of its play.
    """

    name: str
    points: float
    wins: int
    draws: int
    losses: int
    forfeits: int
    rating: float
    uncertainty: float


class Standings(list[Standing]):
    """The rows, best first. It prints as a table, and a notebook shows it as one."""

    def __repr__(self) -> str:
        return "\n".join(aligned(table_of(self), names_first=True))

    def _repr_html_(self) -> str:
        return render("notebook_standings.html", rows=table_of(self), notes=[])


def is_rated(row: Standing) -> bool:
    return row.forfeits < row.wins + row.draws + row.losses


def table_of(standings: Standings) -> list[list[str]]:
    rows = [["Player", "Points", "Wins", "Draws", "Losses", "Forfeits", "Rating"]]
    for row in standings:
        counts = map(str, (row.wins, row.draws, row.losses, row.forfeits))
        rating = f"{row.rating:.0f} +/- {row.uncertainty:3.0f}" if is_rated(row) else "none"
        rows.append([printable(row.name, keep=""), f"{row.points:.1f}", *counts, rating])
    return rows


@dataclass(frozen=True, repr=False)
class TournamentResult:
    """The `games` in the order of the schedule, and the `seed` that repeats them.

    `interrupted` is true if some games were not played. `trouble` says why, if that was a failure
    of the machine. It is also set if every entrant forfeited every game.
    """

    players: tuple[str, ...]
    games: tuple[PlayedGame, ...]
    seed: int
    interrupted: bool
    trouble: str | None = None

    @cached_property
    def standings(self) -> Standings:
        """A row for each player, by points and then by rating."""
        place = {name: number for number, name in enumerate(self.players)}
        points: dict[str, list[float]] = {name: [] for name in self.players}
        results = []
        for game in self.games:
            earned = game.points
            for name, share in earned.items():
                points[name].append(share)
            if not game.second_forfeit:
                results.append((place[game.black], place[game.white], earned[game.black]))
        forfeits = Counter(forfeit.player for forfeit in self.forfeits)
        rows = []
        for (name, own), rated in zip(points.items(), ratings(len(place), results), strict=True):
            counts = (own.count(1), own.count(0.5), own.count(0), forfeits[name])
            rows.append(Standing(name, float(sum(own)), *counts, *rated))
        return Standings(sorted(rows, key=lambda row: (-row.points, -round(row.rating))))

    @property
    def forfeits(self) -> list[Forfeit]:
        """Every forfeit, in the order of the games."""
        return [forfeit for game in self.games for forfeit in game.forfeits]

    def score(self, name: str, opponent: str | None = None) -> tuple[float, float, float]:
        """`(share, low, high)`: a player's share of the points, from 0 to 1, and its 95% interval.

        With an `opponent`, only the games against that one count. A game that is repeated move for
        move does not narrow the interval.
        """
        for player in [name] if opponent is None else [name, opponent]:
            if player not in self.players:
                raise OthelloError(f"there is no player {player!r}; they are {self.players}")
        own = [
            game
            for game in self.games
            if name in (game.black, game.white)
            and opponent in (None, game.white if name == game.black else game.black)
        ]
        if not own:
            raise OthelloError(
                f"{name} has played no game" + (f" against {opponent}" if opponent else "")
            )
        share = sum(game.points[name] for game in own) / len(own)
        different = {(game.black, game.white, game.start, game.transcript) for game in own}
        return share_with_interval(share, len(different))

    def to_dict(self) -> dict[str, Any]:
        """The object that `othello tournament --json` prints."""
        return {
            **_fields(self, "seed", "interrupted", "trouble"),
            "standings": [row._asdict() for row in self.standings],
            "games": [
                _fields(game, "black", "white", "winner", "score", "transcript")
                | {"forfeits": [_fields(one, "player", "kind", "reason") for one in game.forfeits]}
                for game in self.games
            ],
        }

    def _notes(self) -> list[str]:
        first = {forfeit.player: forfeit for forfeit in reversed(self.forfeits)}
        notes = [
            f"First forfeit of {name}: {one.reason}{one.place if one.kind == 'timeout' else ''}"
            for name, one in sorted(first.items())
        ]
        if self.interrupted:
            notes.append(f"Interrupted after {len(self.games)} games.")
        return [printable(note, keep="") for note in notes]

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "standings"}

    def __repr__(self) -> str:
        return "\n".join([repr(self.standings), *self._notes()])

    def _repr_html_(self) -> str:
        return render("notebook_standings.html", rows=table_of(self.standings), notes=self._notes())


def _fields(owner: object, *names: str) -> dict[str, Any]:
    return {name: getattr(owner, name) for name in names}
