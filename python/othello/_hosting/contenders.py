"""Named players, packed so that every game gets a fresh copy of each, on any machine."""

import contextlib
import copy
import functools
import hashlib
import inspect
import io
import linecache
import marshal
import math
import os
import pickle
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import CodeType
from typing import Any, TypeVar

from othello import OthelloError, othello
from othello._guest.faults import Fault
from othello._guest.unpickling import cached, code_with_source
from othello._hosting.file_player import FilePlayer, load_into
from othello._hosting.functions import PACKAGE_HOME, RUNNER, FunctionHost, request
from othello._hosting.host import Host, PythonHost, out_of_time, seconds_allowed, slow_to_load
from othello._hosting.programs import ProgramHost, ProgramPlayer, launch_of, variables_for
from othello._hosting.surroundings import Surroundings
from othello._sandbox.child import Launch
from othello._sandbox.jobs import stop_if_cancelled
from othello._sandbox.limits import Limits
from othello.players import BookPlayer, Clock, EnginePlayer, GreedyPlayer, RandomPlayer
from othello.players._seeding import reseeded

T = TypeVar("T")

_CACHED_FUNCTION = type(functools.cache(len))


@dataclass(frozen=True)
class Contender:
    """A player packed for a game. `player` is a built-in player, a file, a program or a pickle.

    Its modules are found on `paths`. The `fingerprint` changes whenever the player changes.
    """

    player: Any
    fingerprint: str
    paths: list[str]
    recursion_limit: int

    @classmethod
    def of(cls, name: str, player: Any) -> "Contender":
        stays = is_built_in(player) or type(player) in (FilePlayer, ProgramPlayer)
        packed = player if stays else _pickled(name, player)
        paths = [os.path.abspath(path) for path in sys.path]
        return cls(packed, _fingerprint(player), paths, sys.getrecursionlimit())

    def host(self, seed: int, limits: Limits, *, has_processes: bool = True) -> Host:
        """Make a host for one game."""
        player = self.player
        if type(player) is BookPlayer:
            return _BuiltInHost(reseeded(player, seed))
        if is_built_in(player):
            is_unseeded = type(player) is RandomPlayer and player.seed is None
            return _BuiltInHost(RandomPlayer(seed) if is_unseeded else copy.deepcopy(player))
        if isinstance(player, ProgramPlayer):
            return ProgramHost(launch_of(player, seed), limits)
        if not has_processes:
            return _LocalHost(self, seed, limits)
        if isinstance(player, FilePlayer):
            # On another machine of a cluster, there may be only its source.
            folder = player.path.parent if player.path.parent.is_dir() else None
            load = request("load_work", str(player.path), player._source, player.name)
        else:
            folder, load = None, request("load_pickled", player)
        set_up = request("set_up", seed, PACKAGE_HOME, self.paths, self.recursion_limit)
        return FunctionHost(Launch(RUNNER, folder, variables_for(seed)), limits, set_up, load)


def is_built_in(player: object) -> bool:
    """Say whether the player is ours and always answers, so that it needs no process or limits."""
    if type(player) is BookPlayer:
        return is_built_in(player.then)
    is_level = type(player) is EnginePlayer and player.level is not None
    return is_level or type(player) in (RandomPlayer, GreedyPlayer)


class _BuiltInHost(PythonHost):
    def answer(self, game: othello, clock: Clock) -> Any:
        stop_if_cancelled()
        try:
            return super().answer(game, clock)
        except Fault as fault:  # A fault here is our bug, so it must not count as a forfeit.
            raise fault.error from None


class _LocalHost(PythonHost):
    """Runs a Python player in this process, for a machine that can start no other."""

    def __init__(self, contender: Contender, seed: int, limits: Limits) -> None:
        super().__init__(None, captures=True)
        self._contender, self._seed, self._limits = contender, seed, limits
        self._surroundings = Surroundings()

    def load(self) -> None:
        try:
            self.run(self._load, self._limits.time_to_load)
        except Fault as fault:
            is_slow = fault.kind == "timeout"
            raise slow_to_load(self._limits).at_place_of(fault) if is_slow else fault from None

    def _load(self) -> None:
        contender, player = self._contender, self._contender.player
        self._surroundings.start_afresh(self._seed, contender.paths, contender.recursion_limit)
        player = pickle.loads(player) if isinstance(player, bytes) else player
        is_file = isinstance(player, FilePlayer)
        self.player = load_into(self._surroundings, player) if is_file else player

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
        with self._surroundings:
            return super().run(work, math.inf if sys.platform == "emscripten" else seconds)


def _fingerprint(player: Any) -> str:
    """Hash the player's repr and source, but not what that imports. Journals store the hash."""
    digest = hashlib.sha256(re.sub(r" at 0x\w+", "", ascii(player)).encode())
    files: list[Any] = []
    if isinstance(player, FilePlayer):
        files = [player.path]
    elif isinstance(player, ProgramPlayer):
        files = player.command
    elif isinstance(player, BookPlayer):
        book = [(one.black, one.white, one.transcript()) for one in player.database._records]
        digest.update(f"{_fingerprint(player.then)} {book!a}".encode())
    for file in filter(os.path.isfile, files):
        digest.update(Path(file).read_bytes())
    if not type(player).__module__.startswith("othello."):
        # `getsource` fails in many ways for code from a prompt, or from a file that has changed.
        with contextlib.suppress(Exception):
            is_code = inspect.isroutine(player) or inspect.isclass(player)
            digest.update(ascii(inspect.getsource(player if is_code else type(player))).encode())
    return digest.hexdigest()


def _pickled(name: str, player: object) -> bytes:
    """Pickle a player by value, with the caches of `functools` emptied."""
    import cloudpickle

    class Pickler(cloudpickle.CloudPickler):  # type: ignore[misc]
        def reducer_override(self, thing: Any) -> Any:
            return _reduced(thing) or super().reducer_override(thing)

    file = io.BytesIO()
    try:
        Pickler(file).dump(player)
    except Exception as error:
        raise OthelloError(
            f"player {name!r} cannot be sent to its own process: {error}."
            " Make such objects inside the player instead"
        ) from error
    return file.getvalue()


def _reduced(thing: Any) -> tuple[Any, ...] | None:
    """Say how to pickle what cloudpickle does not pickle well."""
    # By default this is pickled by name, and the other process lacks a notebook's names.
    if type(thing) is _CACHED_FUNCTION and not _is_importable(thing):
        return cached, (thing.__wrapped__, thing.cache_parameters())
    # Before Python 3.12 this holds a lock.
    if type(thing) is functools.cached_property:
        return functools.cached_property, (thing.func,), {"attrname": thing.attrname}
    # cloudpickle would drop the file's name, and with it the source lines of a traceback.
    if type(thing) is CodeType:
        file = thing.co_filename
        cell = None if os.path.isfile(file) else linecache.cache.get(file)
        # An entry of one item is a loader that has not read its source yet.
        return code_with_source, (marshal.dumps(thing), cell if cell and len(cell) > 1 else None)
    return None


def _is_importable(function: Any) -> bool:
    module = None if function.__module__ == "__main__" else sys.modules.get(function.__module__)
    return getattr(module, getattr(function, "__qualname__", ""), None) is function
