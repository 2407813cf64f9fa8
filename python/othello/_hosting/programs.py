"""Players that are programs in any language, and the agent protocol that they speak."""

import contextlib
import math
import os
import re
import shutil
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import cast

from othello import OthelloError, Position, othello
from othello._base.basics import cells_of
from othello._base.types import Square
from othello._guest.faults import Fault
from othello._hosting.host import Host, out_of_time, seconds_allowed
from othello._sandbox.child import Launch
from othello._sandbox.commands import CommandLike, filled, may_be_a_path, words_of
from othello._sandbox.dialogue import Dialogue, EndedError
from othello._sandbox.limits import Limits, OverLimitError
from othello._support.files import PathLike
from othello.players import Clock
from othello.players._simple import Asked, board_of

_ANSWER = re.compile(
    rb"\s*(?P<best>best\s+)?(?:(?P<name>[a-z]\d\d?)"
    rb"|(?P<bracket>[(\[] *)?(?P<row>\d\d?)[ ,]+(?P<col>\d\d?)(?(bracket) *[)\]]))\s*",
    re.IGNORECASE,
)
_PLACEHOLDER = re.compile(r"\{(board|side|seconds)\}")
_INTERPRETER = re.compile(r"(python|pypy|java|node|bash|sh|ruby|perl)[\d.]*(\.exe)?", re.IGNORECASE)
# A program that is never idle, since it thinks all the time, is asked after this long.
MOST_SECONDS_TO_START = 5.0
_SECONDS_FOR_A_LATE_ANSWER = 0.05
_SECONDS_TO_LOOK = 0.2
_SECONDS_IF_UNLIMITED = 3600


class ProgramPlayer:
    """A program that speaks the agent protocol. No shell reads its `command`.

    It runs in `cwd`, or else beside the first file that the command names. A command that has
    `{board}`, `{side}` or `{seconds}` is run once for each move, and so is any program that you
    call outside a tournament. It `wants` the clock, and passes it on to the program.
    """

    __module__ = "othello.arena"
    wants = ("clock",)

    def __init__(
        self,
        command: CommandLike,
        *,
        cwd: PathLike | None = None,
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self.command = words_of(command)
        self.environment = dict(environment or {})
        if cwd is None:
            self.command = [_absolute(word, place) for place, word in enumerate(self.command)]
            cwd = _folder_of(self.command)
        self.cwd = os.path.abspath(cwd)
        first = self.command[0]
        if not shutil.which(os.path.join(self.cwd, first) if os.path.dirname(first) else first):
            advice = "; put its interpreter first" if os.path.isfile(first) else ""
            raise OthelloError(f"{first} is no program that can be run{advice}")

    def __call__(self, position: Asked, *, clock: Clock | None = None) -> Square:
        clock = clock or Clock(None, None)
        host = ProgramHost(launch_of(self, seed=0), Limits(time_per_game=clock.game or 0))
        with contextlib.closing(host):
            turn = host.ask(othello(board_of(position)), clock)
        if turn.fault:
            printed = turn.printed + host.finish()
            raise OthelloError(f"{self!r} failed: {turn.fault.reason}\n{printed}".strip())
        return cast(Square, turn.move)

    def __repr__(self) -> str:
        return f"ProgramPlayer({self.command!r})"


def launch_of(player: ProgramPlayer, seed: int) -> Launch:
    return Launch(player.command, player.cwd, variables_for(seed) | player.environment)


def variables_for(seed: int) -> dict[str, str]:
    """Return a player's environment variables. A fixed hash seed makes the order of sets repeat."""
    return {"OTHELLO_SEED": str(seed), "PYTHONHASHSEED": "0", "PYTHONUNBUFFERED": "1"}


def _absolute(word: str, place: int) -> str:
    is_path = may_be_a_path(word, place) and os.path.exists(word)
    return os.path.abspath(word) if is_path else word


def _folder_of(command: list[str]) -> str:
    for word in filter(os.path.isabs, command):
        if os.path.exists(word) and not _INTERPRETER.fullmatch(os.path.basename(word)):
            return word if os.path.isdir(word) else os.path.dirname(word)
    return os.curdir


class ProcessHost(Host):
    """Hosts a player in another process, which starts when it is needed."""

    def __init__(self, limits: Limits) -> None:
        super().__init__()
        self.limits = limits
        self.dialogue: Dialogue | None = None

    def start(self, launch: Launch) -> Dialogue:
        self.close()
        self.dialogue = Dialogue(launch, self.printed, self.limits.memory)
        return self.dialogue

    def lines(self, dialogue: Dialogue, seconds: float) -> Iterator[bytes]:
        """Yield lines until `seconds` are up. Raise a Fault if the program ends or is too big."""
        try:
            for line in dialogue.lines(seconds):
                self.seconds = dialogue.seconds
                yield line
        except EndedError as end:
            raise Fault("exit", f"its process ended, with code {end.exit_code}") from None
        except OverLimitError as error:
            if error.limit == "memory":
                raise Fault("memory", error.reason) from None
            self.seconds = seconds

    def take_printed(self) -> str:
        if self.dialogue:
            self.dialogue.wait_for_errors()
        return self.printed.take()

    def finish(self) -> str:
        self.close()
        return super().finish()

    def close(self) -> None:
        if self.dialogue:
            self.dialogue.close()
            self.dialogue = None


class ProgramHost(ProcessHost):
    def __init__(self, launch: Launch, limits: Limits) -> None:
        super().__init__(limits)
        self._launch = launch
        self._is_run_for_each_move = any(map(_PLACEHOLDER.search, launch.command))

    def finish(self) -> str:
        if self.dialogue:
            self.dialogue.end_input(_SECONDS_FOR_A_LATE_ANSWER)
        return super().finish()

    def close(self) -> None:
        self._keep_unasked_lines()
        super().close()

    def answer(self, game: othello, clock: Clock) -> str | Square:
        try:
            return self._answer(game, clock)
        except OverLimitError as error:  # It grew too large while we waited for it to be idle.
            raise Fault("memory", error.reason) from None

    def _answer(self, game: othello, clock: Clock) -> str | Square:
        dialogue, allowed = self._ask(game.position, clock), seconds_allowed(clock)
        best, note, may_be_final = None, b"", False
        try:
            for line in self.lines(dialogue, allowed):
                found = _ANSWER.fullmatch(line)
                if found is None:
                    self.printed.write(line)
                    note = line.strip() or note
                else:
                    best = found["name"].decode() if found["name"] else _numbers_in(found)
                    if _is_final(line) and not found["bracket"]:
                        return best
                    may_be_final = _is_final(line)
                # Programs print a square in brackets as a note too, so only the last one counts.
                if best and may_be_final and dialogue.falls_silent(allowed - self.seconds):
                    return best
        except Fault as fault:
            if (self._is_run_for_each_move or may_be_final) and best and fault.kind == "exit":
                return best
            raise
        if best is None:
            raise self._without_an_answer(dialogue, clock, note)
        self._drop_late_answer(dialogue)
        return best

    def _drop_late_answer(self, dialogue: Dialogue) -> None:
        """Discard a late answer, lest it pass for the next move. If none comes, end the program."""
        try:
            next(filter(_is_final, dialogue.lines(_SECONDS_FOR_A_LATE_ANSWER)))
        except (EndedError, OverLimitError):
            self.close()

    def _without_an_answer(self, dialogue: Dialogue, clock: Clock, note: bytes) -> Fault:
        """Make the timeout's Fault, with a traceback if it is Python. `note` is its last line."""
        advice = ", or did not flush its answer"
        if note and dialogue.wait_until_idle(_SECONDS_TO_LOOK):
            advice = ", or its answer was no line with only a square, such as f5 or 5 6"
        fault = out_of_time(clock, self.limits, advice)
        dialogue.wait_for_errors()
        earlier = self.printed.take()
        if dialogue.interrupt_python():
            fault.traceback = self.printed.take().removesuffix("KeyboardInterrupt\n") or None
        self.printed.write(earlier.encode())
        return fault

    def _ask(self, position: Position, clock: Clock) -> Dialogue:
        board, allowed = cells_of(position), seconds_allowed(clock)
        if self._is_run_for_each_move:
            seconds = f"{_SECONDS_IF_UNLIMITED if allowed == math.inf else allowed:g}"
            values = {"board": board, "side": position.turn, "seconds": seconds}
            command = [filled(word, values) for word in self._launch.command]
            dialogue = self.start(replace(self._launch, command=command))
            dialogue.end_input()
            return dialogue
        dialogue = self.dialogue or self._start_and_wait()
        self._keep_unasked_lines()
        move, game = (-1 if left is None else int(left * 1000) for left in clock)
        dialogue.send(f"{board} {position.turn} {move} {game}")
        return dialogue

    def _start_and_wait(self) -> Dialogue:
        dialogue = self.start(self._launch)
        # Starting is measured in processor time too, so a busy machine does not shorten it.
        seconds = min(self.limits.time_to_load, MOST_SECONDS_TO_START)
        dialogue.wait_until_idle(seconds)
        dialogue.check_size()
        return dialogue

    def _keep_unasked_lines(self) -> None:
        if self.dialogue:
            for line in self.dialogue.unread_lines():
                self.printed.write(line)


def _numbers_in(answer: re.Match[bytes]) -> Square:
    return int(answer["row"]), int(answer["col"])


def _is_final(line: bytes) -> bool:
    found = _ANSWER.fullmatch(line)
    return bool(found and not found["best"])
