"""Starting a program so that it can be measured, and ended with all that it started."""

import contextlib
import errno
import io
import math
import os
import select
import shlex
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from typing import IO, cast

from othello import ArgumentError
from othello._support.files import PathLike, is_shortage
from othello._support.processes.watchdog import DETACHED, watchdog
from othello._support.text import Excerpt

Command = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]

_WINDOWS = sys.platform == "win32"
_PIPE_BYTES = 65536


def this_python() -> str:
    """Without any `..`, which would lead through folders that an isolated program cannot see."""
    return os.path.abspath(sys.executable)


def words_of(command: Command) -> list[str]:
    """A command as its words. A string is split as a shell would, but nothing is expanded."""
    if isinstance(command, str):
        try:
            words = shlex.split(command.replace("\\", "\\\\") if _WINDOWS else command)
        except ValueError as error:
            raise ArgumentError(f"cannot split the command {command!r}: {error}") from None
    elif isinstance(command, os.PathLike):
        words = [os.path.abspath(command)]
    elif isinstance(command, list | tuple):
        words = [os.fsdecode(word) for word in command]
    else:
        raise TypeError(f"a command is a string or a list of words, not {type(command).__name__}")
    if not words or not words[0] or "\0" in "".join(words):
        raise ArgumentError(f"{command!r} is not a command")
    return words


class Copier(threading.Thread):
    """Copies a pipe until it ends, or has given more than `most` bytes."""

    def __init__(self, pipe: IO[bytes], sink: io.BufferedIOBase, most: float = math.inf) -> None:
        super().__init__(daemon=True)
        self.copied = 0
        self._pipe, self._sink, self._most = cast(io.BufferedReader, pipe), sink, most
        self._descriptor, self._copying = pipe.fileno(), threading.Lock()
        self.start()

    @property
    def is_full(self) -> bool:
        return self.copied > self._most

    def run(self) -> None:
        with self._pipe:
            while not self.is_full and (size := self._copy_piece()):
                if size < 1024:
                    time.sleep(0.001)  # Let tiny writes gather, or reading them slows the program.

    def _copy_piece(self) -> int:
        self._can_read(milliseconds=None)
        with self._copying:
            size = self._sink.write(self._pipe.read1(_PIPE_BYTES))
            self.copied += size
        return size

    def _can_read(self, milliseconds: int | None) -> bool:
        if sys.platform == "win32":  # Only reading a pipe tells.
            return True
        poll = select.poll()
        poll.register(self._descriptor, select.POLLIN)
        return bool(poll.poll(milliseconds))

    def catch_up(self) -> None:
        """Wait until what has been written so far is in the sink, however busy the machine is."""
        if _WINDOWS:
            time.sleep(0.01)
            return
        enough = self.copied + 2 * _PIPE_BYTES
        while self.is_alive() and self.copied < enough and self._can_read(milliseconds=0):
            time.sleep(0.0005)
        with self._copying:
            pass

    def finish(self) -> None:
        self.join(1)  # A process that we could not find may hold the pipe open for ever.


class Child:
    """A running program, whose error output goes to `errors`. `kill` must end its life."""

    def __init__(
        self,
        command: Sequence[str],
        errors: Excerpt,
        *,
        stdin: IO[bytes] | None = None,
        cwd: PathLike | None = None,
        environment: Mapping[str, str] | None = None,
    ) -> None:
        """Its input is a pipe, unless `stdin` is a file. `environment` is added to ours."""
        with contextlib.ExitStack() as undo:
            undo.enter_context(watchdog)
            # Here, so that only what runs programs needs psutil.
            from othello._support.processes.tree import ProcessTree

            self.tree = ProcessTree()
            variables = {**self.tree.environment, **(environment or {})}
            self.process = _start(command, stdin, cwd, variables)
            # It is watched until after it has been killed.
            watched = undo.enter_context(contextlib.ExitStack())
            undo.callback(self.tree.kill, self.process)
            watched.enter_context(watchdog.watching(self.process.pid))
            self.stdout = cast(IO[bytes], self.process.stdout)
            stderr = cast(IO[bytes], self.process.stderr)
            self.tree.adopt(self.process.pid, filter(None, [stdin, self.stdout, stderr]))
            self._errors = Copier(stderr, errors)
            self._end = undo.pop_all()

    def end_input(self) -> None:
        if self.process.stdin:
            with contextlib.suppress(OSError):
                self.process.stdin.close()

    def wait_for_errors(self) -> None:
        """The last words of a program that still runs may be in the pipe."""
        self._errors.catch_up()

    def kill(self) -> int:
        """End the program and its children, if they still run. Returns its exit code."""
        self._end.close()
        self.end_input()
        self._errors.finish()
        return self.process.wait()


def _start(
    command: Sequence[str], stdin: IO[bytes] | None, cwd: PathLike | None, env: dict[str, str]
) -> "subprocess.Popen[bytes]":
    try:
        return subprocess.Popen(
            command,
            stdin=stdin or subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=cwd,
            env=env,
            **DETACHED,
        )
    except OSError as error:
        if error.filename not in (None, command[0]) or is_shortage(error):
            raise
        reason = f"{error.strerror}{_advice(error, command[0], cwd)}"
        raise OSError(error.errno, reason, command[0]) from None


def _advice(error: OSError, name: str, cwd: PathLike | None) -> str:
    is_missing = error.errno == errno.ENOENT
    if os.path.isfile(os.path.join(cwd or "", name)):
        if is_missing and not os.path.dirname(name):
            return f"; for the file in this folder, write ./{name} or put its interpreter first"
        return "; if this is source code, compile it or put its interpreter first"
    if is_missing and " " in name:
        return "; no shell is used, so give each word of a command separately"
    return ""
