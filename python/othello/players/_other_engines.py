"""Other engines as players, through GTP or the protocol of the NBoard GUI."""

import math
import os
import re
import shlex
import weakref
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from othello import OthelloError, Position, othello, parse_square, square_name
from othello._base.basics import has_tuned_search
from othello._base.types import Clock, Square
from othello._sandbox.child import Launch
from othello._sandbox.commands import CommandLike, words_of
from othello._sandbox.dialogue import Dialogue, EndedError
from othello._sandbox.limits import OverLimitError
from othello._support.arguments import time_limit, whole_number
from othello._support.excerpt import Excerpt
from othello._support.files import PathLike
from othello._support.text import quoted
from othello.players._simple import Asked, board_of, moves_of

if TYPE_CHECKING:
    from typing_extensions import Self

# An engine that has not answered its greeting by then speaks another protocol.
_GREETING_SECONDS = 20.0
_SETUP = "grhino-setup_board"
# How far a position that comes without its game may be from the last one that the engine saw.
_MOST_MISSED_PLIES = 4
# The protocol's clock cannot say that there is no limit.
_UNLIMITED_SECONDS = 24 * 60 * 60


class EngineError(OthelloError):
    """Another engine ended, fell silent, refused a command, or gave an illegal move."""


def check_can_play(player: object, position: Position) -> None:
    if isinstance(player, _OtherEngine) and not has_tuned_search(position):
        raise OthelloError("other engines play only for the most discs, on boards up to 8x8")


class _OtherEngine:
    """An engine that starts when it is first asked for a move, and runs until `close`."""

    wants = ("game", "clock")

    def __init__(self, command: CommandLike, cwd: PathLike | None, timeout: float | None) -> None:
        self.command = words_of(command)
        self.cwd = None if cwd is None else os.path.abspath(cwd)
        self.timeout = time_limit(timeout, "timeout")
        self._dialogue: Dialogue | None = None

    def __call__(
        self, position: Asked, game: othello | None = None, clock: Clock | None = None
    ) -> Square:
        position = board_of(position)
        moves = moves_of(position)
        check_can_play(self, Position(position))
        if game is None and isinstance(position, othello):
            game = position
        try:
            if self._dialogue is None:
                self._start()
            answer = self._ask(Position(position), game, clock or Clock(None, None))
        except BaseException:
            # A late reply would be taken for the answer to the next question.
            self.close()
            raise
        try:
            move = parse_square(answer)
        except OthelloError:
            move = None
        if move is None or move not in moves:
            self.close()
            raise self._error(f"answered {quoted(answer)}, which is not a legal move")
        return move

    def close(self) -> None:
        """End the program. It starts again if it is asked for another move."""
        if self._dialogue is not None:
            self._end()
            self._dialogue = None

    def __enter__(self) -> "Self":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        settings = {name: value for name, value in vars(self).items() if not name.startswith("_")}
        return {**settings, "_dialogue": None}

    def _greet(self) -> None:
        """Prepares a program that has just started."""
        raise NotImplementedError

    def _ask(self, position: Position, game: othello | None, clock: Clock) -> str:
        """The program's move, as it spells it."""
        raise NotImplementedError

    def _start(self) -> None:
        self._errors = Excerpt()
        self._dialogue = Dialogue(Launch(self.command, self.cwd), self._errors)
        self._end = weakref.finalize(self, self._dialogue.close)
        self._greet()

    def _replies(self, *commands: str, seconds: float | None = None) -> Iterator[str]:
        """Sends `commands`, and yields the program's lines until `seconds` or the timeout."""
        dialogue, asked = self._dialogue, quoted(commands[-1])
        assert dialogue is not None
        for command in commands:
            dialogue.send(command)
        limit = min(filter(None, [seconds, self.timeout]), default=math.inf)
        try:
            for line in dialogue.lines(limit):
                yield line.decode(errors="replace").strip()
        except EndedError as end:
            said = self._errors.take().strip().splitlines()
            last_words = f", after saying {quoted(said[-1])}" if said else ""
            ended = f"ended with exit code {end.exit_code} at {asked}{last_words}"
            raise self._error(ended) from None
        except OverLimitError:
            raise self._error(f"did not answer {asked} within {limit:g} s") from None

    def _error(self, what: str) -> EngineError:
        return EngineError(f"the engine {quoted(shlex.join(self.command))} {what}")


class GtpPlayer(_OtherEngine):
    """The engine that `command` starts in the folder `cwd`, which must speak GTP.

    Engines differ, so it sends only what all take: lower-case colours, no ids and no passes.
    It raises `EngineError` if the engine fails, or is silent for `timeout` seconds. `close()` or
    a `with` block ends the program; so does the end of Python.
    """

    def __init__(
        self, command: CommandLike, *, cwd: PathLike | None = None, timeout: float | None = 600
    ) -> None:
        super().__init__(command, cwd, timeout)

    def __repr__(self) -> str:
        return f"GtpPlayer({self.command!r})"

    def _greet(self) -> None:
        self._known = set(self._tell("list_commands", _GREETING_SECONDS).split())
        # Edax drops its level once it is told the time left, and misreads a limit for each move.
        if "name" in self._known and self._tell("name").lower().startswith("edax"):
            self._known -= {"time_settings", "time_left"}
        # The game on the engine's board.
        self._seen: othello | None = None
        self._is_clocked = False

    def _ask(self, position: Position, game: othello | None, clock: Clock) -> str:
        game = self._game_to(position, game)
        self._show(game)
        colour = position.turn.lower()
        self._tell_time(colour, clock)
        answer = self._tell(f"genmove {colour}")
        if answer.lower() in map(square_name, position.legal_moves()):
            game.play(answer)
        self._seen = game
        return answer

    def _game_to(self, position: Position, game: othello | None) -> othello:
        """A new game that ends at `position`: from the usual start, if the way there is known."""
        usual_start = Position(size=position.size)
        if game is not None and (game.start, game.position) == (usual_start, position):
            return game.copy()
        for known in filter(None, [self._seen, othello(usual_start)]):
            if (found := _continued_to(position, known, _MOST_MISSED_PLIES)) is not None:
                return found
        return othello(position)

    def _show(self, game: othello) -> None:
        """Brings the engine's board up to `game`, with as few commands as will do."""
        seen = self._seen
        shown = 0 if seen is None else len(seen.history)
        if seen is None or (seen.start, seen.history) != (game.start, game.history[:shown]):
            self._set_up(game.start)
            shown = 0
        for before, move in list(zip(game.positions(), game.history, strict=False))[shown:]:
            if move is not None:
                self._tell(f"play {before.turn.lower()} {square_name(move)}")

    def _set_up(self, start: Position) -> None:
        self._tell(f"boardsize {start.size}")
        self._tell("clear_board")
        if start == Position(size=start.size):
            return
        if _SETUP not in self._known:
            raise self._error("cannot be given a position; pass it a game from the usual start")
        self._tell(f"{_SETUP} {start.obf()}")

    def _tell_time(self, colour: str, clock: Clock) -> None:
        """Send the time left. GTP counts whole seconds, for the game or for a move but not both."""
        if clock.game is not None and (clock.move is None or clock.game < 10 * clock.move):
            seconds, moves = max(1, int(clock.game)), 0
        elif clock.move is not None:
            seconds, moves = max(1, int(clock.move)), 1
        else:
            return
        if "time_settings" in self._known and not self._is_clocked:
            self._tell(f"time_settings 0 {seconds} 1" if moves else f"time_settings {seconds} 0 0")
            self._is_clocked = True
        if "time_left" in self._known:
            self._tell(f"time_left {colour} {seconds} {moves}")

    def _tell(self, command: str, seconds: float | None = None) -> str:
        """The reply to `command`. It starts with = or ?, and ends at an empty line."""
        reply: list[str] = []
        for line in self._replies(command, seconds=seconds):
            if reply and not line:
                break
            if reply or line.startswith(("=", "?")):
                reply.append(line)
        text = "\n".join(reply)[1:].strip()
        if reply[0].startswith("?"):
            raise self._error(f"refused {quoted(command)}: {quoted(text)}")
        return text


def _continued_to(position: Position, game: othello, plies: int) -> othello | None:
    """Return a copy of `game` played on to `position` in at most `plies`, or else None."""
    if game.position == position:
        return game.copy()
    if plies == 0 or game.size != position.size:
        return None
    for move, _ in game.position.children():
        if move is None or position[move] != "-":
            longer = game.copy()
            longer.play(move)
            if (found := _continued_to(position, longer, plies - 1)) is not None:
                return found
    return None


class NBoardPlayer(_OtherEngine):
    """The engine that `command` starts in the folder `cwd`, which must speak NBoard's protocol.

    It looks `depth` moves ahead. Errors, `timeout` and `close()` are as in `GtpPlayer`.
    """

    def __init__(
        self,
        command: CommandLike,
        *,
        depth: int,
        cwd: PathLike | None = None,
        timeout: float | None = 600,
    ) -> None:
        super().__init__(command, cwd, timeout)
        self.depth = whole_number(depth, "depth", 1, 60)

    def __repr__(self) -> str:
        return f"NBoardPlayer({self.command!r}, depth={self.depth})"

    def _greet(self) -> None:
        commands = ("nboard 2", f"set depth {self.depth}", "ping 1")
        for line in self._replies(*commands, seconds=_GREETING_SECONDS):
            if line == "pong 1":
                return

    def _ask(self, position: Position, game: othello | None, clock: Clock) -> str:
        seconds = _UNLIMITED_SECONDS if clock.game is None else max(1, int(clock.game))
        # Engines stop reading at a key that they do not know, so this has only the usual ones.
        ggf = (
            f"(;GM[Othello]PC[othello]PB[black]PW[white]RE[?]TI[{seconds // 60}:{seconds % 60:02}]"
            f"TY[{position.size}]BO[{position.size} {position.obf().replace('X', '*')}];)"
        )
        lines = self._replies(f"set game {ggf}", "go")
        answer = next(line for line in lines if line.startswith("==="))
        return re.split(r"[/\s]", answer.removeprefix("===").strip())[0]
