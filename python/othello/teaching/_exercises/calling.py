"""Calls a student's function, which may print, raise, exit or never return."""

import io
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from othello._support.text import clipped
from othello.teaching._exercises import watchdogs

_KEPT_CHARACTERS = 2000
_KEPT_FRAMES = 12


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


def call(function: Callable[..., object], arguments: Sequence[object], seconds: float) -> Call:
    def work() -> object:
        value = function(*arguments)
        return list(value) if isinstance(value, Iterator) else value

    printed = _Printed()
    watchdog = watchdogs.Watchdog(seconds)
    streams = sys.stdin, sys.stdout
    sys.stdin, sys.stdout = io.StringIO(), printed
    try:
        value = watchdog.run(work)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        timed_out = isinstance(error, watchdogs.TimeLimitExceeded)
        lines = _students_traceback(error)[: -1 if timed_out else None]
        return Call(None, printed.kept(), "".join(clipped(one, 1000) for one in lines), timed_out)
    finally:
        sys.stdin, sys.stdout = streams
    return Call(None if watchdog.fired else value, printed.kept(), timed_out=watchdog.fired)


def _students_traceback(error: BaseException) -> list[str]:
    """The lines of the traceback, without the frames that called and stopped the function."""
    report = traceback.TracebackException.from_exception(error, limit=-_KEPT_FRAMES)
    ours = (call.__code__.co_filename, watchdogs.ThreadWatchdog.run.__code__.co_filename)
    report.stack[:] = [frame for frame in report.stack if frame.filename not in ours]
    return list(report.format())
