"""What the widget does when it is clicked, apart from how it is shown."""

from typing import TypeAlias

from othello import OthelloError, othello, square_name
from othello._base.basics import COLOUR_NAMES, take_back
from othello._base.types import Square, SquareLike
from othello.review import Review, Verdict
from othello.search import Analysis, analyse
from othello.widget._loading import Loaded
from othello.widget._opponent import Opponent
from othello.widget._reviewing import in_agreement

Plies: TypeAlias = tuple[Square | None, ...]

_HOW_TO_CHANGE_IT = (
    "It has failed again. If this is still your old code, run its cell, and then hand the new"
    " player over. The game goes on:\n    widget.opponent = your_player"
)


class Lines:
    """A game, a variation of it, and the lines that were set aside, so that no move is lost."""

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
        while any(self.current.history[plies:]):  # A pass alone is forced, and may stay.
            self.current.undo()

    def adopt(self) -> None:
        """Make the variation the game, in place, and set the old game aside."""
        plies = self.current.history
        self.open(None)
        self.cut(self.shared_plies(plies))
        self.extend(plies)

    def extend(self, plies: Plies) -> None:
        """Play the game on, in place, to the end of `plies`, which begin with its own."""
        while len(self.game.history) < len(plies):  # With `auto_pass`, a move may add two.
            self.game.play(plies[len(self.game.history)])


def _begins(line: Plies, start: Plies) -> bool:
    return line[: len(start)] == start


def _news_of(turn: str, move: Square | None) -> str:
    deed = "has no move and passes" if move is None else f"plays {square_name(move)}"
    return f"{COLOUR_NAMES[turn]} {deed}."


class Session:
    """A game and its variations, an opponent, and the ply that is being looked at."""

    def __init__(self, loaded: Loaded, opponent: Opponent | None, side: str) -> None:
        self.lines = Lines(loaded.game)
        self._caption, self._ending = loaded.caption, loaded.ending
        self.loaded_plies = loaded.game.history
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
    def _fixed_plies(self) -> Plies:
        """The loaded moves, while the game has them. Undo and New game leave them in it."""
        loaded = self.loaded_plies
        return loaded if any(loaded) and _begins(self.lines.game.history, loaded) else ()

    @property
    def caption(self) -> str:
        is_changed = self.lines.game.history != self.loaded_plies
        return f"Played on from: {self._caption}" if self._caption and is_changed else self._caption

    @property
    def game_ending(self) -> str:
        """How the game was cut short, while it is the one that was loaded."""
        return self._ending if self.lines.game.history == self.loaded_plies else ""

    @property
    def ending(self) -> str:
        """`game_ending` if the game's last position is on show, and otherwise ""."""
        is_there = self.ply == len(self.line.history) and not self.in_variation
        return self.game_ending if is_there else ""

    @property
    def is_live(self) -> bool:
        """Whether a move would lengthen the current line."""
        return self.ply == len(self.line.history) and not self.ending

    @property
    def awaits_opponent(self) -> bool:
        """Whether to ask the opponent now. After an error it is not asked: a person may move."""
        is_its_turn = self.opponent is not None and self.line.turn != self.side
        return is_its_turn and self.is_live and not self.line.is_over and not self.error

    def viewed(self) -> othello:
        """The current line, up to the ply that is being looked at."""
        return self.lines.replayed(self.line.history[: self.ply])

    def go_on_from(self, other: "Session") -> None:
        """Take over the moves and the side of a session that had the same game and opponent."""
        game, theirs = self.lines.game, other.lines.game
        names = [one.opponent and one.opponent.name for one in (self, other)]
        is_alike = names[0] == names[1] and game.start == theirs.start
        if is_alike and _begins(theirs.history, game.history):
            self.lines.extend(theirs.history)
            self._game_side = other._game_side

    def clear(self) -> None:
        self.news = []
        self.error = ""
        self.printed = ""
        self.hint = None
        self.mistake = None

    def play(self, square: str) -> None:
        """Play a square. In an earlier position, a move off the line starts a variation."""
        viewed = self.viewed()
        try:
            viewed.play(square)
        except OthelloError as error:
            self.news = [f"{error}."]
            return
        if viewed.history == self.line.history[: len(viewed.history)]:
            self._step_on(len(viewed.history))
            return
        if not self.is_live:
            self.branch()
        self.seek(None)
        self._make(square)

    def _make(self, move: SquareLike | None) -> None:
        self.line.play(move)
        if self.line.history[-1] is None:  # With `auto_pass`, the game has passed by itself.
            self.news.append(_news_of(self.line.positions()[-2].turn, None))
        self.pass_if_forced()

    def _step_on(self, ply: int) -> None:
        """Go to `ply`, and on through the passes and the opponent's replies that follow it."""
        history, positions = self.line.history, self.line.positions()
        news = []
        while ply < len(history):
            turn, move = positions[ply].turn, history[ply]
            if move is not None and (self.opponent is None or turn == self.side):
                break
            news.append(_news_of(turn, move))
            ply += 1
        self.seek(ply)
        self.news = news

    def reply(self) -> None:
        """Let the opponent make one move, or show its error."""
        if self.opponent is None:
            return
        side, turn = self.line.turn, self.opponent.ask(self.line)
        self.printed += turn.printed
        if turn.fault:
            self.error = turn.fault.traceback or f"{self.opponent.name} {turn.fault.reason}"
            ways_on = f"Fix it and ask again, move for {COLOUR_NAMES[side]} yourself, or undo."
            self.news.append(f"The opponent failed. {ways_on}")
            if self.opponent.failures_in_a_row > 1 and not self.opponent.is_file:
                self.error = f"{_HOW_TO_CHANGE_IT}\n\n{self.error}"
            return
        self.news.append(_news_of(side, turn.move))
        self._make(turn.move)

    def pass_if_forced(self) -> None:
        if self.line.must_pass:
            self.news.append(_news_of(self.line.turn, None))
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
            fixed = len(self._fixed_plies)
        if self.is_live and has_move and plies >= fixed:
            self.lines.cut(plies)
            self.seek(None)
            self.pass_if_forced()
        elif self.ply > 0 and (not self.is_live or fixed > 0):
            self.seek(self.ply - 1)
        else:
            self.news = ["There is no move of yours to undo."]

    def new_game(self) -> None:
        """Start again. If a game was loaded, the new one is a variation, so the old one stays."""
        if self._fixed_plies:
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
        """Close the variation. A loaded game is then shown where the variation left it."""
        fork = self.lines.shared_plies(self.line.history)
        self.lines.open(None)
        self.seek(fork if self._fixed_plies else None)

    def adopt(self) -> None:
        self._game_side = self.side
        self.lines.adopt()
        self.seek(None)

    def show_mistake(self, verdict: Verdict) -> None:
        self.lines.open(None)
        self.seek(verdict.ply - 1)
        self.mistake = verdict

    def toggle_hint(self, judged: Review | None) -> None:
        position = self.viewed().position
        self.hint = None if self.hint is not None else analyse(position)
        is_in_game = self.ply <= self.lines.shared_plies(self.line.history)
        if self.hint and judged and is_in_game and self.ply < len(judged.verdicts):
            self.hint = in_agreement(self.hint, judged, self.ply)
        side = COLOUR_NAMES[position.turn]
        self.news = [] if self.hint is None else [f"Scores for {side}: {self.hint}."]

    def _open(self, plies: Plies, side: str) -> None:
        self.lines.open(plies)
        self._variation_side = side
        self.seek(None)
