"""Another engine as a player, through the protocol of the NBoard GUI."""

import re

from othello import Position, othello
from othello._base.asking import Clock
from othello._support.arguments import whole_number
from othello._support.files import PathLike
from othello._support.processes.commands import Command
from othello.players._program import GREETING_SECONDS, ProgramEngine

# The protocol's clock cannot say that there is no limit.
_UNLIMITED_SECONDS = 24 * 60 * 60


class NBoardPlayer(ProgramEngine):
    """The engine that `command` starts in the folder `cwd`, which must speak NBoard's protocol.

    It looks `depth` moves ahead. Errors, `timeout` and `close()` are as in `GtpPlayer`.
    """

    def __init__(
        self,
        command: Command,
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
        for line in self._replies(*commands, seconds=GREETING_SECONDS):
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
