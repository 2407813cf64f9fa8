"""Players that are programs in any language, and the agent protocol that they speak."""

import os
import re
import shutil
import threading
from collections.abc import Mapping

from othello import OthelloError, Position, othello, parse_square
from othello._base.asking import Clock
from othello._base.types import Square
from othello._support.files import PathLike
from othello._support.processes.commands import Command, words_of
from othello._support.processes.dialogue import Dialogue
from othello.arena._seat import PlayerFailedError, ProcessSeat, Rules, out_of_time, seconds_allowed

_ANSWER = re.compile(rb"\s*(best\s+)?(?:([a-z]\d\d?)|(\d\d?)[ ,]+(\d\d?))\s*", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"\{(board|side|seconds)\}")
_INTERPRETER = re.compile(r"(python|pypy|java|node|bash|sh|ruby|perl)[\d.]*(\.exe)?", re.IGNORECASE)
# A program that is never idle, since it thinks all the time, is asked after this long.
_MOST_SECONDS_TO_START = 5.0
_SECONDS_FOR_A_LATE_ANSWER = 0.05
_SECONDS_IF_UNLIMITED = 3600


class ProgramPlayer:
    """A program that speaks the agent protocol. No shell reads its `command`.

    It runs in `cwd`, or else beside the first file that the command names. A command that has
    `{board}`, `{side}` or `{seconds}` is run once for each move. Called outside a tournament, any
    program is.
    """

    wants = ("clock",)

    def __init__(
        self,
        command: Command,
        *,
        cwd: PathLike | None = None,
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self.command = words_of(command)
        self.environment = dict(environment or {})
        if cwd is None:
            self.command = [
                os.path.abspath(w) if _is_path(w, at) else w for at, w in enumerate(self.command)
            ]
            cwd = _folder_of(self.command)
        self.cwd = os.path.abspath(cwd)
        first = self.command[0]
        if not shutil.which(os.path.join(self.cwd, first) if os.path.dirname(first) else first):
            advice = "; put its interpreter first" if os.path.isfile(first) else ""
            raise OthelloError(f"{first} is no program that can be run{advice}")

    def __call__(self, position: Position, *, clock: Clock | None = None) -> Square:
        clock = clock or Clock(None, None)
        seat = ProgramSeat(self, Rules(*clock), threading.Event())
        try:
            return parse_square(seat.move(othello(position), clock))
        except PlayerFailedError as failure:
            seat.close()
            raise OthelloError(
                f"{self!r} failed: {failure.reason}\n{seat.end_game()}".strip()
            ) from None
        finally:
            seat.close()

    def __repr__(self) -> str:
        return f"ProgramPlayer({self.command!r})"


def _is_path(word: str, place: int) -> bool:
    """The first word is looked for on the PATH, unless it has a folder."""
    return os.path.exists(word) and (place > 0 or bool(os.path.dirname(word)))


def _folder_of(command: list[str]) -> str:
    for word in command:
        if (
            os.path.isabs(word)
            and os.path.exists(word)
            and not _INTERPRETER.fullmatch(os.path.basename(word))
        ):
            return word if os.path.isdir(word) else os.path.dirname(word)
    return os.curdir


class ProgramSeat(ProcessSeat):
    def __init__(self, player: ProgramPlayer, rules: Rules, stop: threading.Event) -> None:
        super().__init__(rules, stop)
        self._player = player
        self._is_run_for_each_move = any(map(_PLACEHOLDER.search, player.command))
        self._seed = 0

    def begin_game(self, seed: int) -> None:
        self._seed = seed

    def end_game(self) -> str:
        if self.dialogue:
            self.dialogue.send(b"", is_last=True)
            self.dialogue.wait_for_end(_SECONDS_FOR_A_LATE_ANSWER)
        self.close()
        return super().end_game()

    def close(self) -> None:
        if self.dialogue:
            self._log_unasked(self.dialogue)
        super().close()

    def move(self, game: othello, clock: Clock) -> str:
        dialogue, best = self._ask(game.position, clock), None
        try:
            for line in self.lines(seconds_allowed(clock)):
                answer = _ANSWER.fullmatch(line)
                if answer is None:
                    dialogue.log.add(line)
                    continue
                best = _square_in(answer)
                if not answer[1]:
                    return best
        except PlayerFailedError as failure:
            if not (self._is_run_for_each_move and best and failure.kind == "exit"):
                raise
            return best
        if best is None:
            raise out_of_time(clock, self.rules, ", or did not flush its answer")
        self._drop_late_answer()
        return best

    def _ask(self, position: Position, clock: Clock) -> Dialogue:
        board, allowed = position.render().replace("\n", ""), seconds_allowed(clock)
        if self._is_run_for_each_move:
            self.close()
            seconds = f"{_SECONDS_IF_UNLIMITED if allowed is None else allowed:g}"
            values = {"board": board, "side": position.turn, "seconds": seconds}
            self.dialogue = self._start(
                [_PLACEHOLDER.sub(lambda key: values[key[1]], w) for w in self._player.command]
            )
            self.dialogue.send(b"", is_last=True)
            return self.dialogue
        if self.dialogue is None:
            self.dialogue = self._start(self._player.command)
            self.dialogue.wait_until_idle(
                min(self.rules.seconds_to_load or 1e9, _MOST_SECONDS_TO_START)
            )
            if self.rules.memory_limit is not None:
                self.check_memory(self.dialogue.child.tree.usage()[0])
        self._log_unasked(self.dialogue)
        move, game = (-1 if left is None else int(left * 1000) for left in clock)
        self.dialogue.send(f"{board} {position.turn} {move} {game}\n".encode())
        return self.dialogue

    def _start(self, command: list[str]) -> Dialogue:
        environment = {
            "PYTHONUNBUFFERED": "1",
            "OTHELLO_SEED": str(self._seed),
            **self._player.environment,
        }
        return Dialogue(command, cwd=self._player.cwd, environment=environment)

    def _log_unasked(self, dialogue: Dialogue) -> None:
        for line in dialogue.waiting():
            dialogue.log.add(line)

    def _drop_late_answer(self) -> None:
        """It must not pass for the next move's, so a program that thinks on is started again."""
        seconds = self.seconds
        try:
            answers = map(_ANSWER.fullmatch, self.lines(_SECONDS_FOR_A_LATE_ANSWER))
            has_finished = any(answer and not answer[1] for answer in answers)
        except PlayerFailedError:
            has_finished = False
        if not has_finished:
            self.close()
        self.seconds = seconds


def _square_in(answer: re.Match[bytes]) -> str:
    """Its name, even if it is off the board, so that the game can say what is wrong with it."""
    if answer[2]:
        return answer[2].decode()
    row, col = int(answer[3]), int(answer[4])
    if not 1 <= col <= 8:
        raise PlayerFailedError("illegal_move", f"({row},{col}) is off the board: count from 1")
    return f"{'abcdefgh'[col - 1]}{row}"
