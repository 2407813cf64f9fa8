"""The program in a player's process.

Requests are pickles on standard input: first `(sys.path, pickled player)`, then a seed to begin a
game or a `Position` to move in. Each but the first gets a line of JSON on standard output, so the
tournament never unpickles what a player's process wrote.
"""

import json
import os
import pickle
import queue
import random
import reprlib
import signal
import sys
import threading
import traceback
from typing import IO, Any

from othello import OthelloError, Position, square_name
from othello.arena._file_player import ready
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

    player: Player
    while True:
        request = requests.get()
        try:
            if isinstance(request, int):
                player, reply = _fresh_player(pickled, request), {}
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


def _fresh_player(pickled: bytes, seed: int) -> Player:
    random.seed(seed)
    player = ready(pickle.loads(pickled))
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(seed)
    return player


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
        "reason": f"raised {summary[:300]}",
        "traceback": "".join(report.format())[-_LONGEST_TEXT:],
    }
