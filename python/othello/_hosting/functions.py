"""Python functions and classes in a process of their own. `_guest.runner` is the other end."""

import ast
import os
from collections.abc import Iterator, Sequence
from typing import Any, get_args

from othello import othello
from othello._guest import PACKAGE
from othello._guest.faults import Fault, FaultKind
from othello._guest.values import from_literal
from othello._hosting.calling import Call
from othello._hosting.host import judged, out_of_time, seconds_allowed, slow_to_load
from othello._hosting.programs import ProcessHost
from othello._sandbox.child import Launch
from othello._sandbox.commands import this_python
from othello._sandbox.dialogue import Dialogue
from othello._sandbox.jobs import MachineError
from othello._sandbox.limits import MIB, Limits, OverLimitError
from othello.players import Clock

# `-c` puts the current folder first on the path, where a student's modules could stand in for ours.
_PROGRAM = (
    "import sys; sys.path = [sys.argv.pop(), *filter(None, sys.path)];"
    "from _guest.runner import main; del sys.path[0]; main()"
)
RUNNER = [this_python(), "-c", _PROGRAM, PACKAGE]
PACKAGE_HOME = os.path.dirname(PACKAGE)

_LONGEST_REPLY = 2 * MIB
_SECONDS_TO_START = 60
_SECONDS_TO_STOP = 0.3


def request(method: str, *arguments: object, **options: object) -> str:
    """Return the line that asks the runner to call one of its methods."""
    return f"runner.{method}(*{arguments!a}, **{options!a})"


class FunctionHost(ProcessHost):
    """Hosts a Python player. `launch` starts the `RUNNER`; `set_up` and `load` are its requests."""

    def __init__(
        self, launch: Launch, limits: Limits, set_up: str, load: str, *, is_adapter: bool = False
    ) -> None:
        super().__init__(limits)
        self.has_met_a_limit = False
        self._is_adapter = is_adapter
        self._launch, self._set_up, self._load = launch, set_up, load

    def load(self) -> Dialogue:
        dialogue = self.start(self._launch)
        try:
            self._value_of(dialogue, self._set_up, _SECONDS_TO_START)
        except Fault as fault:
            if fault.kind == "memory":
                raise
            cause = self.finish().strip()[-300:] or fault.reason  # No code of the player's has run.
            raise MachineError(f"Python did not start: {cause}") from None
        try:
            self._value_of(dialogue, self._load, self.limits.time_to_load)
        except Fault as fault:
            is_slow = fault.kind == "timeout"
            raise slow_to_load(self.limits).at_place_of(fault) if is_slow else fault from None
        try:
            dialogue.check_size()
        except OverLimitError as error:
            raise Fault("memory", error.reason) from None
        return dialogue

    def answer(self, game: othello, clock: Clock) -> Any:
        dialogue, best = self.dialogue or self.load(), None
        dialogue.send(request("move", game.transcript(), tuple(clock)))
        for kind, value in self._replies(dialogue, seconds_allowed(clock)):
            if kind == "done":
                return value
            best = judged(value, game.position)
        stopped = self._stop(dialogue)
        if best is None:
            raise out_of_time(clock, self.limits).at_place_of(stopped)
        return best

    def called(self, arguments: Sequence[object], seconds: float) -> Call:
        """Call the function for an exercise."""
        try:
            dialogue = self.dialogue or self.load()
            self.take_printed()  # What it printed while it loaded is no part of this call.
            shown = ("..." if callable(one) else ascii(one) for one in arguments)
            value, callbacks = self._value_of(dialogue, f"runner.call({', '.join(shown)})", seconds)
            return Call(value, self.take_printed(), callbacks=callbacks)
        except Fault as fault:
            self.has_met_a_limit |= fault.kind in ("timeout", "memory")
            fits = fault.raised != "TypeError" or self._takes(len(arguments))
            if not fault.raised:
                self.close()
            return Call(None, self.take_printed(), fault, fits=fits)

    def _takes(self, count: int) -> bool:
        try:
            dialogue = self.dialogue or self.load()
            return bool(self._value_of(dialogue, request("takes", count), _SECONDS_TO_START))
        except Fault:
            return True

    def _value_of(self, dialogue: Dialogue, line: str, seconds: float) -> Any:
        dialogue.send(line)
        for kind, value in self._replies(dialogue, seconds):
            if kind == "done":
                return value
        raise self._stop(dialogue)

    def _replies(self, dialogue: Dialogue, seconds: float) -> Iterator[tuple[str, Any]]:
        """Give each reply until `seconds` are up, and raise one that is a fault."""
        text = b""
        for piece in self.lines(dialogue, seconds):
            text += piece
            if len(text) > _LONGEST_REPLY:
                raise Fault("bad_type", f"returned over {_LONGEST_REPLY // MIB} MiB")
            if text.endswith(b"\n"):
                yield _reply_in(text)
                text = b""

    def _stop(self, dialogue: Dialogue) -> Fault:
        """Interrupt the player, to learn where it was. If it does not stop, end its process."""
        seconds, stopped = self.seconds, Fault("timeout", "ran out of time")
        dialogue.send("stop")
        try:
            has_stopped = any(
                kind == "done" for kind, _ in self._replies(dialogue, _SECONDS_TO_STOP)
            )
        except Fault as fault:
            has_stopped = fault.kind == "timeout"
            stopped = fault if has_stopped else stopped
        # The student's code behind an adapter may still be running, in a thread or a program.
        if not has_stopped or self._is_adapter:
            self.close()
        self.seconds = seconds
        return stopped


def _reply_in(text: bytes) -> tuple[str, Any]:
    try:
        kind, value = ast.literal_eval(text.decode())
        if kind != "fault":
            return kind, from_literal(value)
        fault_kind, reason, traceback, *others = (str(part or "") for part in value)
        if fault_kind in get_args(FaultKind):
            raise Fault(fault_kind, reason, traceback or None, None, *others)  # type: ignore[arg-type]
    except (KeyError, MemoryError, RecursionError, SyntaxError, TypeError, ValueError):
        pass
    raise Fault("exit", "it wrote to the pipe that carries its answers")
