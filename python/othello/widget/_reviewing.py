"""A game's review, made on another thread so that no click waits for it."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace

from othello import othello
from othello._base.types import Square
from othello.review import Review, review
from othello.search import Analysis

# The smallest difference between scores that a label shows.
_LEAST_GAP = 0.1


class Reviewer:
    """Reviews games on a thread, and calls `on_ready` there after each. It skips the `opening`."""

    def __init__(self, on_ready: Callable[[], None], opening: Sequence[Square | None]) -> None:
        self._on_ready, self._opening = on_ready, tuple(opening)
        self._done: tuple[othello, Review] | None = None
        self.idle = threading.Event()
        self.idle.set()

    def latest(self, game: othello) -> Review | None:
        """Return as much of the game's review as is ready, and start reviewing the rest."""
        if self.idle.is_set() and (self._done is None or self._done[0] != game):
            self._begin(game.copy())
        if self._done is None:
            return None
        reviewed, judged = self._done
        plies = min(len(reviewed.history), len(game.history))
        if (reviewed.start, reviewed.history[:plies]) != (game.start, game.history[:plies]):
            return None
        return Review(judged.leads[: plies + 1], judged.verdicts[:plies])

    def _begin(self, game: othello) -> None:
        self.idle.clear()
        try:
            threading.Thread(target=self._work, args=[game], daemon=True).start()
        except RuntimeError:  # Python in a browser has no threads.
            self._work(game)

    def _work(self, game: othello) -> None:
        try:
            has_opening = tuple(game.history[: len(self._opening)]) == self._opening
            given = len(self._opening) if has_opening else 0
            self._done = (game, review(game, from_ply=given + 1))
        finally:
            self.idle.set()
        self._on_ready()


def in_agreement(hint: Analysis, judged: Review, plies: int) -> Analysis:
    """Adjust the `hint` after `plies` plies to agree with the review, which searched deeper.

    The moves that the review did not score are lowered as far as the best was, and stay below it.
    """
    verdict = judged.verdicts[plies]
    if hint.exact or not verdict.judged:
        return hint
    best = judged.leads[plies] if verdict.turn == "B" else 0 - judged.leads[plies]
    lowered = max(0, hint.score - best)
    scores = {move: min(hint[move] - lowered, best - _LEAST_GAP) for move in hint}
    scores |= {verdict.move: best - verdict.loss, verdict.best: best}
    order = sorted(scores, key=lambda move: (move != verdict.best, -scores[move]))
    lines = hint.lines | ({verdict.best: verdict.line} if verdict.line else {})
    return replace(hint, scores={move: scores[move] for move in order}, lines=lines)
