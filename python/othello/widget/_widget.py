"""The widget: it passes clicks to a session, and the session's view to the page."""

from pathlib import Path
from typing import Any, Protocol, cast, runtime_checkable

import anywidget
import traitlets

from othello import Position, othello, square_name
from othello._base.types import BoardLike, SquareLike
from othello.players import EnginePlayer, Player, named
from othello.widget._session import Session
from othello.widget._view import view

_HERE = Path(__file__).parent


@runtime_checkable
class _Recorded(Protocol):
    def game(self) -> othello: ...


class GameWidget(anywidget.AnyWidget):
    """A board to play on, and to step through.

    `game` is an `othello` game, which the widget then moves in place; a record or a tournament's
    game, which opens for review; or a position to start from. `opponent` is any player, a level
    from 1 to 10, or `None` for two people. `side` is the person's colour, by default the side to
    move. `review` shows the plot of who was ahead; a record or a finished game has it by default.
    """

    _esm = (_HERE / "board.js").read_text(encoding="utf-8")
    _css = (_HERE / "board.css").read_text(encoding="utf-8")
    _view = traitlets.Dict().tag(sync=True)

    transcript = traitlets.Unicode(read_only=True, help="The live game's moves; observe it.")

    def __init__(
        self,
        game: BoardLike | _Recorded | None = None,
        opponent: Player | type | int | str | None = None,
        *,
        side: str | None = None,
        review: bool | None = None,
    ) -> None:
        is_record, self._caption = isinstance(game, _Recorded), _caption(game)
        if isinstance(game, _Recorded):
            game = game.game()
        live = game if isinstance(game, othello) else othello(game)
        person = live.turn if side is None else Position(turn=side).turn
        self._session = Session(live, _player(opponent), person)
        self._shows_review = (is_record or live.is_over) if review is None else review
        super().__init__()
        self.on_msg(self._receive)
        self.refresh()

    @property
    def game(self) -> othello:
        """The live game. After changing it from Python, call `refresh`."""
        return self._session.game

    @property
    def position(self) -> Position:
        """The position on show, which is an earlier one while you step through the game."""
        return self._session.viewed().position

    def play(self, move: SquareLike | int, col: int | None = None) -> None:
        """Play a square in the live game, and let the opponent reply. An illegal one raises."""
        self.game.copy().play(move, col)
        self._session.seek(None)
        self._session.play(square_name(move, col))
        self.refresh()

    def refresh(self) -> None:
        """Draw the game again, and let the opponent move if it is its turn."""
        if self._session.opponent is not None and self._session.is_live:
            self._session.pass_if_forced()
        self._show()
        while self._session.awaits_opponent:
            self._session.reply()
            self._show()

    def _show(self) -> None:
        self._view = view(self._session, self._caption, self._shows_review)
        self.set_trait("transcript", self.game.transcript())

    def _receive(self, _widget: object, message: object, _buffers: object) -> None:
        session = self._session
        match message:
            case {"do": "play", "square": str(square), "ply": int(ply)}:
                # A click made while the opponent thought was meant for another position.
                if ply == session.ply:
                    session.play(square)
            case {"do": "seek", "ply": int(ply)}:
                session.seek(ply)
            case {"do": "undo"}:
                session.undo()
            case {"do": "new"}:
                session.cut(0)
                self._caption = ""
            case {"do": "resume"}:
                session.cut(session.ply)
            case {"do": "retry"}:
                session.clear()
            case {"do": "hint"}:
                session.toggle_hint()
            case {"do": "review"}:
                self._shows_review = not self._shows_review
        self.refresh()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """Where widgets cannot run, as in an exported notebook, the plain picture shows."""
        bundle = super()._repr_mimebundle_(**options)
        if bundle is not None:
            bundle[0]["image/svg+xml"] = str(self._session.viewed().svg())
        return bundle

    def __repr__(self) -> str:
        return f"GameWidget({self.game!r})"


def _player(opponent: Player | type | int | str | None) -> Player | None:
    if isinstance(opponent, int):
        return EnginePlayer(opponent)
    if isinstance(opponent, str):
        return named(opponent)
    if opponent is not None and not callable(opponent):
        raise TypeError(f"opponent is a player or a level, not {type(opponent).__name__}")
    return cast(Player | None, opponent() if isinstance(opponent, type) else opponent)


def _caption(record: object) -> str:
    black, white, event, date = (
        getattr(record, field, None) for field in ("black", "white", "event", "date")
    )
    players = f"{black or '?'} (Black) v {white or '?'} (White)" if black or white else ""
    return ", ".join(str(part) for part in (players, event, date) if part)
