"""Says what went wrong in someone else's Python code, where, and whose fault it is."""

import contextlib
import itertools
import os
import queue
import subprocess
import sys
import time
import traceback
from collections.abc import Container
from typing import Literal, TypeAlias

from . import PACKAGE, TimeIsUp
from .players import NoPlayerError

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
FAULT_TEXTS = ("reason", "traceback", "place", "raised", "square")

_KEPT_FRAMES = 50
_KEPT_CHARACTERS = 4000
_OURS = PACKAGE + os.sep
_STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep
# An adapter raises these if the work lacks a name or answers nonsense, or by a bug of its own.
_AFTER_BAD_WORK = (
    *(ArithmeticError, AssertionError, AttributeError, EOFError, ImportError, LookupError),
    *(OSError, StopIteration, TypeError, ValueError, queue.Empty),
)
_SECONDS_TO_END = 0.1


class Fault(Exception):
    """A failure of someone else's code. If that ran in this process, `error` is what it raised.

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
        self.kind, self.reason = kind, _encodable(reason)
        self.traceback = traceback and _encodable(traceback)
        self.place, self.raised, self.square = map(_encodable, (place, raised, square))
        self.error = self if error is None else error

    def at_place_of(self, stopped: "Fault") -> "Fault":
        return Fault(self.kind, self.reason, stopped.traceback, place=stopped.place)

    def recast(self, kind: FaultKind, reason: str) -> "Fault":
        return Fault(kind, reason, self.traceback, self.error, self.place, self.raised)


def _encodable(text: str) -> str:
    """Escape lone surrogates, which a string may hold but a UTF-8 file cannot."""
    return text.encode(errors="backslashreplace").decode()


def fault_of(error: BaseException) -> Fault:
    """Turn an exception into a Fault. The traceback starts in the user's files, and omits ours."""
    if isinstance(error, NoPlayerError):
        return Fault("exception", f"cannot be called: {error}", error=error)
    report = traceback.TracebackException.from_exception(error, limit=-_KEPT_FRAMES)
    frames = [frame for frame in report.stack if not frame.filename.startswith(_OURS)]
    entered = list(itertools.dropwhile(lambda frame: is_installed(frame.filename), frames))
    report.stack[:] = entered or frames
    *lines, summary = (line[:1000] for line in report.format())
    place = _place(error, frames)
    if isinstance(error, TimeIsUp):
        where = "".join(lines)[-_KEPT_CHARACTERS:]
        return Fault("timeout", "ran out of time", where, error, place)
    return Fault(
        "exit" if isinstance(error, SystemExit) else "exception",
        f"raised {traceback.format_exception_only(error)[-1].strip()[:300]}{place}",
        "".join([*lines, summary])[-_KEPT_CHARACTERS:],
        error,
        place,
        type(error).__name__,
    )


def is_installed(file: str) -> bool:
    """Say whether `file` is Python's or a package's, rather than the user's own."""
    is_package = not {"site-packages", "dist-packages"}.isdisjoint(file.split(os.sep))
    return is_package or file.startswith((_STANDARD_LIBRARY, "<frozen "))


def _place(error: BaseException, frames: list[traceback.FrameSummary]) -> str:
    """Say where the user's own code was, so that a student can find it without the traceback."""
    if isinstance(error, SyntaxError) and error.filename and os.path.isfile(error.filename):
        return f" ({os.path.basename(error.filename)}, line {error.lineno})"
    for frame in reversed(frames):
        if not is_installed(frame.filename):
            # A notebook's cell has no file.
            file = f"{os.path.basename(frame.filename)}, " if os.path.isfile(frame.filename) else ""
            return f" ({file}line {frame.lineno}, in {frame.name})"
    return ""


def blamed(fault: Fault, adapter: str | None, provided: Container[str]) -> Fault:
    """Give `fault` another kind if it arose in the teacher's `adapter` or `provided` files."""
    error = fault.error
    if fault.kind not in ("exception", "exit") or isinstance(error, subprocess.SubprocessError):
        return fault
    files = [frame.filename for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        files.append(error.filename)
    own = [file for file in files if not (is_installed(file) or file.startswith(_OURS))]
    if own and own[-1] in provided:
        return fault.recast("unusable_work", fault.reason)
    if adapter is None or (own and own[-1] != adapter):
        return fault
    if own and isinstance(error, _AFTER_BAD_WORK):
        if _has_a_child_ended():
            return Fault("exit", "its program ended before it answered", error=error)
        reason = f"the course's adapter could not use it, and {fault.reason}"
        return fault.recast("unusable_work", reason)
    return fault.recast("broken_adapter", f"the adapter {os.path.basename(adapter)} {fault.reason}")


def _has_a_child_ended() -> bool:
    """Say whether a child process ends soon, since its output closes first. Windows cannot tell."""
    if sys.platform != "win32":
        with contextlib.suppress(ChildProcessError):
            for _ in range(10):
                if os.waitpid(-1, os.WNOHANG)[0]:
                    return True
                time.sleep(_SECONDS_TO_END / 10)
    return False
