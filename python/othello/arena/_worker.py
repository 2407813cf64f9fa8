"""The program in a Python player's process.

Requests are pickles on standard input: first the player, then a seed to begin a game, a game and a
clock to move in, or `None` to stop thinking. Replies are lines of JSON on standard output, so the
tournament never unpickles what a player's process wrote.
"""

import contextlib
import inspect
import json
import os
import pickle
import queue
import signal
import sys
import threading
from collections.abc import Callable
from typing import IO, Any

from othello import othello
from othello._base.asking import Clock, proposals, wishes
from othello.arena._file_player import FilePlayer, ready
from othello.arena._fresh_start import FreshStart
from othello.arena._replies import failure, judged


class _TimeIsUp(BaseException):
    """Not an `Exception`, so that the player's `except Exception` lets it through."""


class _Worker:
    def __init__(self, pickled: bytes, replies: IO[bytes]) -> None:
        self.is_thinking = False
        self._pickled, self._replies = pickled, replies
        self._fresh_start = FreshStart()
        self._player: Callable[..., Any]
        self._wishes: frozenset[str] = frozenset()
        self._folder: str | None = None

    def send(self, reply: dict[str, str]) -> None:
        self._replies.write(json.dumps(reply).encode() + b"\n")
        self._replies.flush()

    def answer(self, request: int | tuple[othello, Clock]) -> dict[str, str]:
        try:
            return self._begin_game(request) if isinstance(request, int) else self._move(*request)
        except _TimeIsUp:
            return {}
        except FileNotFoundError as error:
            # A player that was named with its function starts in the caller's folder.
            folder, self._folder = self._folder, None
            if (
                folder
                and error.filename
                and os.path.exists(os.path.join(folder, str(error.filename)))
            ):
                os.chdir(folder)
                return self.answer(request)
            return failure(error)
        except BaseException as error:
            return failure(error)

    def _begin_game(self, seed: int) -> dict[str, str]:
        self._fresh_start.begin_game(seed)
        recursion_limit, entrant = pickle.loads(self._pickled)
        sys.setrecursionlimit(recursion_limit)
        if isinstance(entrant, FilePlayer) and entrant.path.parent.is_dir():
            if entrant.name is None:
                os.chdir(entrant.path.parent)
            if not os.path.samefile(os.curdir, entrant.path.parent):
                self._folder = str(entrant.path.parent)
        self._player = ready(entrant)
        self._wishes = wishes(self._player)
        return {}

    def _move(self, game: othello, clock: Clock) -> dict[str, str]:
        position, reply = game.position, None
        self.is_thinking = True
        try:
            moves = proposals(self._player, game, clock, self._wishes)
            if not inspect.isgenerator(moves):
                return judged(next(moves), position)
            for move in moves:
                before, reply = reply, judged(move, position)
                if "move" not in reply:
                    break
                if reply != before:
                    self.send({"best": reply["move"]})
        finally:
            self.is_thinking = False
        return reply or judged(None, position)

    def on_time_up(self, _signal: int, _frame: object) -> None:
        if self.is_thinking:
            raise _TimeIsUp


def main() -> None:
    # The pipes move to new descriptors, out of the way of `print` and `input`.
    source, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    player = pickle.load(source)
    sys.path[:] = dict.fromkeys([*player["paths"], *sys.path])
    if not player["may_search"]:
        _hide_the_engine()
    worker = _Worker(player["pickled"], replies)
    signal.signal(signal.SIGINT, worker.on_time_up)
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(source, requests), daemon=True).start()
    worker.send({})
    while True:
        worker.send(worker.answer(requests.get()))


def _hide_the_engine() -> None:
    from othello import players

    for name in ("search", "review", "engine"):
        sys.modules[f"othello.{name}"] = None  # type: ignore[assignment]
    del players.EnginePlayer, players.named


def _listen(source: IO[bytes], requests: "queue.SimpleQueue[Any]") -> None:
    """Pass requests on, even in mid-move, and end the process when the tournament has gone."""
    with contextlib.suppress(EOFError):
        while True:
            request = pickle.load(source)
            if request is not None:
                requests.put(request)
            elif sys.platform == "win32":
                signal.raise_signal(signal.SIGINT)
            else:  # This also wakes a player that is asleep.
                signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
    os._exit(1)
