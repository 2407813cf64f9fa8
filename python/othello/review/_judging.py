"""Judges a game backwards, from its last move to its first.

The move that was played gets the score of the position that it led to. If a search finds a better
move, the difference is what the played move lost. So the lead changes only by such losses.
"""

import contextlib
import functools
import math
import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import NamedTuple

from othello import Position, _core
from othello._base.basics import (
    WHOLE_GAME,
    empties,
    has_network,
    has_tuned_search,
    lead_of,
    quickly_solved,
)
from othello._base.types import Square
from othello._support.arguments import MOST_SEARCH_THREADS, whole_number, worker_count
from othello.records import Record
from othello.records._games import GameLike, game_of
from othello.review._review import LEAST_MISTAKE, Review, Verdict, given_plies

_BELOW_EVERY_SCORE = -258
_USUAL_DEPTH, _PLAIN_DEPTH = 10, 4
# For this many moves before the exact scores begin, a search goes as near to the end of the game as
# its nodes allow. Counting nodes rather than seconds makes a review repeatable.
_MOVES_BEFORE_EXACT, _NODES = 5, 16_000_000
# A second look is this much deeper, and is taken unless every other move seems this much worse.
_SECOND_LOOK, _CLEARLY_WORSE = 4, 3
# A third look is taken if the loss is so near the limit for a mistake that it could be either.
_THIRD_LOOK, _DOUBTFUL_LOSSES = 7, (LEAST_MISTAKE - 1, LEAST_MISTAKE + 3)


class _Rival(NamedTuple):
    move: Square | None
    score: float
    line: list[Square | None]


def review(
    game: GameLike,
    *,
    depth: int | None = None,
    exact_empties: int | None = None,
    from_ply: int | None = None,
) -> Review:
    """Judge every ply of a game, in any form, by looking at least `depth` moves ahead.

    With `exact_empties` or fewer empty squares the scores are exact. By default the depth is 10
    and 20 empty squares are solved. For the fewest discs those numbers are 4 and 18, and on a
    larger board 4 and 14. Plies before `from_ply` are not judged; by default those are the given
    opening of a tournament's game or an XOT game.

    >>> print(review(othello.from_transcript("b1c1", Position(size=4))).worst(1)[0])
    White plays c1, 24 worse than a1
    """
    threads = worker_count(None, "threads", MOST_SEARCH_THREADS)
    return Judge(depth, exact_empties, from_ply, threads).review(game_of(game))


@dataclass(frozen=True)
class Judge:
    """Reviews games, alike on any number of `threads`. Setting `stopped` raises CancelledError."""

    depth: int | None
    exact_empties: int | None
    from_ply: int | None
    threads: int
    stopped: threading.Event = field(default_factory=threading.Event)

    def __post_init__(self) -> None:
        for name, least in [("depth", 1), ("exact_empties", 0), ("from_ply", 0)]:
            if getattr(self, name) is not None:
                whole_number(getattr(self, name), name, least)

    def review(self, record: Record) -> Review:
        usual_depth = _USUAL_DEPTH if has_tuned_search(record.start) else _PLAIN_DEPTH
        depth = min(int(self.depth or usual_depth), WHOLE_GAME)
        solved = quickly_solved(record.start) if self.exact_empties is None else self.exact_empties
        solved = max(int(solved), depth)
        return _GameJudge(depth, solved, self.from_ply, self.threads, self.stopped).review(record)


@dataclass(frozen=True)
class _GameJudge:
    """A judge whose defaults are filled in for one size and goal."""

    depth: int
    exact_empties: int
    from_ply: int | None = field(compare=False)
    threads: int = field(compare=False)
    stopped: threading.Event = field(compare=False)

    def review(self, record: Record) -> Review:
        first = given_plies(record) + 1 if self.from_ply is None else self.from_ply
        plies = list(enumerate(zip(record.positions(), record.history, strict=False), 1))[::-1]
        with self._looking_ahead([step for ply, step in plies if ply >= first]):
            score = self._score_of(record.position)
            leads, verdicts = [_for_black(score, record.position)], []
            for ply, (position, move) in plies:
                played = 0 - score
                rival = self._better(position, move, played) if ply >= first else None
                best, score, line = rival or _Rival(move, played, [])
                is_exact = empties(position) <= self.exact_empties
                changes_result = is_exact and _sign(score) != _sign(played)
                facts = ply, position.turn, move, best, score - played, is_exact
                verdicts.append(Verdict(*facts, changes_result, tuple(line), ply >= first))
                leads.append(_for_black(score, position))
        return Review(tuple(reversed(leads)), tuple(reversed(verdicts)), record)

    @contextlib.contextmanager
    def _looking_ahead(self, plies: list[tuple[Position, Square | None]]) -> Iterator[None]:
        """The searches that need no later score are begun on the other cores, and remembered."""
        if self.threads == 1:
            yield
            return
        with ThreadPoolExecutor(self.threads - 1) as pool:
            for position, move in plies:
                if not self._reaches_the_end(position):
                    pool.submit(self._look, position, move, _SECOND_LOOK)
            try:
                yield
            finally:
                self.stopped.set()

    def _score_of(self, position: Position) -> float:
        """Score a game's last position, for the side to move."""
        if end := position.outcome:
            return _for_black(lead_of(end.black, end.white, position.goal), position)
        if position.must_pass:
            return 0 - self._score_of(position.after(None))
        best = self._better(position, None, _BELOW_EVERY_SCORE)
        assert best
        return best.score

    def _better(self, position: Position, move: Square | None, score: float) -> _Rival | None:
        """The best of the other moves, if it beats the `score` of `move`."""
        if empties(position) <= self.exact_empties:
            rival = _best_rival(self, position, move, round(score), WHOLE_GAME, None)
            return rival and rival._replace(score=round(rival.score))
        if self._reaches_the_end(position):
            rival = _best_rival(self, position, move, math.floor(score), WHOLE_GAME, _NODES)
        else:
            rival = self._estimated(position, move, score)
        return rival if rival and rival.score > score else None

    def _estimated(self, position: Position, move: Square | None, score: float) -> _Rival | None:
        rival = self._look(position, move, 0)
        if rival and rival.score > score - _CLEARLY_WORSE:
            rival = self._look(position, move, _SECOND_LOOK)
        if rival and _DOUBTFUL_LOSSES[0] <= rival.score - score < _DOUBTFUL_LOSSES[1]:
            rival = self._look(position, move, _THIRD_LOOK)
        return rival

    def _reaches_the_end(self, position: Position) -> bool:
        reach = min(self.depth, _MOVES_BEFORE_EXACT) if has_network(position) else 0
        return empties(position) <= self.exact_empties + reach

    def _look(self, position: Position, move: Square | None, deeper: int) -> _Rival | None:
        # Without the network, a search leaves little out, and so is slow to go deep.
        depth = self.depth + (deeper if has_network(position) else min(deeper, 2))
        depth = min(depth, empties(position) - 1)  # A proof would take far longer.
        return _best_rival(self, position, move, _BELOW_EVERY_SCORE, depth, None)

    def check_stopped(self, *_: object) -> None:
        if self.stopped.is_set():
            raise CancelledError


# A game in progress is reviewed again after each move, so the searches are remembered.
@functools.lru_cache(maxsize=1024)
def _best_rival(
    judge: _GameJudge,
    position: Position,
    move: Square | None,
    bar: int,
    depth: int,
    budget: int | None,
) -> _Rival | None:
    judge.check_stopped()
    limits = bar, depth, budget, judge.threads
    found = _core.best_rival(position, move, *limits, judge.check_stopped)
    return found and _Rival(*found)


def _for_black(score: float, position: Position) -> float:
    """Turn a score for the side to move into Black's, or the other way round."""
    return score if position.turn == "B" else 0 - score


def _sign(score: float) -> int:
    return (score > 0) - (score < 0)
