"""A host for each kind of entrant, which starts every game afresh and holds it to the limits."""

import base64
import json
import math
import os
import pickle
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NoReturn, TypeAlias, TypeVar

from othello import othello
from othello._hosting.calling import Fault
from othello._hosting.file_player import FilePlayer, load_into
from othello._hosting.host import Host, PythonHost, out_of_time, seconds_allowed
from othello._hosting.programs import ProcessHost, ProgramHost, ProgramPlayer
from othello._hosting.surroundings import Surroundings
from othello._support.processes.dialogue import Dialogue
from othello._support.processes.limits import Limits
from othello.players import Clock

T = TypeVar("T")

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


class MachineError(Exception):
    """This machine cannot run the player, which is no fault of the player."""


@dataclass(frozen=True)
class PickledPlayer:
    """A Python player, whose modules are on `paths`."""

    pickled: bytes
    paths: list[str]
    recursion_limit: int
    is_submitted: bool = False
    may_search: bool = True


@dataclass(frozen=True)
class Unbuilt:
    """A submission that forfeits every game."""

    reason: str
    details: str | None


Packed: TypeAlias = PickledPlayer | ProgramPlayer | Unbuilt


def host_of(player: Packed, limits: Limits, cancelled: threading.Event, is_local: bool) -> Host:
    if isinstance(player, Unbuilt):
        return _UnbuiltHost(player)
    if isinstance(player, ProgramPlayer):
        return ProgramHost(player, limits, cancelled)
    return LocalHost(player, limits) if is_local else _WorkerHost(player, limits, cancelled)


class _UnbuiltHost(Host):
    def __init__(self, player: Unbuilt) -> None:
        super().__init__()
        self._player = player

    def begin_game(self, seed: int) -> NoReturn:
        raise Fault("not_run", self._player.reason, self._player.details)

    def answer(self, game: othello, clock: Clock) -> NoReturn:
        self.begin_game(0)


class LocalHost(PythonHost):
    """Runs a Python player in this process, which is the tournament's or else a worker."""

    def __init__(self, packed: PickledPlayer, limits: Limits, *, captures: bool = True) -> None:
        super().__init__(None, captures=captures)
        self.surroundings = Surroundings()
        self._packed, self._limits = packed, limits

    def begin_game(self, seed: int) -> None:
        try:
            self.run(lambda: self._load(seed), self._limits.time_to_load)
        except Fault as fault:
            raise _slow_to_load(self._limits) if fault.kind == "timeout" else fault from None

    def _load(self, seed: int) -> None:
        packed = self._packed
        self.player = None  # Another engine, say, ends with its player.
        self.surroundings.clear()
        self.surroundings.start_afresh(seed, packed.paths, packed.recursion_limit)
        if not packed.may_search:
            self.surroundings.hide_the_engine()
        player = pickle.loads(packed.pickled)
        if isinstance(player, FilePlayer):
            player = load_into(self.surroundings, player, is_confined=packed.is_submitted)
        self.player = player

    def answer(self, game: othello, clock: Clock) -> Any:
        allowed, self.best = seconds_allowed(clock), None
        try:
            answer = self.run(lambda: self.think(game, clock, allowed), allowed)
            if self.seconds <= allowed:
                return answer
        except Fault as fault:
            if fault.kind != "timeout":
                raise
        if self.best is None:
            raise out_of_time(clock, self._limits)
        return self.best

    def run(self, work: Callable[[], T], seconds: float = math.inf) -> T:
        # In a browser, watching the time would slow every player down several times over.
        with self.surroundings:
            return super().run(work, math.inf if sys.platform == "emscripten" else seconds)


class _WorkerHost(ProcessHost):
    """Speaks to a LocalHost in a process of its own, and keeps its time. `_worker` says how."""

    def __init__(self, player: PickledPlayer, limits: Limits, cancelled: threading.Event) -> None:
        super().__init__(limits, cancelled)
        self._player = player
        self._seed = 0

    def begin_game(self, seed: int) -> None:
        self._seed = seed
        self._load()

    def answer(self, game: othello, clock: Clock) -> Any:
        dialogue, best = self.dialogue or self._load(), None
        _send(dialogue, (game, clock))
        for line in self.lines(dialogue, seconds_allowed(clock)):
            reply = _reply_in(line)
            if "move" in reply:
                return reply["move"]
            best = reply.get("best", best)
        if best is None:
            raise out_of_time(clock, self.limits)
        _send(dialogue, None)
        self.drop_late_answer(dialogue, _is_final, _SECONDS_TO_STOP_THINKING)
        return best

    def _load(self) -> Dialogue:
        dialogue = self.dialogue if self.dialogue and self.dialogue.is_running else self._start()
        _send(dialogue, self._seed)
        if not self._is_ready(dialogue, self.limits.time_to_load):
            raise _slow_to_load(self.limits)
        self.check_memory(dialogue)
        return dialogue

    def _start(self) -> Dialogue:
        package_home = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
        dialogue = self.start([sys.executable, "-c", _PROGRAM, package_home], environment=_SETTINGS)
        _send(dialogue, self._player)
        try:
            if self._is_ready(dialogue, _SECONDS_TO_START):
                return dialogue
        except Fault as fault:
            if fault.kind == "memory":
                raise
        self.close()  # None of the player's code has run yet.
        raise MachineError(f"Python did not start: {self.end_game().strip()[-300:]}")

    def _is_ready(self, dialogue: Dialogue, seconds: float) -> bool:
        return {} in map(_reply_in, self.lines(dialogue, seconds))


def _slow_to_load(limits: Limits) -> Fault:
    return Fault("timeout", f"took over {limits.time_to_load:g} s to load")


def _send(dialogue: Dialogue, request: object) -> None:
    dialogue.send(base64.b64encode(pickle.dumps(request)).decode())


def _is_final(line: bytes) -> bool:
    return not line.startswith(b'{"best"')


def _reply_in(line: bytes) -> dict[str, Any]:
    try:
        reply = json.loads(line)
    except ValueError:
        reply = None
    if not isinstance(reply, dict):
        raise Fault("exit", "it wrote to the tournament's own pipe")
    if reply.get("kind") in _FAULTS:
        raise Fault(reply["kind"], str(reply.get("reason")), reply.get("traceback"))
    return reply
