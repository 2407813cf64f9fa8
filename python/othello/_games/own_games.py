"""Each entrant's games as it saw them, for its report and for the pages."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from othello._base.basics import moves_text
from othello._games.played import Effort, Forfeit, PlayedGame
from othello._hosting.host import RETURNED_NONE
from othello._sandbox.crashes import exception_in
from othello._support.text import numbered, printable

_SHOWN_LOGS = 3


class _OwnGame(NamedTuple):
    """A game as one of its players saw it. `address` names it in a link."""

    address: str
    played: PlayedGame
    opponent: str
    title: str
    points: float
    outcome: str
    effort: Effort
    forfeit: Forfeit | None


def _own_game(address: str, game: PlayedGame, is_white: bool, unnamed: Container[str]) -> _OwnGame:
    name, opponent = (game.white, game.black) if is_white else (game.black, game.white)
    points, score = game.points[name], game.score
    forfeit = next((one for one in game.forfeits if one.player == name), None)
    verb = {1.0: "won", 0.5: "drew", 0.0: "lost"}[points]
    if forfeit:
        outcome = "forfeited"
    elif score is None:
        outcome = verb if opponent in unnamed else f"{verb} by forfeit"
    else:
        outcome = f"{verb} {score[is_white]}-{score[not is_white]}"
    shown = "a classmate" if opponent in unnamed else opponent
    title = f"as {'White' if is_white else 'Black'} against {shown}"
    return _OwnGame(
        address, game, opponent, title, points, outcome, game.efforts[is_white], forfeit
    )


@dataclass
class OwnGames:
    """An entrant's games."""

    name: str
    games: list[_OwnGame] = field(default_factory=list)
    by_opponent: dict[str, list[_OwnGame]] = field(default_factory=dict)

    def forfeits_by_cause(self) -> list[list[_OwnGame]]:
        """Group the entrant's forfeited games by cause, the commonest cause first."""
        alike = defaultdict(list)
        for game in self.games:
            if game.forfeit:
                alike[cause_of(game.forfeit, game.played)].append(game)
        return sorted(alike.values(), key=len, reverse=True)

    def games_with_output(self) -> list[_OwnGame]:
        """Choose the games whose output is shown, first one for each cause of forfeit."""
        games = [alike[0] for alike in self.forfeits_by_cause()]
        games += [game for game in self.games if not game.forfeit]
        return [game for game in games if game.effort.printed][:_SHOWN_LOGS]

    @property
    def late_turns(self) -> int:
        """How often the player ran out of time while thinking, rather than while loading."""
        timed = [game.forfeit for game in self.games if game.effort.seconds]
        return sum(forfeit.kind == "timeout" for forfeit in timed if forfeit)


def forfeits_of(games: Iterable[PlayedGame], name: str) -> list[Forfeit]:
    return [one for game in games for one in game.forfeits if one.player == name]


def exception_of(forfeit: Forfeit, game: PlayedGame) -> str:
    """The name of what a function raised, or of what ended a program."""
    if forfeit.raised or forfeit.kind != "exit":
        return forfeit.raised
    return exception_in(game.efforts[forfeit.player != game.black].printed)


def cause_of(forfeit: Forfeit, game: PlayedGame) -> tuple[str, ...]:
    """Return a key that is the same whenever one bug strikes, though the reason's squares vary."""
    if forfeit.kind in ("illegal_move", "bad_type") and forfeit.reason != RETURNED_NONE:
        return (forfeit.kind,)
    if forfeit.raised:
        return forfeit.raised, forfeit.place
    return forfeit.reason, exception_of(forfeit, game)


def own_games(
    games: Iterable[PlayedGame], names: Iterable[str], unnamed: Container[str] = ()
) -> dict[str, OwnGames]:
    """Collect each entrant's games. Titles and outcomes hide the names and faults of `unnamed`."""
    own = {name: OwnGames(name) for name in names}
    for address, played in by_address(games).items():
        for name in own.keys() & {played.black, played.white}:
            game = _own_game(address, played, name == played.white, unnamed)
            own[name].games.append(game)
            own[name].by_opponent.setdefault(game.opponent, []).append(game)
    return own


def by_address(games: Iterable[PlayedGame]) -> dict[str, PlayedGame]:
    """Name each game by its players and opening, so that a late entrant breaks no link."""
    named: dict[str, PlayedGame] = {}
    uses = Counter[str]()
    for played in games:
        opening = played.start.obf() if played.start else ""
        opening += moves_text(played.game().history[: played.opening_plies])
        address = printable(f"{played.black} v {played.white}", keep="")
        address += f" after {opening}" if opening else ""
        uses[address] += 1
        named[numbered(address, uses[address])] = played
    return named
