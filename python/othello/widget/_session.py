"""What the widget does when it is clicked, apart from how it is shown."""

import traceback

from othello import OthelloError, Position, othello, square_name
from othello._base.asking import ask
from othello._base.history import take_back
from othello._base.terms import COLOUR_NAMES
from othello.players import Player
from othello.search import Analysis, analyse

_HINT_SECONDS = 1.0


class Session:
    """A live game, an opponent, and the ply that is being looked at."""

    def __init__(self, game: othello, opponent: Player | None, side: str) -> None:
        self.game = game
        self.opponent = opponent
        self.people = {"B", "W"} if opponent is None else {side}
        # `None` follows the game as it goes on.
        self.viewed_ply: int | None = None
        self.news: list[str] = []
        self.error = ""
        self.hint: Analysis | None = None

    @property
    def ply(self) -> int:
        plies = len(self.game.history)
        return plies if self.viewed_ply is None else min(self.viewed_ply, plies)

    @property
    def is_live(self) -> bool:
        return self.ply == len(self.game.history)

    @property
    def awaits_opponent(self) -> bool:
        """After an error the opponent is not asked again: a person may make its move."""
        is_its_turn = not self.game.is_over and self.game.turn not in self.people
        return is_its_turn and self.is_live and not self.error

    def viewed(self) -> othello:
        """The game up to the ply that is being looked at."""
        game = othello(self.game.start)
        for move in self.game.history[: self.ply]:
            game.play(move)
        return game

    def clear(self) -> None:
        self.news, self.error, self.hint = [], "", None

    def play(self, square: str) -> None:
        if not self.is_live:
            self.news = ["This is an earlier position. Choose 'Play from here' to go on from it."]
            return
        try:
            self.game.play(square)
        except OthelloError as error:
            self.news = [f"{error}."]
            return
        self.clear()
        self.pass_if_forced()

    def reply(self) -> None:
        """One move by the opponent."""
        if self.opponent is None:
            return
        position, name = self.game.position, COLOUR_NAMES[self.game.turn]
        try:
            move = ask(self.opponent, self.game)
            position.after(move)
        except (Exception, SystemExit, KeyboardInterrupt) as error:
            frames = error.__traceback__ and error.__traceback__.tb_next
            self.error = "".join(traceback.format_exception(type(error), error, frames))[-4000:]
            self.news.append(f"The opponent failed. Move for {name} yourself, ask again, or undo.")
            return
        self.game.play(move)
        self.news.append(f"{name} plays {square_name(move)}.")
        self.pass_if_forced()

    def pass_if_forced(self) -> None:
        if self.game.must_pass:
            self.news.append(f"{COLOUR_NAMES[self.game.turn]} has no move and passes.")
            self.game.pass_turn()

    def undo(self) -> None:
        self.seek(None)
        if not take_back(self.game, self.people):
            self.news = ["There is no move of yours to undo."]
        self.pass_if_forced()

    def seek(self, ply: int | None) -> None:
        self.clear()
        self.viewed_ply = None if ply is None or ply >= len(self.game.history) else max(0, ply)

    def cut(self, ply: int) -> None:
        """Drop the moves after `ply`, and go on from there."""
        while len(self.game.history) > ply:
            self.game.undo()
        self.seek(None)
        self.pass_if_forced()

    def toggle_hint(self) -> None:
        position: Position = self.viewed().position
        self.hint = None if self.hint is not None else analyse(position, seconds=_HINT_SECONDS)
        self.news = (
            [] if self.hint is None else [f"Scores for {COLOUR_NAMES[position.turn]}: {self.hint}."]
        )
