"""What the widget does when it is clicked, apart from how it is shown."""

from othello import OthelloError, othello, square_name
from othello._base.history import take_back
from othello._base.terms import COLOUR_NAMES
from othello.review import Verdict
from othello.search import Analysis, analyse
from othello.widget._lines import Lines, Plies
from othello.widget._loading import Loaded
from othello.widget._opponent import Opponent


class Session:
    """A game and its variations, an opponent, and the ply that is being looked at."""

    def __init__(self, loaded: Loaded, opponent: Opponent | None, side: str) -> None:
        self.lines = Lines(loaded.game)
        self.caption, self._ending = loaded.caption, loaded.ending
        # Undo and New game leave these moves in the game.
        self._loaded = loaded.game.history
        self.opponent = opponent
        self._game_side = self._variation_side = side
        # `None` follows the current line as it goes on.
        self.viewed_ply: int | None = None
        self.news: list[str] = []
        self.error = self.printed = ""
        self.hint: Analysis | None = None
        self.mistake: Verdict | None = None

    @property
    def line(self) -> othello:
        return self.lines.current

    @property
    def in_variation(self) -> bool:
        return self.lines.variation is not None

    @property
    def side(self) -> str:
        """The person's colour, which in a variation is the one that they are trying."""
        return self._variation_side if self.in_variation else self._game_side

    @property
    def ply(self) -> int:
        plies = len(self.line.history)
        return plies if self.viewed_ply is None else min(self.viewed_ply, plies)

    @property
    def ending(self) -> str:
        """How the loaded game was cut short, if its last position is on show."""
        is_there = self.line.history[: self.ply] == self._loaded and not self.in_variation
        return self._ending if is_there else ""

    @property
    def is_live(self) -> bool:
        """Whether a move would lengthen the current line."""
        return self.ply == len(self.line.history) and not self.ending

    @property
    def awaits_opponent(self) -> bool:
        """After an error the opponent is not asked again: a person may make its move."""
        is_its_turn = self.opponent is not None and self.line.turn != self.side
        return is_its_turn and self.is_live and not self.line.is_over and not self.error

    def viewed(self) -> othello:
        """The current line, up to the ply that is being looked at."""
        return self.lines.replayed(self.line.history[: self.ply])

    def clear(self) -> None:
        self.news, self.error, self.printed, self.hint, self.mistake = [], "", "", None, None

    def play(self, square: str) -> None:
        """In an earlier position, the line's own move steps on and any other starts a variation."""
        viewed = self.viewed()
        try:
            viewed.play(square)
        except OthelloError as error:
            self.news = [f"{error}."]
            return
        if viewed.history == self.line.history[: len(viewed.history)]:
            self.seek(len(viewed.history))
            return
        if not self.is_live:
            self.branch()
        self.line.play(square)
        self.seek(None)
        self.pass_if_forced()

    def reply(self) -> None:
        """One move by the opponent."""
        if self.opponent is None:
            return
        name, answer = COLOUR_NAMES[self.line.turn], self.opponent.answer(self.line)
        self.error, self.printed = answer.error, self.printed + answer.printed
        if answer.move is None:
            self.news.append(
                f"The opponent failed. Fix it and ask again, move for {name} yourself, or undo."
            )
            return
        self.line.play(answer.move)
        self.news.append(f"{name} plays {square_name(answer.move)}.")
        self.pass_if_forced()

    def pass_if_forced(self) -> None:
        if self.line.must_pass:
            self.news.append(f"{COLOUR_NAMES[self.line.turn]} has no move and passes.")
            self.line.pass_turn()

    def seek(self, ply: int | None) -> None:
        self.clear()
        self.viewed_ply = None if ply is None or ply >= len(self.line.history) else max(0, ply)

    def undo(self) -> None:
        """Take back the person's last move, or only step back if that would change a record."""
        shorter = self.line.copy()
        has_move = take_back(shorter, "BW" if self.opponent is None else self.side)
        plies = len(shorter.history)
        if self.in_variation:
            fixed = self.lines.shared_plies(self.line.history)
        else:
            fixed = self.lines.shared_plies(self._loaded)
        if self.is_live and has_move and plies >= fixed:
            self.lines.cut(plies)
            self.seek(None)
            self.pass_if_forced()
        elif self.ply > 0 and (not self.is_live or fixed > 0):
            self.seek(self.ply - 1)
        else:
            self.news = ["There is no move of yours to undo."]

    def new_game(self) -> None:
        """Beside a loaded game, the new one is a variation."""
        if self._loaded:
            self._open((), self._game_side)
        else:
            self.lines.open(None)
            self.lines.cut(0)
            self.seek(None)
        self.pass_if_forced()

    def branch(self) -> None:
        """Start a variation here, in which the person has the side whose disc comes next."""
        viewed = self.viewed()
        if viewed.must_pass:
            viewed.pass_turn()
        self._open(viewed.history, viewed.turn)

    def reopen(self, plies: Plies) -> None:
        line = self.lines.replayed(plies)
        self._open(plies, self.side if line.is_over else line.turn)

    def leave(self) -> None:
        """Back to the game, where the variation left it."""
        fork = self.lines.shared_plies(self.line.history)
        self.lines.open(None)
        self.seek(fork if self._loaded else None)

    def adopt(self) -> None:
        self._game_side = self.side
        self.lines.adopt()
        self.caption, self._ending, self._loaded = "", "", ()
        self.seek(None)

    def show_mistake(self, verdict: Verdict) -> None:
        self.lines.open(None)
        self.seek(verdict.ply - 1)
        self.mistake = verdict

    def toggle_hint(self) -> None:
        position = self.viewed().position
        self.hint = None if self.hint is not None else analyse(position)
        self.news = (
            [] if self.hint is None else [f"Scores for {COLOUR_NAMES[position.turn]}: {self.hint}."]
        )

    def _open(self, plies: Plies, side: str) -> None:
        self.lines.open(plies)
        self._variation_side = side
        self.seek(None)
