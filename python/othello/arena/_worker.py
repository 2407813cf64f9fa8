"""The program in a Python player's process.

Each request is a line of standard input, with a pickle in base64: first the player, then a seed to
begin a game, a game and a clock to move in, pickled arguments to call a function with, or `None` to
stop. Replies are lines of JSON on standard output, so the tournament never unpickles what a
player's process wrote.
"""

import base64
import json
import math
import os
import pickle
import queue
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from typing import IO, Any, TypeVar

from othello import othello
from othello._base.types import Square
from othello._hosting import values
from othello._hosting.calling import Fault, call_with, fault_of
from othello._support.interrupting import TimeIsUp
from othello._support.processes.limits import Limits
from othello.arena._hosts import FAULT_TEXTS, LocalHost, PickledPlayer
from othello.players import Clock

T = TypeVar("T")

# Escaped, a piece of a value still fits in a line of a dialogue.
_PIECE = 30_000


class _Worker(LocalHost):
    """The tournament keeps its time, and reads what it prints."""

    def __init__(self, player: PickledPlayer, replies: IO[bytes]) -> None:
        super().__init__(player, Limits(), captures=False)
        self._replies = replies
        self._is_thinking = False

    def send(self, reply: dict[str, object]) -> None:
        self._replies.write(json.dumps(reply).encode() + b"\n")
        self._replies.flush()

    def reply_to(self, request: int | bytes | tuple[othello, Clock]) -> dict[str, object]:
        try:
            if isinstance(request, int):
                self.begin_game(request)
                return {}
            if isinstance(request, bytes):
                return self._call(pickle.loads(request))
            turn = self.ask(*request)
            if turn.fault:
                raise turn.fault
            return {"move": turn.move}
        except (Fault, KeyboardInterrupt) as error:  # No key reaches it: the player raised that.
            return _fields_of(error if isinstance(error, Fault) else fault_of(error))

    def _call(self, arguments: list[object]) -> dict[str, object]:
        done = call_with(self.player, arguments, self.run)
        if done.timed_out and done.fault:
            raise done.fault
        text = self.run(lambda: values.dumped(done.value))
        for start in range(0, len(text), _PIECE):
            self.send({"piece": text[start : start + _PIECE]})
        fault = done.fault and _fields_of(done.fault)
        return {"callbacks": done.callbacks, "fits": done.fits, "fault": fault}

    def answer(self, game: othello, clock: Clock) -> Any:
        return self.run(lambda: self.think(game, clock, math.inf))

    def run(self, work: Callable[[], T], seconds: float = math.inf) -> T:
        return super().run(lambda: self._until_stopped(work))

    def _until_stopped(self, work: Callable[[], T]) -> T:
        self._is_thinking = True
        try:
            return work()
        finally:
            self._is_thinking = False

    def keep_best(self, move: Square) -> None:
        if move != self.best:
            self.send({"best": move})
        super().keep_best(move)

    def stop_thinking(self, _signal: int, _frame: object) -> None:
        if self._is_thinking:
            raise TimeIsUp


def _fields_of(fault: Fault) -> dict[str, object]:
    return {name: getattr(fault, name) for name in ("kind", *FAULT_TEXTS)}


def main() -> None:
    # The pipes move to new descriptors, out of the way of `print` and `input`.
    source, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    requests = (pickle.loads(base64.b64decode(line)) for line in source)
    worker = _Worker(next(requests), replies)
    signal.signal(signal.SIGINT, worker.stop_thinking)
    waiting: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, waiting), daemon=True).start()
    worker.send({})
    with worker.surroundings:  # Between moves too, for a player that has threads of its own.
        while True:
            worker.send(worker.reply_to(waiting.get()))


def _listen(requests: Iterator[Any], waiting: "queue.SimpleQueue[Any]") -> None:
    """Pass requests on, even in mid-move, and end the process when the tournament has gone."""
    try:
        for request in requests:
            if request is not None:
                waiting.put(request)
            elif sys.platform == "win32":
                signal.raise_signal(signal.SIGINT)
            else:  # This also wakes a player that is asleep.
                signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
    finally:
        os._exit(1)
