"""Two ways to interrupt a function when its time is up.

Both raise TimeIsUp repeatedly, and once more at the end, because a bare `except:` swallows it.
"""

import ctypes
import sys
import threading
import time
from collections.abc import Callable
from types import CodeType
from typing import Any, TypeVar

from othello._guest import TimeIsUp

T = TypeVar("T")

_BETWEEN_INTERRUPTS = 0.02


class ThreadInterrupter:
    """Raises from another thread. Unlike a signal, that works whichever thread is watched."""

    def __init__(self, seconds: float) -> None:
        self._has_fired = False
        self._seconds = seconds
        self._watched = ctypes.c_ulong(threading.get_ident())
        self._running = threading.Lock()
        self._has_begun = threading.Event()
        # Started here, so that a failure to start is not taken for a failure of the work.
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    def run(self, work: Callable[[], T]) -> T:
        try:
            with self._running:
                self._has_begun.set()
                value = work()
        finally:
            self._thread.join()  # If it fired just now, the exception arrives here and not later.
        if self._has_fired:
            raise TimeIsUp
        return value

    def _watch(self) -> None:
        self._has_begun.wait()
        wait = self._seconds
        while not self._running.acquire(timeout=wait):
            self._has_fired, wait = True, _BETWEEN_INTERRUPTS
            error = ctypes.py_object(TimeIsUp)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(self._watched, error)


class MonitoringInterrupter:
    """Looks at the clock as loops turn and functions start. It is slower, but needs no thread."""

    _SLOWDOWN = 4  # Monitoring slows code about this much, so the limit is stretched.
    _STEPS_BETWEEN_LOOKS = 64
    _TOOL_IDS = (3, 4)  # Python keeps the others for debuggers, coverage and profilers.

    def __init__(self, seconds: float) -> None:
        self._has_fired = False
        self._deadline = time.monotonic() + self._SLOWDOWN * seconds
        self._steps = 0

    def run(self, work: Callable[[], T]) -> T:
        monitoring: Any = vars(sys)["monitoring"]  # New in Python 3.12.
        tool = next((one for one in self._TOOL_IDS if monitoring.get_tool(one) is None), None)
        if tool is None:
            return work()
        events = monitoring.events
        monitoring.use_tool_id(tool, "othello")
        try:
            monitoring.register_callback(tool, events.JUMP, self._step)
            monitoring.register_callback(tool, events.PY_START, self._step)
            monitoring.set_events(tool, events.JUMP | events.PY_START)
            value = work()
        finally:
            monitoring.set_events(tool, events.NO_EVENTS)
            monitoring.free_tool_id(tool)
        if self._has_fired:
            raise TimeIsUp
        return value

    def _step(self, _code: CodeType, *_offsets: int) -> None:
        self._steps += 1
        if self._steps % self._STEPS_BETWEEN_LOOKS == 0 and time.monotonic() > self._deadline:
            self._has_fired = True
            self._deadline = time.monotonic() + _BETWEEN_INTERRUPTS
            raise TimeIsUp


Interrupter = MonitoringInterrupter if sys.platform == "emscripten" else ThreadInterrupter
