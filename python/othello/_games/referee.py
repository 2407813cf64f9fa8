"""Plays one game between two hosts, or asks one for a single move."""

import hashlib
import math

from othello import Position, othello
from othello._games.played import Effort, Forfeit, PlayedGame
from othello._guest.faults import Fault
from othello._hosting.host import Host
from othello._sandbox.limits import Limits
from othello._support.excerpt import Excerpt
from othello.players import Clock


def player_seed(seed: int, *occasion: object) -> int:
    """Derive the seed of one player's random numbers. It must not depend on who the player is."""
    return int.from_bytes(hashlib.sha256(repr((seed, *occasion)).encode()).digest()[:4], "big") >> 1


class Side:
    """A player's part in one game."""

    def __init__(self, name: str, host: Host, limits: Limits) -> None:
        self.name, self.moves = name, 0
        self._host, self._limits = host, limits
        self._times: list[float] = []
        self._is_loaded = False
        self._printed = Excerpt()

    def load(self) -> None:
        if not self._is_loaded:
            self._host.load()
            self._is_loaded = True

    def play_in(self, game: othello) -> None:
        for_game = max(0.0, self._limits.time_per_game - sum(self._times))
        for_move = min(self._limits.time, for_game)
        has_move_limit = self._limits.time < math.inf
        has_game_limit = for_game < math.inf
        clock = Clock(for_move if has_move_limit else None, for_game if has_game_limit else None)
        turn = self._host.ask(game, clock)
        self._printed.write(turn.printed.encode())
        if turn.fault is None or turn.fault.kind == "timeout":
            self._times.append(turn.seconds)
        if turn.fault:
            raise turn.fault
        game.play(turn.move)
        self.moves += 1

    def forfeit(self, fault: Fault, position: Position) -> Forfeit:
        details = fault.place, fault.raised, fault.square
        return Forfeit(self.name, fault.kind, fault.reason, fault.traceback, position, *details)

    def try_to_move(self, game: othello) -> Forfeit | None:
        try:
            self.load()
            self.play_in(game)
        except Fault as fault:
            return self.forfeit(fault, game.position)
        return None

    def finish(self) -> Effort:
        self._printed.write(self._host.finish().encode())
        longest = max(self._times, default=0)
        return Effort(self.moves, sum(self._times), longest, self._printed.take())


def play_game(black: Side, white: Side, opening: othello) -> PlayedGame:
    game = opening.copy()
    forfeit = None
    second_forfeit = None
    side = black
    try:
        for side in (black, white):
            side.load()
        while not game.is_over:
            if game.must_pass:
                game.pass_turn()
            side = black if game.turn == "B" else white
            side.play_in(game)
    except Fault as fault:
        forfeit = side.forfeit(fault, game.position)
        other, colour = (white, "W") if side is black else (black, "B")
        if not other.moves:  # The other side wins only if it can make a move itself.
            second_forfeit = other.try_to_move(othello(_with_a_move(game.position, colour)))
    start = None if game.start == Position(size=game.size, goal=game.goal) else game.start
    return PlayedGame(
        black.name,
        white.name,
        game.size,
        game.transcript(),
        forfeit,
        second_forfeit,
        start,
        efforts=(black.finish(), white.finish()),
        goal=game.goal,
        opening_plies=len(opening.history),
    )


def _with_a_move(stopped: Position, colour: str) -> Position:
    position = Position(stopped, colour)
    return (
        position
        if position.legal_moves()
        else Position(turn=colour, size=stopped.size, goal=stopped.goal)
    )


def play_one_move(side: Side, position: Position) -> PlayedGame:
    """Ask for one move. The result is a one-move game in which the player has both colours."""
    game = othello(position)
    forfeit, efforts = side.try_to_move(game), (side.finish(), Effort())
    name, moves = side.name, game.transcript()
    return PlayedGame(name, name, game.size, moves, forfeit, None, position, efforts, game.goal)
