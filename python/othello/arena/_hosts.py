"""A host for each kind of entrant, which starts every game afresh and holds it to the limits."""

import base64
import json
import math
import os
import pickle
import sys
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn, TypeAlias, TypeVar

from othello import othello
from othello._course.build import Built
from othello._course.imports import ImportRule, Imports
from othello._hosting import values
from othello._hosting.blame import blamed
from othello._hosting.calling import Call, Fault
from othello._hosting.file_player import FilePlayer, load_into, load_submitted
from othello._hosting.host import Host, PythonHost, out_of_time, seconds_allowed
from othello._hosting.programs import ProcessHost, ProgramHost, ProgramPlayer
from othello._hosting.surroundings import Surroundings
from othello._support.processes.child import this_python
from othello._support.processes.dialogue import Dialogue, EndedError
from othello._support.processes.limits import MIB, Limits, OverLimitError
from othello.players import Clock

T = TypeVar("T")

# `-c` puts the current folder first on the path, where a student's `random.py` could shadow ours.
_PROGRAM = (
    "import sys; sys.path[:1] = []; sys.path.append(sys.argv.pop());"
    "from othello.arena._worker import main; main()"
)
# A fixed hash seed keeps the order of sets, and so the games, repeatable.
WORKER_SETTINGS = {
    "PYTHONHASHSEED": "0",
    "PYTHONIOENCODING": "utf-8:replace",
    "PYTHONUNBUFFERED": "1",
}
_SECONDS_TO_START = 60
_LONGEST_VALUE = 8 * MIB
_SECONDS_TO_STOP_THINKING = 0.2
_SECONDS_TO_SAY_WHERE = 1.0
_FAULTS = (
    "timeout",
    "exception",
    "exit",
    "illegal_move",
    "bad_type",
    "unusable_work",
    "broken_adapter",
)
FAULT_TEXTS = ("reason", "traceback", "place", "raised", "square")


class MachineError(Exception):
    """This machine cannot run the player, which is no fault of the player."""


@dataclass(frozen=True)
class Submitted:
    """A student's Python works in `folder`, and the code in `work` keeps to `imports`.

    If it is isolated, the `wrapper` goes before its process. Only an adapter has `built` work, and
    it `shares_othello` if the course has a module of that name. The `provided` files are the
    teacher's.
    """

    work: Path
    folder: Path
    imports: Imports
    wrapper: list[str]
    built: Built | None = None
    shares_othello: bool = False
    provided: frozenset[str] = frozenset()


@dataclass(frozen=True)
class PickledPlayer:
    """A Python player, whose modules are on `paths`."""

    pickled: bytes
    paths: list[str]
    recursion_limit: int
    submitted: Submitted | None = None

    @property
    def is_adapter(self) -> bool:
        return bool(self.submitted and self.submitted.built)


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
        self._adapter: str | None = None

    def begin_game(self, seed: int) -> None:
        try:
            self.run(lambda: self._load(seed), self._limits.time_to_load)
        except Fault as fault:
            if fault.kind != "timeout":
                raise
            raise _slow_to_load(self._limits).at_place_of(fault) from None

    def _load(self, seed: int) -> None:
        packed = self._packed
        self.player = None  # Another engine, say, ends with its player.
        self.surroundings.clear()
        self.surroundings.start_afresh(seed, packed.paths, packed.recursion_limit)
        player = pickle.loads(packed.pickled)
        if packed.submitted:
            player = self._loaded_work(player, packed.submitted, seed)
        elif isinstance(player, FilePlayer):
            player = load_into(self.surroundings, player)
        self.player = player

    def _loaded_work(self, file: FilePlayer, submitted: Submitted, seed: int) -> Any:
        built = submitted.built
        if built:  # An adapter always has a process of its own, whose children inherit these.
            self._adapter = str(file.path)
            os.environ.update(built.environment, OTHELLO_SEED=str(seed))
        sharer = self._adapter if submitted.shares_othello else None
        self.surroundings.keep_to(ImportRule(submitted.imports, str(submitted.work), sharer))
        command = built.command if built else None
        return load_submitted(self.surroundings, file, submitted.folder, command)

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
                raise out_of_time(clock, self._limits).at_place_of(fault) from None
        if self.best is None:
            raise out_of_time(clock, self._limits)
        return self.best

    def run(self, work: Callable[[], T], seconds: float = math.inf) -> T:
        # In a browser, watching the time would slow every player down several times over.
        with self.surroundings:
            try:
                return super().run(work, math.inf if sys.platform == "emscripten" else seconds)
            except Fault as fault:
                if submitted := self._packed.submitted:
                    raise blamed(fault, self._adapter, submitted.provided) from None
                raise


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
            raise self._stopped(dialogue, out_of_time(clock, self.limits))
        _send(dialogue, None)
        self.drop_late_answer(dialogue, _is_final, _SECONDS_TO_STOP_THINKING)
        if self._player.is_adapter:  # The work may be thinking on, in a thread or a program.
            self.close()
        return best

    def end_game(self) -> str:
        if self._player.is_adapter:  # The programs that it started must not reach the next game.
            self.close()
        return super().end_game()

    def _stopped(self, dialogue: Dialogue, timeout: Fault) -> Fault:
        """`timeout`, with where the code was, if it can be stopped to say so."""
        _send(dialogue, None)
        try:
            _reply_in(next(filter(_is_final, dialogue.lines(_SECONDS_TO_SAY_WHERE))))
        except Fault as fault:
            if fault.kind == "timeout":
                timeout = timeout.at_place_of(fault)
        except (EndedError, OverLimitError):
            self.close()
        return timeout

    def _load(self) -> Dialogue:
        dialogue = self.dialogue if self.dialogue and self.dialogue.is_running else self._start()
        _send(dialogue, self._seed)
        if not self._is_ready(dialogue, self.limits.time_to_load):
            raise self._stopped(dialogue, _slow_to_load(self.limits))
        self.check_memory(dialogue)
        return dialogue

    def _start(self) -> Dialogue:
        package_home = os.path.abspath(Path(__file__).parents[2])
        wrapper = self._player.submitted.wrapper if self._player.submitted else []
        command = [*wrapper, this_python(), "-c", _PROGRAM, package_home]
        dialogue = self.start(command, environment=WORKER_SETTINGS)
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


class HostedFunction(_WorkerHost):
    """A student's function, in a process of its own. `begin_game` loads it."""

    def called(self, arguments: Sequence[object], seconds: float) -> Call:
        try:
            return self._called(arguments, seconds)
        except Fault as fault:
            self.close()
            return Call(None, self.printed.take(), fault)

    def _called(self, arguments: Sequence[object], seconds: float) -> Call:
        import cloudpickle

        dialogue, text = self.dialogue or self._load(), ""
        self.end_game()  # What it printed while it loaded is no part of this call.
        _send(dialogue, cloudpickle.dumps(arguments))
        for reply in map(_reply_in, self.lines(dialogue, seconds)):
            text += str(reply.get("piece", ""))
            if len(text) > _LONGEST_VALUE:
                raise Fault("bad_type", f"returned over {_LONGEST_VALUE // MIB} MiB")
            if "callbacks" in reply:
                try:
                    value, callbacks = values.loaded(text), int(reply["callbacks"])
                except (TypeError, ValueError):
                    raise _written_to_our_pipe() from None
                fault = _fault_in(reply.get("fault"))
                return Call(value, self.end_game(), fault, callbacks, bool(reply.get("fits")))
        raise self._stopped(dialogue, Fault("timeout", "ran out of time"))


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
        raise _written_to_our_pipe()
    if fault := _fault_in(reply):
        raise fault
    return reply


def _written_to_our_pipe() -> Fault:
    return Fault("exit", "it wrote to the tournament's own pipe")


def _fault_in(fields: object) -> Fault | None:
    if not isinstance(fields, dict) or fields.get("kind") not in _FAULTS:
        return None
    reason, traceback, place, raised, square = (str(fields.get(key) or "") for key in FAULT_TEXTS)
    return Fault(fields["kind"], reason, traceback or None, None, place, raised, square)
