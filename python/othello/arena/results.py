"""What a tournament returns. Stored pickles name these classes and their fields."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from othello import OthelloError, Position, othello
from othello._hosting.calling import FaultKind
from othello._pages import render
from othello._support.text import aligned, printable
from othello.arena._ratings import ratings, share_with_interval
from othello.records import Record

ForfeitKind: TypeAlias = FaultKind


@dataclass(frozen=True)
class Forfeit:
    """Why `player` lost a game that was not played out, and the `position` that it stopped in.

    `place` and `traceback` say where a Python player was when it failed or ran out of time, and
    `raised` names its exception. `square` names an illegal move that is on the board. The `kind`
    is timeout, exception, exit, illegal_move, bad_type, memory or not_run.
    """

    player: str
    kind: ForfeitKind
    reason: str
    traceback: str | None
    position: Position
    place: str = field(default="", repr=False, compare=False)
    raised: str = field(default="", repr=False, compare=False)
    square: str = field(default="", repr=False, compare=False)


class Effort(NamedTuple):
    """One player's `moves` in a game, their `seconds`, the `longest`, and what it `printed`.

    The times include a turn in which it ran out of time.
    """

    moves: int = 0
    seconds: float = 0
    longest: float = 0
    printed: str = ""


@dataclass(frozen=True)
class PlayedGame:
    """One game of a tournament, between the players named `black` and `white`.

    If the other side of a `forfeit` could not move either, that is the `second_forfeit`, and both
    lose. `start` is `None` for the usual one. `efforts` are Black's and White's. In an assignment,
    the `goal` may be the `fewest` discs. Neither player chose the first `opening_plies`.
    """

    black: str
    white: str
    size: int
    transcript: str
    forfeit: Forfeit | None
    second_forfeit: Forfeit | None = field(default=None, repr=False)
    start: Position | None = field(default=None, repr=False)
    efforts: tuple[Effort, Effort] = field(default=(Effort(), Effort()), repr=False, compare=False)
    goal: str = field(default="most", repr=False)
    opening_plies: int = field(default=0, repr=False, compare=False)

    def game(self) -> othello:
        """The game replayed, opening included, as a new `othello`."""
        return othello.from_transcript(self.transcript, self.start or Position(size=self.size))

    @property
    def score(self) -> tuple[int, int] | None:
        """The official `(black, white)`, or `None` after a forfeit."""
        game = None if self.forfeit else self.game()
        if game is None or game.outcome is None:
            return None
        # Empty squares go to the side with more discs, but only if that is the winner.
        black, white = game.counts
        return (game.outcome.black, game.outcome.white) if self.goal == "most" else (black, white)

    @property
    def winner(self) -> str | None:
        """The winner's name, or `None` for a draw or two forfeits."""
        if self.second_forfeit:
            return None
        if self.forfeit:
            return self.white if self.forfeit.player == self.black else self.black
        black, white = self.score or (0, 0)
        if black == white:
            return None
        return self.black if (black > white) == (self.goal == "most") else self.white

    @property
    def forfeits(self) -> list[Forfeit]:
        """None, one or two."""
        return [one for one in (self.forfeit, self.second_forfeit) if one]

    @property
    def points(self) -> dict[str, float]:
        """What each player earned, by name: 1 for a win, and a half for a draw."""
        winner = self.winner
        if winner is None and not self.second_forfeit:
            return {self.black: 0.5, self.white: 0.5}
        return {name: float(name == winner) for name in (self.black, self.white)}

    def record(self) -> Record:
        """The game as a record. A forfeit has no score, but the tags `Result` and `Termination`."""
        tags = {} if self.goal == "most" else {"Variant": "fewest discs wins"}
        if lost := self.forfeit:
            if not self.second_forfeit:
                tags["Result"] = "0-1" if lost.player == self.black else "1-0"
            reasons = (f"{one.player} forfeits: {one.reason}" for one in self.forfeits)
            tags["Termination"] = "; ".join(reasons)
        return Record(self.game(), black=self.black, white=self.white, score=self.score, tags=tags)

    def _repr_svg_(self) -> str:
        return self.game()._repr_svg_()

    def _repr_html_(self) -> str:
        return self.game()._repr_html_()


def game_up_to(forfeit: Forfeit, played: PlayedGame) -> othello:
    """With the pass just before the forfeit, if any, which a transcript leaves out."""
    game = played.game()
    if game.must_pass and forfeit.position.turn != game.turn:
        game.pass_turn()
    return game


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
    of the machine. It also says if an entrant was left out, or if all forfeited every game.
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
