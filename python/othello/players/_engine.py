"""Our own engine as a player."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from othello import ArgumentError, Position, _core
from othello._base.basics import WHOLE_GAME, empties, has_network, quickly_solved
from othello._base.types import Clock, Square
from othello._support.arguments import MOST_SEARCH_THREADS, time_limit, whole_number
from othello.players._simple import Asked, board_of, moves_of
from othello.players._time import thinking_time
from othello.records._games import GameLike, position_of
from othello.search import Progress


class _Level(NamedTuple):
    depth: int
    exact_empties: int
    # Each move's estimate is blurred by up to this many discs either way.
    blur: float = 0
    # Other sizes and the fewest discs have a rougher evaluation, which needs less.
    plain_blur: float = 0

    def blur_on(self, position: Position) -> float:
        if has_network(position):
            return self.blur
        # For the fewest discs, the estimates of moves lie closer together.
        return self.plain_blur if position.goal == "most" else self.plain_blur / 3


# Teachers mark against levels 1 to 7, so their blur is set to keep their strength as released.
LEVELS = {
    1: _Level(1, 0, 88, 60),
    2: _Level(1, 0, 33, 18),
    3: _Level(1, 0, 17, 7),
    4: _Level(1, 4, 7.3),
    5: _Level(2, 6, 6.1),
    6: _Level(3, 9, 5.4),
    7: _Level(4, 12, 4.6),
    8: _Level(6, 14),
    9: _Level(8, 16),
    10: _Level(12, 20),
}
_DEFAULT_LEVEL = 5
# With a seed, any move within twice this many discs of the best may be played.
_SEEDED_BLUR = 0.75


@dataclass(frozen=True)
class Choice:
    """A `move`, its `score`, whether that is `exact`, and the `depth` and `nodes` searched."""

    move: Square | None
    score: float
    exact: bool
    depth: int
    nodes: int


class EnginePlayer:
    """The engine, at a `level` from 1 to 10 (by default 5).

    Instead of a level, give any of the `depth` to look ahead, the `seconds` to think about a move,
    and the `seconds_per_game` to share among its moves. With no time limit and one thread, it
    plays the same move in the same position on every machine. With a `seed` it varies among moves
    of nearly equal score, so that each game differs, and the same seed gives the same games.
    Those are within 1.5 discs of the best, or within the level's error, until it solves.

    With a time limit it keeps its tables between moves, and `wants` a tournament's clock. For
    `seconds_per_game`, a board that is no fuller than the last starts a new game.
    """

    wants = ("clock",)

    def __init__(
        self,
        level: int | None = None,
        *,
        depth: int | None = None,
        seconds: float | None = None,
        seed: int | None = None,
        seconds_per_game: float | None = None,
        threads: int = 1,
    ) -> None:
        if depth is None and seconds is None and seconds_per_game is None:
            level = whole_number(_DEFAULT_LEVEL if level is None else level, "level", 1, 10)
        elif level is not None:
            raise ArgumentError("give either a level, or a depth or seconds, but not both")
        self.level = level
        self.depth = None if depth is None else whole_number(depth, "depth", 1)
        self.seconds = time_limit(seconds, "seconds")
        self.seed = None if seed is None else whole_number(seed, "seed")
        self.seconds_per_game = time_limit(seconds_per_game, "seconds_per_game")
        self.threads = whole_number(threads, "threads", 1, MOST_SEARCH_THREADS)
        self._generator = None if seed is None else random.Random(self.seed)
        self._engine = _core.Engine()
        # For each colour, the empties at its last move and the seconds that it has used.
        self._used: dict[str, tuple[int, float]] = {}

    def __call__(self, position: Asked, clock: Clock | None = None) -> Square:
        position = board_of(position)
        moves = moves_of(position)
        if len(moves) == 1:
            return moves[0]
        # A level or a depth must be repeatable, so it does not look at the clock.
        is_timed = self.seconds is not None or self.seconds_per_game is not None
        return self.think(position, clock=clock if is_timed else None).move or moves[0]

    def think(
        self,
        position: GameLike,
        *,
        clock: Clock | None = None,
        progress: Callable[[Progress], object] | None = None,
    ) -> Choice:
        """The move with its score, found within `clock` as well as the player's own limits.

        `progress` is as in `solve`. A forced pass and a finished game have the move `None`.
        """
        position, started = position_of(position), time.perf_counter()
        used = self._seconds_used(position)
        left = None if self.seconds_per_game is None else self.seconds_per_game - used
        allowed = thinking_time(empties(position), self.seconds, left, clock)
        # What earlier searches found may change a move, so a repeatable player starts afresh.
        engine = _core.Engine() if allowed is None else self._engine
        report = None if progress is None else lambda *state: progress(Progress(*state))
        depth, bonuses = self._depth_for(position), self._bonuses(position)
        found = engine.choose(position, depth, self.threads, allowed, bonuses, report)
        self._used[position.turn] = (empties(position), used + time.perf_counter() - started)
        return Choice(*found)

    def _seconds_used(self, position: Position) -> float:
        """Return the time used in this game. A board no fuller than the last starts a new game."""
        last_empties, used = self._used.get(position.turn, (0, 0.0))
        return used if empties(position) < last_empties else 0.0

    def _depth_for(self, position: Position) -> int:
        if self.level is None:
            return min(self.depth or WHOLE_GAME, WHOLE_GAME)
        level = LEVELS[self.level]
        solved = min(level.exact_empties, quickly_solved(position))
        return WHOLE_GAME if empties(position) <= solved else level.depth

    def _bonuses(self, position: Position) -> list[float]:
        """What to add to the estimate of each legal move."""
        blur = 0 if self.level is None else LEVELS[self.level].blur_on(position)
        if self._generator is not None:
            generator, blur = self._generator, max(blur, _SEEDED_BLUR)
        elif blur:
            black, white = position.bitboards
            # Seeded by the position, so that a weak level is as repeatable as a strong one.
            generator = random.Random(black << 64 | white)
        else:
            return []
        return [2 * blur * generator.random() for _ in position.legal_moves()]

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_engine"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Older pickles lack the newer settings.
        vars(self).update(vars(EnginePlayer()), **state)

    def __repr__(self) -> str:
        names = ("level", "depth", "seconds", "seed", "seconds_per_game")
        settings = {name: getattr(self, name) for name in names}
        settings["threads"] = None if self.threads == 1 else self.threads
        given = (f"{name}={value}" for name, value in settings.items() if value is not None)
        return f"EnginePlayer({', '.join(given)})"
