"""A game that has been played. Stored pickles name these classes and their fields."""

from dataclasses import dataclass, field
from typing import NamedTuple

from othello import Position, othello
from othello._guest.faults import FaultKind
from othello.records import Record


@dataclass(frozen=True)
class Forfeit:
    """Why `player` lost a game that was not played out, and the `position` that it stopped in.

    `place` and `traceback` say where a Python player was when it failed or ran out of time, and
    `raised` names its exception. `square` names an illegal move that is on the board. The `kind`
    is timeout, exception, exit, illegal_move, bad_type, memory or not_run.
    """

    player: str
    kind: FaultKind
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
    lose. `start` is `None` for the usual start. `efforts` are Black's and White's. The `goal` is
    the `most` or the `fewest` discs. Neither player chose the first `opening_plies`.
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
        return othello.from_transcript(self.transcript, self.start, size=self.size, goal=self.goal)

    @property
    def score(self) -> tuple[int, int] | None:
        """The official `(black, white)`, or `None` after a forfeit."""
        end = None if self.forfeit else self.game().outcome
        return end and (end.black, end.white)

    @property
    def winner(self) -> str | None:
        """The winner's name, or `None` for a draw or two forfeits."""
        if self.second_forfeit:
            return None
        if self.forfeit:
            return self.white if self.forfeit.player == self.black else self.black
        end = self.game().outcome
        return {"B": self.black, "W": self.white}.get((end and end.winner) or "")

    @property
    def forfeits(self) -> list[Forfeit]:
        """The game's forfeits. There are two if both players forfeited."""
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
        tags = {"OpeningPlies": str(self.opening_plies)} if self.opening_plies else {}
        if lost := self.forfeit:
            if not self.second_forfeit:
                tags["Result"] = "0-1" if lost.player == self.black else "1-0"
            reasons = (forfeit_sentence(one) for one in self.forfeits)
            tags["Termination"] = "; ".join(reasons)
        return Record(self.game(), black=self.black, white=self.white, score=self.score, tags=tags)

    def _repr_svg_(self) -> str:
        return self.game()._repr_svg_()

    def _repr_html_(self) -> str:
        return self.game()._repr_html_()


def forfeit_sentence(forfeit: Forfeit) -> str:
    return f"{forfeit.player} forfeits" + (forfeit.reason and f": {forfeit.reason}")


def game_up_to(forfeit: Forfeit, played: PlayedGame) -> othello:
    """Replay the game up to the forfeit, with any last pass, which a transcript leaves out."""
    game = played.game()
    if game.must_pass and forfeit.position.turn != game.turn:
        game.pass_turn()
    return game


Forfeit.__module__ = Effort.__module__ = PlayedGame.__module__ = "othello.arena.results"
