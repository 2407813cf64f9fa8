"""Some games between two players: the unit of work that an executor is given."""

import contextlib
import threading
from dataclasses import dataclass

from othello import OthelloError, othello
from othello.arena._process import PlayerFailedError, PlayerProcess, StoppedError
from othello.arena.results import Forfeit, PlayedGame


@dataclass(frozen=True)
class Fixture:
    """A game to be played."""

    number: int
    black: str
    white: str
    opening: othello
    seed: int


@dataclass(frozen=True)
class Match:
    """`players` are pickled, and `paths` is where their modules are found."""

    fixtures: list[Fixture]
    players: dict[str, bytes]
    paths: list[str]
    seconds_per_move: float | None
    seconds_to_load: float | None


class SharedState:
    """Lets a tournament stop its matches and see each game at once, if they share its process."""

    def __init__(self) -> None:
        self.stop = threading.Event()
        self.games: dict[int, PlayedGame] = {}

    def __reduce__(self) -> tuple[type["SharedState"], tuple[()]]:
        return SharedState, ()


def play_match(match: Match, shared: SharedState) -> dict[int, PlayedGame]:
    """The games that were finished, by number."""
    games = {}
    with contextlib.ExitStack() as cleanup, contextlib.suppress(StoppedError):
        processes = {}
        for name, pickled in match.players.items():
            processes[name] = PlayerProcess(pickled, match.paths, shared.stop)
            cleanup.callback(processes[name].kill)
        for fixture in match.fixtures:
            played = _play_game(fixture, processes, match)
            games[fixture.number] = shared.games[fixture.number] = played
    return games


def _play_game(fixture: Fixture, processes: dict[str, PlayerProcess], match: Match) -> PlayedGame:
    game, forfeit = fixture.opening.copy(), None
    try:
        for side, name in enumerate([fixture.black, fixture.white]):
            processes[name].begin_game(fixture.seed + side, match.seconds_to_load)
        while not game.is_over:
            if game.must_pass:
                game.pass_turn()
            name = fixture.black if game.turn == "B" else fixture.white
            move = processes[name].move(game.position, match.seconds_per_move)
            try:
                game.play(move)
            except OthelloError as error:
                processes[name].kill()
                raise PlayerFailedError("illegal_move", str(error)) from None
    except PlayerFailedError as failure:
        forfeit = Forfeit(name, failure.kind, failure.reason, failure.traceback, game.position)
    return PlayedGame(fixture.black, fixture.white, game.size, game.transcript(), forfeit)
