"""What a Python player did, as plain data: its move, or its fault."""

import os
import reprlib
import traceback
from typing import Any

from othello import OthelloError, Position, square_name
from othello.arena._fresh_start import is_installed

_LONGEST_TEXT = 4000
_OURS = os.path.dirname(os.path.dirname(__file__)) + os.sep


def judged(move: Any, position: Position) -> dict[str, str]:
    try:
        position.after(move)
    except (TypeError, OthelloError) as error:
        kind = "illegal_move" if hasattr(error, "legal_moves") and move is not None else "bad_type"
        why = "a player that is asked has a move, and must return it" if move is None else error
        return {"kind": kind, "reason": f"returned {reprlib.repr(move)}: {why}"}
    return {"move": square_name(move)}


def failure(error: BaseException) -> dict[str, str]:
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(_OURS)]
    summary = list(report.format_exception_only())[-1].strip()
    return {
        "kind": "exit" if isinstance(error, SystemExit) else "exception",
        "reason": f"raised {summary[:300]}{_place(error, report.stack)}",
        "traceback": "".join(report.format())[-_LONGEST_TEXT:],
    }


def _place(error: BaseException, stack: traceback.StackSummary) -> str:
    """Where the player's own code was, so that a student can find it without the traceback."""
    if isinstance(error, SyntaxError) and error.filename and os.path.isfile(error.filename):
        return f" ({os.path.basename(error.filename)}, line {error.lineno})"
    for frame in reversed(stack):
        if not is_installed(frame.filename):
            # A notebook's cell has no file.
            file = f"{os.path.basename(frame.filename)}, " if os.path.isfile(frame.filename) else ""
            return f" ({file}line {frame.lineno}, in {frame.name})"
    return ""
