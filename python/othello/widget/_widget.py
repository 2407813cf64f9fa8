"""The widget: it passes clicks to a session, and the session's view to the page."""

import secrets
import sys
import threading
from pathlib import Path
from typing import Any, ClassVar, overload

import anywidget
import traitlets
from IPython.display import display

from othello import ArgumentError, Position, othello, square_name
from othello._base.types import SquareLike
from othello._guest.faults import fault_of
from othello._hosting.resolve import PlayerLike
from othello.explorer import Database
from othello.records._games import GameLike
from othello.review import Drill, Review
from othello.widget._loading import load
from othello.widget._opponent import Opponent
from othello.widget._practice import Practice
from othello.widget._reviewing import Reviewer
from othello.widget._session import Session
from othello.widget._view import picture, stamp_of, still, view

_HERE = Path(__file__).parent


class GameWidget(anywidget.AnyWidget):
    """A board to play on, to step through, and to try other moves on.

    `game` is an `othello` game, which the widget then moves in place; a record, a tournament's game
    or a file, which opens for review; pasted moves; or a position to start from. `opponent` is any
    player, level, name or file, or `None` for two people. `side` is the person's colour, by
    default the side to move. `review` shows the plot of who was ahead; a record or a finished game
    has it by default. With an `explorer.Database`, it names the opening and lists what is played.
    Given a `review.Drill` in place of a game, it asks for its puzzles.
    """

    _esm = (_HERE / "board.js").read_text(encoding="utf-8")
    _css = (_HERE / "board.css").read_text(encoding="utf-8")
    _view = traitlets.Dict().tag(sync=True)
    _stamp = traitlets.Unicode().tag(sync=True)

    # marimo runs the cells that read a widget again only when the page changes its state.
    _seen = traitlets.Unicode().tag(sync=True)
    # In marimo, mending an opponent runs the widget's cell again. The new widget goes on from this.
    _last_failed: ClassVar[Session | None] = None

    transcript = traitlets.Unicode(read_only=True, help="The game's moves; observe it.").tag(
        sync=True
    )

    def __init__(
        self,
        game: GameLike | Drill | None = None,
        opponent: PlayerLike | None = None,
        *,
        side: str | None = None,
        review: bool | None = None,
        database: Database | None = None,
    ) -> None:
        if database is not None and not isinstance(database, Database):
            raise TypeError(f"database is an explorer.Database, not {type(database).__name__}")
        self._practice = None
        if isinstance(game, Drill):
            if any(given is not None for given in (opponent, side, review, database)):
                raise ArgumentError("a drill has its own opponent and side; give it alone")
            self._practice, game = Practice(game), None
        loaded = load(game)
        person = loaded.game.turn if side is None else Position(turn=side).turn
        self._own = Session(loaded, None if opponent is None else Opponent(opponent), person)
        if _is_in_marimos_editor() and (failed := GameWidget._last_failed):
            self._own.go_on_from(failed)
        self._shows_review = (loaded.is_record or loaded.game.is_over) if review is None else review
        self._database = database
        # JupyterLab may have clicks handled on another thread than cells, and at the same time.
        self._lock = threading.RLock()
        # The page then asks for a refresh, so the review's thread never waits for the lock.
        self._reviewer = Reviewer(
            lambda: self.send({"is": "reviewed"}), loaded.game.history[: loaded.given]
        )
        self._name = secrets.token_hex(8)
        self._still: dict[str, str] | None = None
        self._observer_error = ""
        super().__init__()
        self.on_msg(self._receive)
        self.refresh()

    @property
    def _session(self) -> Session:
        if self._practice is None:
            return self._own
        self._practice.keep_up()
        return self._practice.session

    @property
    def game(self) -> othello:
        """The game, which variations leave alone. After changing it from Python, call `refresh`."""
        return self._session.lines.game

    @property
    def variation(self) -> othello | None:
        """The variation on show, as a game from the same start, or `None`."""
        return self._session.lines.variation

    @property
    def position(self) -> Position:
        """The position on show, which is an earlier one while you step through the game."""
        return self._session.viewed().position

    @property
    def opponent(self) -> Any:
        """The opponent. Set it, and the new one goes on with the same game."""
        return None if self._session.opponent is None else self._session.opponent.given

    @opponent.setter
    def opponent(self, opponent: PlayerLike | None) -> None:
        with self._lock:
            self._session.opponent = None if opponent is None else Opponent(opponent)
            self._session.clear()
            self.refresh()

    @overload
    def play(self, move: int, col: int) -> None: ...
    @overload
    def play(self, move: SquareLike, col: None = None) -> None: ...
    def play(self, move: Any, col: int | None = None) -> None:
        """Play a square at the end of the game or variation, and let the opponent reply.

        An illegal one raises.
        """
        with self._lock:
            square = move if col is None else (move, col)
            self._session.line.copy().play(square)
            self._session.seek(None)
            self._play(square_name(square))
            self.refresh()

    def _play(self, square: str) -> None:
        if self._practice and self._practice.is_asking:
            self._practice.answer(square)
        else:
            self._session.play(square)

    def refresh(self) -> None:
        """Draw the game again, and let the opponent move if it is its turn."""
        with self._lock:
            if self._session.opponent is not None and self._session.is_live:
                self._session.pass_if_forced()
            self._show()
            while self._session.awaits_opponent:
                self._session.reply()
                if _is_in_marimos_editor():
                    GameWidget._last_failed = self._session if self._session.error else None
                self._show()
            self._update_still()

    def _review(self) -> Review | None:
        return self._reviewer.latest(self.game) if self._shows_review else None

    def _show(self) -> None:
        self._draw()
        if self.transcript == self.game.transcript():
            return
        earlier_error, self._observer_error = self._observer_error, ""
        try:
            self.set_trait("transcript", self.game.transcript())
        except Exception as error:
            self._observer_error = f"An observer raised an error.\n{fault_of(error).traceback}"
        if self._observer_error != earlier_error:
            self._draw()

    def _draw(self) -> None:
        self._view = {
            **view(self._session, self._review(), self._database),
            **(self._practice.view() if self._practice else {}),
            "name": self._name,
            "reviewing": self._shows_review,
            "observer_error": self._observer_error,
        }

    def _receive(self, _widget: object, message: object, _buffers: object) -> None:
        self.send({"is": "heard"})
        with self._lock:
            self._obey(message)
            self.refresh()

    def _obey(self, message: object) -> None:
        session = self._session
        match message:
            case {"do": "play", "square": str(square), "ply": int(ply)}:
                # A click made while the opponent thought was meant for another position.
                if ply == session.ply:
                    self._play(square)
            case {"do": "next"} if self._practice:
                self._practice.next()
                self._shows_review = False
            case _ if self._practice and self._practice.is_asking:
                pass
            case {"do": "source"} if self._practice:
                self._practice.toggle_source()
            case {"do": "row", "number": int(number)} if self._database is not None:
                rows = self._database.moves(session.viewed())
                if 0 <= number < len(rows) and rows[number].move:
                    session.play(square_name(rows[number].move))
            case {"do": "seek", "ply": int(ply)}:
                session.seek(ply)
            case {"do": "plot", "ply": int(ply)}:
                session.leave()
                session.seek(ply)
            case {"do": "mistake", "ply": int(ply)}:
                if (judged := self._review()) and 0 < ply <= len(judged.verdicts):
                    session.show_mistake(judged.verdicts[ply - 1])
            case {"do": "line", "number": int(number)}:
                if 0 <= number < len(others := session.lines.others()):
                    session.reopen(others[number])
            case {"do": "undo"}:
                session.undo()
            case {"do": "new"}:
                session.new_game()
            case {"do": "resume"}:
                session.branch()
            case {"do": "leave"} if session.in_variation:
                session.leave()
            case {"do": "adopt"} if session.in_variation:
                session.adopt()
            case {"do": "retry"}:
                session.clear()
            case {"do": "hint"}:
                session.toggle_hint(self._review())
            case {"do": "review"}:
                self._shows_review = not self._shows_review

    def _update_still(self) -> None:
        if self._still is not None and self._still != (now := still(self._session, self._name)):
            self._still = now
            _output(now, display_id=self._name, update=True)
        self._stamp = stamp_of(self._session)

    def _ipython_display_(self) -> None:
        """Show the widget, and below it the picture that takes its place when it cannot run."""
        bundle = super()._repr_mimebundle_()
        if bundle is not None:
            # Where widgets are not drawn, the empty HTML is, and the picture follows.
            _output({**bundle[0], "text/html": "<div></div>"}, metadata=bundle[1])
        self._still = still(self._session, self._name)
        _output(self._still, display_id=self._name)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """For other hosts than IPython: the widget, or else the plain picture."""
        bundle = super()._repr_mimebundle_(**options)
        if bundle is not None:
            bundle[0]["image/svg+xml"] = str(picture(self._session))
        return bundle

    def __repr__(self) -> str:
        return f"GameWidget({self.game!r})"


def _is_in_marimos_editor() -> bool:
    """An app that marimo serves has several users in one process, who must not share a game."""
    return "marimo" in sys.modules and sys.modules["marimo"].app_meta().mode == "edit"


def _output(bundle: dict[str, Any], **options: Any) -> None:
    """Add an output to the running cell, or with `update` replace one."""
    display(bundle, raw=True, **options)  # type: ignore[no-untyped-call]
