"""A player's process, seen from the tournament."""

import contextlib
import json
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from typing import IO, Any

from othello import Position
from othello._support.processes.tree import ProcessTree
from othello.arena.results import ForfeitKind

_LONGEST_REPLY = 1 << 20
_BETWEEN_STOP_CHECKS = 0.05
# `-c` puts the current folder first on the path, where a student's `random.py` could shadow ours.
_PROGRAM = (
    "import sys; sys.path[:1] = []; sys.path.append(sys.argv.pop());"
    "from othello.arena._worker import main; main()"
)
# A fixed hash seed keeps the order of sets, and so the games, repeatable.
_SETTINGS = {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8:replace"}


class PlayerFailedError(Exception):
    """The player loses this game."""

    def __init__(self, kind: ForfeitKind, reason: str, traceback: str | None = None) -> None:
        self.kind, self.reason, self.traceback = kind, reason, traceback


class StoppedError(Exception):
    """The tournament was interrupted."""


class PlayerProcess:
    """Starts when it is first needed, and again after each time that it had to be killed."""

    def __init__(self, pickled: bytes, paths: list[str], stop: threading.Event) -> None:
        self._greeting = (paths, pickled)
        self._stop = stop
        self._process: subprocess.Popen[bytes] | None = None
        self._tree: ProcessTree
        self._replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def begin_game(self, seed: int, seconds: float | None) -> None:
        """Load a fresh copy of the player."""
        if self._process is None or self._process.poll() is not None:
            self._start()
        self._ask(seed, seconds, "to load")

    def move(self, position: Position, seconds: float | None) -> str:
        """The name of the square that the player chooses."""
        return str(self._ask(position, seconds, "for a move").get("move"))

    def kill(self) -> int | None:
        """End the process and all that it started. Returns its exit code."""
        process, self._process = self._process, None
        if process is None:
            return None
        self._tree.kill(process)
        with contextlib.suppress(OSError):
            if process.stdin:
                process.stdin.close()
        return process.wait()

    def _start(self) -> None:
        self.kill()
        self._tree = ProcessTree()
        package_home = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
        self._process = subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, package_home],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=self._tree.environment | _SETTINGS,
            start_new_session=True,
        )
        self._tree.adopt(self._process.pid, [])
        self._replies = queue.SimpleQueue()
        reading = (self._process.stdout, self._replies)
        threading.Thread(target=_read_lines, args=reading, daemon=True).start()
        self._send(self._greeting)

    def _send(self, request: object) -> None:
        # If the process has died, the wait for its reply says so.
        with contextlib.suppress(OSError):
            if self._process and self._process.stdin:
                self._process.stdin.write(pickle.dumps(request))
                self._process.stdin.flush()

    def _ask(self, request: object, seconds: float | None, purpose: str) -> dict[str, object]:
        self._send(request)
        line = self._reply(seconds)
        if line is None:
            self.kill()
            raise PlayerFailedError("timeout", f"took over {seconds:g} s {purpose}")
        match _decoded(line):
            case {
                "kind": ("exception" | "exit" | "illegal_move" | "bad_type") as kind,
                "reason": str(reason),
            } as reply:
                # Threads or children that it left behind must not reach its next game.
                self.kill()
                raise PlayerFailedError(kind, reason, reply.get("traceback"))
            case dict(reply):
                return reply
        raise PlayerFailedError("exit", f"its process ended, with code {self.kill()}")

    def _reply(self, seconds: float | None) -> bytes | None:
        """The next line: empty if the process has ended, `None` if the time is up."""
        deadline = time.monotonic() + (seconds or float("inf"))
        while not self._stop.is_set():
            left = deadline - time.monotonic()
            with contextlib.suppress(queue.Empty):
                return self._replies.get(timeout=max(0, min(left, _BETWEEN_STOP_CHECKS)))
            # A child of the player may keep the pipe open after the player has gone.
            if self._process is None or self._process.poll() is not None:
                return b""
            if left <= 0:
                return None
        raise StoppedError


def _decoded(line: bytes) -> Any:
    try:
        return json.loads(line)
    except ValueError:
        return None


def _read_lines(pipe: IO[bytes], lines: "queue.SimpleQueue[bytes]") -> None:
    with pipe:
        while (line := pipe.readline(_LONGEST_REPLY)).endswith(b"\n"):
            lines.put(line)
    lines.put(b"")
