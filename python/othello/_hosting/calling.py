"""Calls someone else's Python code, which may print, raise, exit or never return."""

import contextlib
import inspect
import io
import itertools
import math
import os
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, TypeVar

from othello._support.interrupting import Interrupter, TimeIsUp
from othello._support.text import Excerpt, clipped

T = TypeVar("T")
FaultKind: TypeAlias = Literal[
    "timeout",
    "exception",
    "exit",
    "illegal_move",
    "bad_type",
    "memory",
    "not_run",
    # These two are only in an assignment that has code of its own.
    "unusable_work",
    "broken_adapter",
]

_KEPT_FRAMES = 50
_KEPT_CHARACTERS = 4000
_OURS = os.path.dirname(os.path.dirname(__file__)) + os.sep
_STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep


class Fault(Exception):
    """What the code did wrong. If it ran in this process, `error` is what was raised.

    `place` says where Python code was when it was stopped, and `raised` names its exception.
    `square` names an illegal move.
    """

    def __init__(
        self,
        kind: FaultKind,
        reason: str,
        traceback: str | None = None,
        error: BaseException | None = None,
        place: str = "",
        raised: str = "",
        square: str = "",
    ) -> None:
        self.kind, self.reason, self.traceback = kind, reason, traceback
        self.place, self.raised, self.square = place, raised, square
        self.error = self if error is None else error

    def at_place_of(self, stopped: "Fault") -> "Fault":
        return Fault(self.kind, self.reason, stopped.traceback, place=stopped.place)

    def recast(self, kind: FaultKind, reason: str) -> "Fault":
        return Fault(kind, reason, self.traceback, self.error, self.place, self.raised)


@dataclass(frozen=True)
class Call:
    """A call of a function, which itself made `callbacks` to the functions among its arguments.

    It `fits` if the function takes such arguments.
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


def call_with(
    function: Callable[..., object], arguments: Sequence[object], run: Callable[[Any], object]
) -> Call:
    """`run` runs some work as `call` does. What is printed is left to the caller."""
    callbacks = 0

    def counted(callback: Callable[..., object]) -> Callable[..., object]:
        def count(*given: object, **named: object) -> object:
            nonlocal callbacks
            callbacks += 1
            return callback(*given, **named)

        return count

    def work() -> object:
        value = function(*(counted(one) if callable(one) else one for one in arguments))
        return list(value) if isinstance(value, Iterator) else value

    try:
        return Call(run(work), "", callbacks=callbacks)
    except Fault as fault:
        return Call(None, "", fault, fits=_takes(function, arguments))


def _takes(function: Callable[..., object], arguments: Sequence[object]) -> bool:
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError:
        return False
    except ValueError:  # Some built-in functions do not tell.
        pass
    return True


def call(work: Callable[[], T], seconds: float = math.inf) -> T:
    """What `work` returns, or else a Fault. It is interrupted after `seconds`."""
    interrupter = None if seconds == math.inf else Interrupter(seconds)
    try:
        return interrupter.run(work) if interrupter else work()
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise fault_of(error) from None


@contextlib.contextmanager
def captured(printed: Excerpt) -> Iterator[None]:
    """Within this, input is empty, and output and errors go to `printed`."""
    streams = sys.stdin, sys.stdout, sys.stderr
    sys.stdin = io.TextIOWrapper(io.BytesIO(), "utf-8")
    sys.stdout = sys.stderr = output = _Output(printed, "utf-8", "replace", write_through=True)
    try:
        yield
    finally:
        sys.stdin, sys.stdout, sys.stderr = streams
        output.is_stale = True


class _Output(io.TextIOWrapper):
    """Whatever keeps it, as a logging handler does, later writes to the stderr of that time."""

    is_stale = False

    def write(self, text: str) -> int:
        is_passed_on = self.is_stale and not (sys.stderr is self or sys.stderr is None)
        return sys.stderr.write(text) if is_passed_on else super().write(text)

    def fileno(self) -> int:
        """What goes past Python, as a child's output does, cannot be caught."""
        return 2


def fault_of(error: BaseException) -> Fault:
    """With the traceback from where it enters the code's own files, and none of our frames."""
    report = traceback.TracebackException.from_exception(error, limit=-_KEPT_FRAMES)
    frames = [frame for frame in report.stack if not frame.filename.startswith(_OURS)]
    entered = list(itertools.dropwhile(lambda frame: is_installed(frame.filename), frames))
    report.stack[:] = entered or frames
    *lines, summary = (clipped(line, 1000) for line in report.format())
    place = _place(error, frames)
    if isinstance(error, TimeIsUp):
        where = "".join(lines)[-_KEPT_CHARACTERS:]
        return Fault("timeout", "ran out of time", where, error, place)
    return Fault(
        "exit" if isinstance(error, SystemExit) else "exception",
        f"raised {_summary(error)}{place}",
        "".join([*lines, summary])[-_KEPT_CHARACTERS:],
        error,
        place,
        type(error).__name__,
    )


def is_installed(file: str) -> bool:
    """Whether `file` is Python's or a package's, rather than the user's own."""
    is_package = not {"site-packages", "dist-packages"}.isdisjoint(file.split(os.sep))
    return is_package or file.startswith((_STANDARD_LIBRARY, "<frozen "))


def is_anyones(file: str) -> bool:
    """Whether `file` is a student's or a teacher's."""
    return not (is_installed(file) or file.startswith(_OURS))


def _summary(error: BaseException) -> str:
    return traceback.format_exception_only(error)[-1].strip()[:300]


def _place(error: BaseException, frames: list[traceback.FrameSummary]) -> str:
    """Where the user's own code was, so that a student can find it without the traceback."""
    if isinstance(error, SyntaxError) and error.filename and os.path.isfile(error.filename):
        return f" ({os.path.basename(error.filename)}, line {error.lineno})"
    for frame in reversed(frames):
        if not is_installed(frame.filename):
            # A notebook's cell has no file.
            file = f"{os.path.basename(frame.filename)}, " if os.path.isfile(frame.filename) else ""
            return f" ({file}line {frame.lineno}, in {frame.name})"
    return ""
