"""The Go Text Protocol, version 2, as Othello programs speak it."""

import inspect
import math
import time
from collections.abc import Callable, Iterable
from typing import TextIO

from othello import OthelloError, Position, __version__, othello, square_name
from othello._base.basics import COLOUR_NAMES, WHOLE_GAME
from othello._base.types import Square
from othello._support.text import printable, quoted
from othello.players import Clock, EnginePlayer

_COLOURS = {"b": "B", "black": "B", "w": "W", "white": "W"}
_SECONDS_WITHOUT_CLOCK = 1.0


def serve_gtp(
    commands: Iterable[str],
    replies: TextIO,
    *,
    level: int | None = None,
    seconds: float | None = None,
    threads: int = 1,
    seed: int | None = None,
) -> None:
    """Read GTP `commands` and write the answers to `replies`, until `quit` or the end of input.

    The engine plays at `level` or for `seconds` a move, and keeps within any clock that it is sent.
    With no level, seconds or clock, it thinks for one second a move.
    """
    if level is None and seconds is None:
        unclocked = EnginePlayer(seconds=_SECONDS_WITHOUT_CLOCK, threads=threads, seed=seed)
        clocked = EnginePlayer(depth=WHOLE_GAME, threads=threads, seed=seed)
    else:
        unclocked = clocked = EnginePlayer(level, seconds=seconds, threads=threads, seed=seed)
    server = _Server(unclocked, clocked)
    for line in commands:
        words = line.partition("#")[0].lstrip("\ufeff").split()
        if not words:
            continue
        number = words.pop(0) if words[0].isascii() and words[0].isdigit() else ""
        try:
            sign, answer = "=", server.answer(words)
        except OthelloError as error:
            sign, answer = "?", printable(str(error), keep="")
        print(f"{sign}{number} {answer}".rstrip(), end="\n\n", file=replies, flush=True)
        if sign == "=" and words[0].lower() == "quit":
            return


class _Clocks:
    """Both sides' clocks: a main time, then overtime of `period` seconds per `moves` moves."""

    def __init__(self, main: float = math.inf, period: float = 0, moves: int = 0) -> None:
        # A period with no moves in it is how GTP says that there is no limit.
        self._main = math.inf if period > 0 and moves == 0 else main
        self._period = (period, moves)
        self.reset()

    def reset(self) -> None:
        self._left = dict.fromkeys("BW", (self._main, 0))

    def set_left(self, colour: str, seconds: float, moves: int) -> None:
        """Set a side's clock. `moves` is the number left in this period, or 0 in the main time."""
        self._left[colour] = (seconds, moves)

    def clock(self, colour: str) -> Clock | None:
        (seconds, moves), (period, period_moves) = self._left[colour], self._period
        if math.isinf(seconds):
            return None
        if moves > 0:
            return Clock(seconds / moves, None)
        # When the main time is nearly spent, overtime allows more time for each move.
        if period_moves > 0 and period / period_moves > seconds / 10:
            return Clock(period / period_moves, None)
        return Clock(None, seconds)

    def spend(self, colour: str, used: float) -> None:
        """Take `used` seconds off a side's clock, since some controllers never send `time_left`."""
        seconds, moves = self._left[colour]
        self._left[colour] = self._period if moves == 1 else (seconds - used, max(0, moves - 1))


class _Server:
    def __init__(self, unclocked: EnginePlayer, clocked: EnginePlayer) -> None:
        self._unclocked, self._clocked = unclocked, clocked
        # The game after each command that `undo` can take back.
        self._games = [othello()]
        self._clocks = _Clocks()
        self._commands: dict[str, Callable[..., str | None]] = {
            "protocol_version": lambda: "2",
            "name": lambda: "othello",
            "version": lambda: __version__,
            "known_command": lambda name: str(name.lower() in self._commands).lower(),
            "list_commands": lambda: "\n".join(self._commands),
            "quit": lambda: None,
            "list_games": lambda: "Othello",  # Without it, Quarry takes this for a Go engine.
            "set_game": self._set_game,
            "boardsize": self._boardsize,
            "clear_board": self._clear_board,
            "komi": lambda komi: None,
            "play": self._play,
            "genmove": self._genmove,
            "reg_genmove": lambda colour: square_name(self._choose(_colour(colour))),
            "undo": self._undo,
            "showboard": lambda: "\n" + self._game.render("pretty"),
            "final_score": self._final_score,
            "time_settings": self._time_settings,
            "time_left": self._time_left,
            "grhino-setup_board": self._setup_board,
        }

    @property
    def _game(self) -> othello:
        return self._games[-1]

    def answer(self, words: list[str]) -> str:
        command = self._commands.get(words[0].lower()) if words else None
        if command is None:
            raise OthelloError("unknown command")
        expected = inspect.signature(command).parameters
        if len(words) != 1 + len(expected):
            usage = " ".join([words[0], *map(str.upper, expected)])
            raise OthelloError(f"syntax error: write {usage}")
        return command(*words[1:]) or ""

    def _set_game(self, game: str) -> None:
        if game.lower() not in ("othello", "reversi"):
            raise OthelloError(f"unsupported game {quoted(game)}")

    def _boardsize(self, size: str) -> None:
        if size not in ("4", "6", "8"):
            raise OthelloError("unacceptable size")
        self._games = [othello(size=int(size))]

    def _clear_board(self) -> None:
        self._games = [othello(size=self._game.size)]
        self._clocks.reset()

    def _setup_board(self, squares: str, side: str) -> None:
        self._games = [othello(Position(f"{squares} {side}"))]

    def _turned_to(self, colour: str) -> othello:
        """Copy the game and give `colour` the turn, since controllers may omit a forced pass."""
        game = self._game.copy()
        if game.turn != colour and game.must_pass:
            game.pass_turn()
        if game.turn != colour and not game.is_over:
            raise OthelloError(f"illegal move: it is {COLOUR_NAMES[game.turn]}'s turn")
        return game

    def _play(self, colour: str, move: str) -> None:
        game = self._turned_to(_colour(colour))
        ply = None if move.lower() == "pass" else move
        if ply is not None or not game.is_over:
            try:
                # `play` alone would pass for a side that cannot move, and play for the other.
                game.position.after(ply)
            except OthelloError as error:
                raise OthelloError(f"illegal move: {error}") from None
            game.play(ply)
        self._games.append(game)

    def _choose(self, colour: str) -> Square | None:
        position = self._turned_to(colour).position
        clock = self._clocks.clock(colour)
        player = self._unclocked if clock is None else self._clocked
        return player.think(position, clock=clock).move if position.legal_moves() else None

    def _genmove(self, colour: str) -> str:
        started = time.monotonic()
        move = square_name(self._choose(_colour(colour)))
        self._play(colour, move)
        self._clocks.spend(_colour(colour), time.monotonic() - started)
        return move

    def _undo(self) -> None:
        if len(self._games) == 1:
            raise OthelloError("cannot undo")
        self._games.pop()

    def _final_score(self) -> str:
        end = self._game.outcome
        if end is None:
            raise OthelloError("cannot score: the game is not over")
        return "0" if end.winner is None else f"{end.winner}+{abs(end.black - end.white)}"

    def _time_settings(self, main_seconds: str, period_seconds: str, period_moves: str) -> None:
        main, period = _number(main_seconds), _number(period_seconds)
        self._clocks = _Clocks(main, period, int(_number(period_moves)))

    def _time_left(self, colour: str, seconds: str, moves: str) -> None:
        self._clocks.set_left(_colour(colour), _number(seconds), int(_number(moves)))


def _colour(word: str) -> str:
    if word.lower() not in _COLOURS:
        raise OthelloError(f"syntax error: {quoted(word)} is no colour; use black or white")
    return _COLOURS[word.lower()]


def _number(word: str) -> float:
    try:
        number = float(word)
    except ValueError:
        number = math.nan
    if not 0 <= number < math.inf:
        raise OthelloError(f"syntax error: {quoted(word)} is not a number of 0 or more")
    return number
