"""Another engine as a player, through the Go Text Protocol.

Engines differ, so it sends only what all take: lower-case colours, no ids and no passes.
"""

from othello import Position, othello, square_name
from othello._base.asking import Clock
from othello._support.files import PathLike
from othello._support.processes.commands import Command
from othello._support.text import quoted
from othello.players._program import GREETING_SECONDS, ProgramEngine

_SETUP = "grhino-setup_board"
# How far a position that comes without its game may be from the last one that the engine saw.
_MOST_MISSED_PLIES = 4


class GtpPlayer(ProgramEngine):
    """The engine that `command` starts in the folder `cwd`, which must speak GTP.

    It raises `EngineError` if the engine fails, or is silent for `timeout` seconds. `close()` or
    a `with` block ends the program; so does the end of Python.
    """

    def __init__(
        self, command: Command, *, cwd: PathLike | None = None, timeout: float | None = 600
    ) -> None:
        super().__init__(command, cwd, timeout)

    def __repr__(self) -> str:
        return f"GtpPlayer({self.command!r})"

    def _greet(self) -> None:
        self._known = set(self._tell("list_commands", GREETING_SECONDS).split())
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
        """GTP counts whole seconds, and has a limit for the game or for a move but not both."""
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
    """A copy of `game`, played on by at most `plies` to reach `position`."""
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
