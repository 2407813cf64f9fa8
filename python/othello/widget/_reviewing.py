"""A game's review, made on another thread so that no click waits for it."""

import threading
from collections.abc import Callable

from othello import othello
from othello.review import Review, review


class Reviewer:
    """`on_ready` is called, on that thread, after each review."""

    def __init__(self, on_ready: Callable[[], None]) -> None:
        self._on_ready = on_ready
        self._done: tuple[othello, Review] | None = None
        self.idle = threading.Event()
        self.idle.set()

    def latest(self, game: othello) -> Review | None:
        """The review of `game`, or of as much of it as has been reviewed. The rest is begun."""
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
            self._done = (game, review(game))
        finally:
            self.idle.set()
        self._on_ready()
