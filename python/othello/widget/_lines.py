"""A game, a variation of it, and the lines that were set aside, so that no move is ever lost."""

from typing import TypeAlias

from othello import othello
from othello._base.types import Square

Plies: TypeAlias = tuple[Square | None, ...]


class Lines:
    def __init__(self, game: othello) -> None:
        self.game = game
        self.variation: othello | None = None
        # The latest is first.
        self.kept: list[Plies] = []

    @property
    def current(self) -> othello:
        return self.game if self.variation is None else self.variation

    def replayed(self, plies: Plies) -> othello:
        game = othello(self.game.start)
        for move in plies:
            game.play(move)
        return game

    def shared_plies(self, plies: Plies) -> int:
        """How far `plies` follow the game."""
        pairs = list(zip(plies, self.game.history, strict=False))
        return next((n for n, (one, other) in enumerate(pairs) if one != other), len(pairs))

    def keep(self) -> None:
        """Set the current line aside, before it is cut or left."""
        plies = self.current.history
        if not any(_begins(line, plies) for line in self.kept):
            self.kept = [plies, *(line for line in self.kept if not _begins(plies, line))]

    def others(self) -> list[Plies]:
        """The kept lines that have a move which is neither in the game nor in the variation."""
        shown = (self.game.history, self.current.history)
        return [line for line in self.kept if not any(_begins(one, line) for one in shown)]

    def open(self, plies: Plies | None) -> None:
        """Make `plies` the variation, or with `None` go back to the game."""
        self.keep()
        self.variation = None if plies is None else self.replayed(plies)

    def cut(self, plies: int) -> None:
        """Shorten the current line, in place."""
        self.keep()
        while len(self.current.history) > plies:
            self.current.undo()

    def adopt(self) -> None:
        """Make the variation the game, in place, and set the old game aside."""
        plies = self.current.history
        self.open(None)
        self.cut(self.shared_plies(plies))
        for move in plies[len(self.game.history) :]:
            self.game.play(move)


def _begins(line: Plies, start: Plies) -> bool:
    return line[: len(start)] == start
