"""Whose fault it is when a game fails in which the teacher's code took part."""

import os
import queue
import subprocess
import time
import traceback
from collections.abc import Container

from othello._hosting.calling import Fault, is_anyones

# An adapter raises these when the work lacks a name, or answers nonsense. So may its own mistake.
_AFTER_BAD_WORK = (
    *(ArithmeticError, AssertionError, AttributeError, EOFError, ImportError, LookupError),
    *(OSError, StopIteration, TypeError, ValueError, queue.Empty),
)
_SECONDS_TO_END = 0.1


def blamed(fault: Fault, adapter: str | None, provided: Container[str]) -> Fault:
    """`fault`, with another kind if it arose in the `adapter` or in a `provided` file."""
    error = fault.error
    if fault.kind not in ("exception", "exit") or isinstance(error, subprocess.SubprocessError):
        return fault
    files = [frame.filename for frame in traceback.extract_tb(error.__traceback__)]
    files += [error.filename] if isinstance(error, SyntaxError) and error.filename else []
    own = [file for file in files if is_anyones(file)]
    if own and own[-1] in provided:
        return fault.recast("unusable_work", fault.reason)
    if adapter is None or (own and own[-1] != adapter):
        return fault
    if own and isinstance(error, _AFTER_BAD_WORK):
        if _has_a_child_ended():
            return Fault("exit", "its program ended before it answered", error=error)
        reason = f"the course's adapter could not use it, and {fault.reason}"
        return fault.recast("unusable_work", reason)
    reason = f"the adapter {os.path.basename(adapter)} {fault.reason}"
    return fault.recast("broken_adapter", reason)


def _has_a_child_ended() -> bool:
    """A program's output ends just before it does."""
    import psutil

    children = psutil.Process().children()
    if children:
        time.sleep(_SECONDS_TO_END)
    return any(not one.is_running() or one.status() == psutil.STATUS_ZOMBIE for one in children)
