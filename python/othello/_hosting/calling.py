"""Calls someone else's Python code, which may print, raise, exit or never return."""

import contextlib
import io
import math
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from othello._guest.faults import Fault, fault_of
from othello._support.excerpt import Excerpt
from othello._support.interrupting import Interrupter

T = TypeVar("T")


@dataclass(frozen=True)
class Call:
    """The result of calling a function. `callbacks` counts its calls of functions passed to it.

    `fits` is false if the function does not take such arguments.
    """

    value: object
    printed: str
    fault: Fault | None = None
    callbacks: int = 0
    fits: bool = True

    @property
    def timed_out(self) -> bool:
        return self.fault is not None and self.fault.kind == "timeout"

    @property
    def traceback(self) -> str:
        return (self.fault and self.fault.traceback) or ""


def call(work: Callable[[], T], seconds: float = math.inf) -> T:
    """Return what `work` returns, or raise a Fault. The work is interrupted after `seconds`."""
    interrupter = None if seconds == math.inf else Interrupter(seconds)
    try:
        return interrupter.run(work) if interrupter else work()
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise fault_of(error) from None


@contextlib.contextmanager
def captured(printed: Excerpt) -> Iterator[None]:
    """Make standard input empty, and send standard output and errors to `printed`."""
    streams = sys.stdin, sys.stdout, sys.stderr
    sys.stdin = io.TextIOWrapper(io.BytesIO(), "utf-8")
    sys.stdout = sys.stderr = output = _Output(printed, "utf-8", "replace", write_through=True)
    try:
        yield
    finally:
        sys.stdin, sys.stdout, sys.stderr = streams
        output.is_stale = True


class _Output(io.TextIOWrapper):
    """Captured output. Later writes, as by a logging handler that kept it, go to stderr."""

    is_stale = False

    def write(self, text: str) -> int:
        is_passed_on = self.is_stale and not (sys.stderr is self or sys.stderr is None)
        return sys.stderr.write(text) if is_passed_on else super().write(text)

    def fileno(self) -> int:
        """Return stderr's descriptor, since output that bypasses Python cannot be captured."""
        return 2
