"""Calls a student's function, which may print, raise, exit or never return."""

import ctypes
import io
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from othello._support.text import clipped

_KEPT_CHARACTERS = 2000


class TimeLimitExceeded(BaseException):
    """Not an `Exception`, so that the student's `except Exception` lets it through."""


@dataclass(frozen=True)
class Call:
    value: object
    printed: str
    traceback: str = ""
    timed_out: bool = False


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        if self.tell() <= _KEPT_CHARACTERS:
            super().write(text)
        return len(text)

    def kept(self) -> str:
        return clipped(self.getvalue(), _KEPT_CHARACTERS)


class _Watchdog(threading.Thread):
    """Raises in the calling thread when time is up. Unlike a signal, that works on any thread."""

    def __init__(self, seconds: float) -> None:
        super().__init__(daemon=True)
        self.running = threading.Lock()
        self.fired = False
        self._seconds = seconds
        self._caller = ctypes.c_ulong(threading.get_ident())

    def run(self) -> None:
        # Again and again, because a bare `except:` swallows it.
        while not self.running.acquire(timeout=0.02 if self.fired else self._seconds):
            self.fired = True
            error = ctypes.py_object(TimeLimitExceeded)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(self._caller, error)


def call(function: Callable[..., object], arguments: Sequence[object], seconds: float) -> Call:
    printed = _Printed()
    watchdog = _Watchdog(seconds)
    streams = sys.stdin, sys.stdout
    sys.stdin, sys.stdout = io.StringIO(), printed
    try:
        with watchdog.running:
            watchdog.start()
            value = function(*arguments)
            if isinstance(value, Iterator):
                value = list(value)
        watchdog.join()  # If it fired just now, the exception arrives here and not later.
        if watchdog.fired:
            return Call(None, printed.kept(), timed_out=True)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        # The first frame is ours; the rest are the student's.
        frames = error.__traceback__.tb_next if error.__traceback__ else None
        lines = traceback.format_exception(type(error), error, frames, limit=-12)
        timed_out = isinstance(error, TimeLimitExceeded)
        text = "".join(clipped(line, 1000) for line in lines[: -1 if timed_out else None])
        return Call(None, printed.kept(), text, timed_out)
    finally:
        sys.stdin, sys.stdout = streams
    return Call(value, printed.kept())
