"""The program in a player's process.

Requests are pickles on standard input: first `(sys.path, pickled player)`, then a seed to begin a
game or a `Position` to move in. Each but the first gets a line of JSON on standard output, so the
tournament never unpickles what a player's process wrote.
"""

import json
import os
import pickle
import queue
import reprlib
import signal
import sys
import threading
import traceback
from typing import IO, Any

from othello import OthelloError, Position, square_name
from othello.arena._file_player import ready
from othello.arena._fresh_start import FreshStart, is_installed
from othello.players import Player

_LONGEST_TEXT = 8000


def main() -> None:
    # The pipes move to new descriptors, out of the way of `print` and `input`.
    source, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)

    paths, pickled = pickle.load(source)
    sys.path[:] = dict.fromkeys([*paths, *sys.path])
    requests: queue.SimpleQueue[Position | int] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(source, requests), daemon=True).start()

    fresh_start = FreshStart()
    player: Player
    while True:
        request = requests.get()
        try:
            if isinstance(request, int):
                fresh_start.begin_game(request)
                recursion_limit, entrant = pickle.loads(pickled)
                sys.setrecursionlimit(recursion_limit)
                player, reply = ready(entrant), {}
            else:
                reply = _judged(player(request), request)
        except BaseException as error:
            reply = _failure(error)
        replies.write(json.dumps(reply).encode() + b"\n")
        replies.flush()


def _listen(source: IO[bytes], requests: "queue.SimpleQueue[Position | int]") -> None:
    """Pass requests on, and end the process if the tournament dies, even in mid-move."""
    try:
        while True:
            requests.put(pickle.load(source))
    finally:
        if sys.platform != "win32":
            os.killpg(0, signal.SIGKILL)
        os._exit(1)


def _judged(move: Any, position: Position) -> dict[str, str]:
    try:
        position.after(move)
    except (TypeError, OthelloError) as error:
        kind = "illegal_move" if hasattr(error, "legal_moves") and move is not None else "bad_type"
        why = "a player that is asked has a move, and must return it" if move is None else error
        return {"kind": kind, "reason": f"returned {reprlib.repr(move)}: {why}"}
    return {"move": square_name(move)}


def _failure(error: BaseException) -> dict[str, str]:
    report = traceback.TracebackException.from_exception(error)
    ours = os.path.dirname(__file__)
    report.stack[:] = [frame for frame in report.stack if os.path.dirname(frame.filename) != ours]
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
