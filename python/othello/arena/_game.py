"""One game between two seats, with their clocks."""

from dataclasses import dataclass

from othello import OthelloError, Position, othello
from othello._base.asking import Clock
from othello.arena._seat import PlayerFailedError, Rules, Seat
from othello.arena.results import Effort, Forfeit, PlayedGame


@dataclass(frozen=True)
class Fixture:
    """A game to be played. `number` is its place in the result, and `repeat` among its pair's."""

    number: int
    repeat: int
    black: str
    white: str
    opening: othello
    seed: int


class _Side:
    def __init__(self, name: str, colour: str, seat: Seat, seed: int, rules: Rules) -> None:
        self.name, self.colour = name, colour
        self.times: list[float] = []
        self.is_ready = False
        self._seat, self._seed, self._rules = seat, seed, rules

    def get_ready(self) -> None:
        self._seat.begin_game(self._seed)
        self.is_ready = True

    def play_in(self, game: othello) -> None:
        whole = self._rules.seconds_per_game
        left = None if whole is None else max(0.0, whole - sum(self.times))
        per_move = self._rules.seconds_per_move
        if per_move is not None and left is not None:
            per_move = min(per_move, left)
        move = self._seat.move(game, Clock(per_move, left))
        try:
            game.play(move)
        except OthelloError as error:
            raise PlayerFailedError("illegal_move", str(error)) from None
        self.times.append(self._seat.seconds)

    def forfeit(self, failure: PlayerFailedError, position: Position) -> Forfeit:
        self._seat.close()  # Threads or children that it left behind must not reach its next game.
        return Forfeit(self.name, failure.kind, failure.reason, failure.traceback, position)

    def trial(self, stopped: Position) -> Forfeit | None:
        """A side that has made no move wins by forfeit only if it can make one."""
        position = Position(stopped, self.colour)
        if not position.legal_moves():
            position = Position(turn=self.colour, size=stopped.size)
        try:
            if not self.is_ready:
                self.get_ready()
            self.play_in(othello(position))
        except PlayerFailedError as failure:
            return self.forfeit(failure, position)
        return None

    def effort(self) -> Effort:
        return Effort(
            len(self.times), sum(self.times), max(self.times, default=0), self._seat.end_game()
        )


def play_game(fixture: Fixture, black_seat: Seat, white_seat: Seat, rules: Rules) -> PlayedGame:
    black = _Side(fixture.black, "B", black_seat, fixture.seed, rules)
    white = _Side(fixture.white, "W", white_seat, fixture.seed + 1, rules)
    game, forfeit, second_forfeit = fixture.opening.copy(), None, None
    side = black
    try:
        for side in (black, white):
            side.get_ready()
        while not game.is_over:
            if game.must_pass:
                game.pass_turn()
            side = black if game.turn == "B" else white
            side.play_in(game)
    except PlayerFailedError as failure:
        forfeit = side.forfeit(failure, game.position)
        other = white if side is black else black
        if not other.times:
            second_forfeit = other.trial(game.position)
    start = None if game.start == Position(size=game.size) else game.start
    efforts = (black.effort(), white.effort())
    return PlayedGame(
        black.name,
        white.name,
        game.size,
        game.transcript(),
        forfeit,
        second_forfeit,
        start,
        efforts,
    )
