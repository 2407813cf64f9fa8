"""Calls a student's function, which may print, raise, exit or never return."""

import contextlib
import ctypes
import io
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from othello.teaching._text import clipped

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


@contextlib.contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """Raise in this thread when time is up. Unlike a signal, it works on any thread and system."""
    interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
    caller = ctypes.c_ulong(threading.get_ident())
    timer = threading.Timer(seconds, interrupt, [caller, ctypes.py_object(TimeLimitExceeded)])
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()  # If it fired just now, the exception arrives here and not later.


def call(function: Callable[..., object], arguments: Sequence[object], seconds: float) -> Call:
    printed = _Printed()
    stdin, sys.stdin = sys.stdin, io.StringIO()
    try:
        with contextlib.redirect_stdout(printed), _time_limit(seconds):
            value = function(*arguments)
            if isinstance(value, Iterator):
                value = list(value)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        # The first frame is ours; the rest are the student's.
        frames = error.__traceback__.tb_next if error.__traceback__ else None
        lines = traceback.format_exception(type(error), error, frames, limit=-12)
        timed_out = isinstance(error, TimeLimitExceeded)
        text = "".join(clipped(line, 1000) for line in lines[: -1 if timed_out else None])
        return Call(None, clipped(printed.getvalue(), _KEPT_CHARACTERS), text, timed_out)
    finally:
        sys.stdin = stdin
    return Call(value, clipped(printed.getvalue(), _KEPT_CHARACTERS))
