"""A Python player in a process of its own, seen from the tournament."""

import json
import os
import pickle
import sys
import threading
from dataclasses import dataclass
from typing import Any

from othello import othello
from othello._base.asking import Clock
from othello._support.processes.dialogue import Dialogue
from othello.arena._seat import (
    MachineError,
    PlayerFailedError,
    ProcessSeat,
    Rules,
    out_of_time,
    seconds_allowed,
)

# `-c` puts the current folder first on the path, where a student's `random.py` could shadow ours.
_PROGRAM = (
    "import sys; sys.path[:1] = []; sys.path.append(sys.argv.pop());"
    "from othello.arena._worker import main; main()"
)
# A fixed hash seed keeps the order of sets, and so the games, repeatable.
_SETTINGS = {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8:replace", "PYTHONUNBUFFERED": "1"}
_SECONDS_TO_START = 60
_SECONDS_TO_STOP_THINKING = 0.2
_FAULTS = ("exception", "exit", "illegal_move", "bad_type")


@dataclass(frozen=True)
class PickledPlayer:
    """`paths` has its modules. Unless it `may_search`, our engine is hidden from it."""

    pickled: bytes
    paths: list[str]
    may_search: bool = True


class PythonSeat(ProcessSeat):
    """Its process starts when it is first needed, and again after each time that it was killed."""

    def __init__(self, player: PickledPlayer, rules: Rules, stop: threading.Event) -> None:
        super().__init__(rules, stop)
        self._player = player
        self._seed = 0

    def begin_game(self, seed: int) -> None:
        self._seed = seed
        if self.dialogue is None or self.dialogue.child.process.poll() is not None:
            self._start()
        assert self.dialogue
        self.dialogue.send(pickle.dumps(seed))
        if self._reply(self.rules.seconds_to_load) is None:
            raise PlayerFailedError(
                "timeout", f"took over {self.rules.seconds_to_load:g} s to load"
            )
        if self.rules.memory_limit is not None:
            self.check_memory(self.dialogue.child.tree.usage()[0])

    def move(self, game: othello, clock: Clock) -> str:
        if self.dialogue is None:
            self.begin_game(self._seed)
        assert self.dialogue
        self.dialogue.send(pickle.dumps((game, clock)))
        best = None
        for line in self.lines(seconds_allowed(clock)):
            reply = _checked(line)
            if "move" in reply:
                return str(reply["move"])
            best = reply.get("best", best)
        if best is None:
            raise out_of_time(clock, self.rules)
        self._stop_thinking()
        return str(best)

    def _stop_thinking(self) -> None:
        """One that does not stop, being in compiled code, is loaded again for its next move."""
        assert self.dialogue
        seconds = self.seconds
        self.dialogue.send(pickle.dumps(None))
        if self._reply(_SECONDS_TO_STOP_THINKING) is None:
            self.close()
        self.seconds = seconds

    def _start(self) -> None:
        self.close()
        package_home = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
        self.dialogue = Dialogue(
            [sys.executable, "-c", _PROGRAM, package_home], environment=_SETTINGS
        )
        self.dialogue.send(pickle.dumps(vars(self._player)))
        try:
            is_ready = self._reply(_SECONDS_TO_START) is not None
        except PlayerFailedError as failure:
            if failure.kind == "memory":
                raise
            is_ready = False
        if not is_ready:  # None of the player's code has run yet.
            self.close()
            raise MachineError(f"Python did not start: {self.end_game().strip()[-300:]}")

    def _reply(self, seconds: float | None) -> dict[str, Any] | None:
        replies = map(_checked, self.lines(seconds))
        return next((reply for reply in replies if "best" not in reply), None)


def _checked(line: bytes) -> dict[str, Any]:
    try:
        reply = json.loads(line)
    except ValueError:
        reply = None
    if not isinstance(reply, dict):
        raise PlayerFailedError("exit", "it wrote to the tournament's own pipe")
    if reply.get("kind") in _FAULTS:
        raise PlayerFailedError(reply["kind"], str(reply.get("reason")), reply.get("traceback"))
    return reply
