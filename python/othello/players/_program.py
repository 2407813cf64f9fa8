"""What players that are other programs share: starting one, hearing it, and ending it."""

import os
import shlex
import time
import weakref
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from othello import OthelloError, Position, othello, parse_square
from othello._base.asking import Clock
from othello._base.types import Square
from othello._support.arguments import time_limit
from othello._support.files import PathLike
from othello._support.processes.commands import Command, words_of
from othello._support.text import quoted
from othello.players._simple import moves_of

if TYPE_CHECKING:
    from typing_extensions import Self

    from othello._support.processes.dialogue import Dialogue

# An engine that has not answered its greeting by then speaks another protocol.
GREETING_SECONDS = 20.0


class EngineError(OthelloError):
    """Another engine ended, fell silent, refused a command, or gave an illegal move."""


class ProgramEngine:
    """An engine that starts when it is first asked for a move, and runs until `close`."""

    wants = ("game", "clock")

    def __init__(self, command: Command, cwd: PathLike | None, timeout: float | None) -> None:
        self.command = words_of(command)
        self.cwd = None if cwd is None else os.path.abspath(cwd)
        self.timeout = time_limit(timeout, "timeout")
        self._dialogue: Dialogue | None = None

    def __call__(
        self, position: Position, game: othello | None = None, clock: Clock | None = None
    ) -> Square:
        moves = moves_of(position)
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
        # Here, so that the built-in players work where there are no processes.
        from othello._support.processes.dialogue import Dialogue

        self._dialogue = Dialogue(self.command, cwd=self.cwd)
        self._end = weakref.finalize(self, self._dialogue.close)
        self._greet()

    def _replies(self, *commands: str, seconds: float | None = None) -> Iterator[str]:
        """Sends `commands`, and yields the program's lines until `seconds` or the timeout."""
        dialogue, asked = self._dialogue, quoted(commands[-1])
        assert dialogue is not None
        dialogue.send("".join(f"{command}\n" for command in commands).encode())
        limit = min(filter(None, [seconds, self.timeout]), default=None)
        started = time.monotonic()
        while limit is None or time.monotonic() - started < limit:
            line = dialogue.receive()
            if line == b"":
                code = dialogue.close()
                said = dialogue.log.text().strip().splitlines()[-1:]
                last_words = "".join(f", after saying {quoted(words)}" for words in said)
                raise self._error(f"ended with exit code {code} at {asked}{last_words}")
            if line is not None:
                yield line.decode(errors="replace").strip()
        raise self._error(f"did not answer {asked} within {limit:g} s")

    def _error(self, what: str) -> EngineError:
        return EngineError(f"the engine {quoted(shlex.join(self.command))} {what}")
