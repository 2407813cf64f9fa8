"""Gives a player its own copy of Python's process-wide state while its code runs.

So a player meets the same folder, modules and random numbers with or without a process of its own.
"""

import contextlib
import os
import random
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

from othello._guest.faults import is_installed
from othello._guest.seeding import Seeder

_ABSENT = object()

# There is only one process to change, so players on different threads take turns.
_lock = threading.RLock()


class Surroundings:
    """A player's state, in force inside a `with` block. Blocks may nest; change it only in one."""

    def __init__(self) -> None:
        self._parts: list[AbstractContextManager[object]] = []
        self._entered = contextlib.ExitStack()
        self._depth = 0
        self._ctrl_c = _HeldCtrlC()

    def __enter__(self) -> None:
        if self._depth == 0:
            self._ctrl_c.hold()
        _lock.acquire()
        self._depth += 1
        try:
            if self._depth == 1:
                for part in self._parts:
                    self._entered.enter_context(part)
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *_: object) -> None:
        self._depth -= 1
        is_outermost = self._depth == 0
        try:
            if is_outermost:
                self._entered.close()
        finally:
            _lock.release()
            if is_outermost:
                self._ctrl_c.let_go()

    def start_afresh(self, seed: int, paths: list[str], recursion_limit: int) -> None:
        """Seed `random` and NumPy, and let no module of the player's own outlast the game."""
        self._add(_Swap(random.getstate, random.setstate, random.Random(seed).getstate()))
        self._add(_OwnNumPyRandom(seed))
        self._add(_Swap(sys.getrecursionlimit, sys.setrecursionlimit, recursion_limit))
        self._add(_own_import_path(paths))
        self._add(_OwnModules())

    def move_to(self, folder: Path) -> None:
        """Work in `folder`, whose modules shadow any of the same names that are loaded."""
        names = {path.stem for path in folder.glob("*")} - {"othello", "__main__"}
        loaded = [name for name in list(sys.modules) if _package_of(name) in names]
        files = {name: _file_of(name) for name in loaded}
        clashing = [
            name
            for name, file in files.items()
            if file and not is_installed(file) and not Path(file).is_relative_to(folder)
        ]
        self._add(_entries(sys.modules, dict.fromkeys(clashing, _ABSENT)))
        self._add(_own_import_path([str(folder)]))
        self._add(_OwnModules())
        self._add(_Swap(os.getcwd, os.chdir, folder))

    def _add(self, part: AbstractContextManager[object]) -> None:
        self._entered.enter_context(part)
        self._parts.append(part)


class _HeldCtrlC:
    """Ctrl-C stops a player at once, but waits while this module has the process half changed."""

    def __init__(self) -> None:
        self._handler: Any = None
        self._is_waiting = False

    def hold(self) -> None:
        is_main = threading.current_thread() is threading.main_thread()
        if is_main and callable(handler := signal.getsignal(signal.SIGINT)):
            self._handler = handler
            signal.signal(signal.SIGINT, self._receive)

    def let_go(self) -> None:
        if threading.current_thread() is threading.main_thread() and self._handler:
            handler, self._handler = self._handler, None
            signal.signal(signal.SIGINT, handler)
            if self._is_waiting:
                self._is_waiting = False
                handler(signal.SIGINT, None)

    def _receive(self, number: int, frame: FrameType | None) -> None:
        callers = (caller.f_code for caller, _ in traceback.walk_stack(frame))
        if any(code in _CHANGING for code in callers):
            self._is_waiting = True
        else:
            self._handler(number, frame)


_CHANGING = {getattr(Surroundings, name).__code__ for name in ("__enter__", "__exit__", "_add")}


class _Swap:
    """Exchanges a value of the process with the player's own, on the way in and on the way out."""

    def __init__(self, read: Callable[[], Any], write: Callable[[Any], object], own: Any) -> None:
        self._read, self._write, self._waiting = read, write, own

    def __enter__(self) -> None:
        current = self._read()
        self._write(self._waiting)
        self._waiting = current

    def __exit__(self, *_: object) -> None:
        self.__enter__()


def _entries(namespace: dict[str, Any], own: dict[str, Any]) -> _Swap:
    def write(values: dict[str, Any]) -> None:
        for name, value in values.items():
            if value is _ABSENT:
                namespace.pop(name, None)
            else:
                namespace[name] = value

    return _Swap(lambda: {name: namespace.get(name, _ABSENT) for name in own}, write, own)


def _own_import_path(first: list[str]) -> _Swap:
    return _entries(vars(sys), {"path": list(dict.fromkeys([*first, *sys.path]))})


class _OwnModules:
    """Hides the user's modules that were imported in the `with` block from the code outside it."""

    def __init__(self) -> None:
        self._own: dict[str, ModuleType] = {}

    def __enter__(self) -> None:
        # The caller may since have imported its own modules of these names.
        self._displaced = {name: sys.modules.pop(name) for name in self._own if name in sys.modules}
        self._shared = set(sys.modules)
        sys.modules.update(self._own)

    def __exit__(self, *_: object) -> None:
        files = {name: _file_of(name) for name in sys.modules.keys() - self._shared}
        own, lasting = set(), set()
        for name, file in files.items():
            if file.endswith(".py") and not is_installed(file):
                own.add(_package_of(name))
            elif file:  # Compiled code cannot be loaded twice, so a package that has any stays.
                lasting.add(_package_of(name))
        own = own - lasting - self._shared
        self._own = {name: sys.modules.pop(name) for name in files if _package_of(name) in own}
        sys.modules.update(self._displaced)


def _package_of(module: str) -> str:
    return module.partition(".")[0]


def _file_of(name: str) -> str:
    module = sys.modules.get(name)
    # `getattr` would wake a module that loads lazily.
    fields = object.__getattribute__(module, "__dict__") if isinstance(module, ModuleType) else {}
    return str(fields.get("__file__") or "")


class _OwnNumPyRandom(Seeder):
    _waiting = None

    def __enter__(self) -> None:
        self._swap(self.seed)
        sys.meta_path.insert(0, self)

    def __exit__(self, *_: object) -> None:
        sys.meta_path.remove(self)
        self._swap(None)

    def _swap(self, first_seed: int | None) -> None:
        if generator := sys.modules.get("numpy.random"):
            state, self._waiting = self._waiting, generator.get_state(legacy=False)
            if state is None:
                generator.seed(first_seed)
            else:
                generator.set_state(state)
