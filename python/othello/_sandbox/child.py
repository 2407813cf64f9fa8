"""Starting a program so that it can be measured, and ended with all that it started."""

import contextlib
import errno
import io
import math
import os
import select
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, cast

from othello._sandbox.cell import Cell
from othello._sandbox.limits import MIB, MOST_THREADS, OverLimitError
from othello._sandbox.watchdog import DETACHED, watchdog
from othello._support.excerpt import Excerpt
from othello._support.files import PathLike, is_shortage

_WINDOWS = sys.platform == "win32"
_PIPE_BYTES = 65536
# Windows would give a Python program's pipes the encoding of the machine's country.
_PYTHONS_PIPES = {"PYTHONIOENCODING": "utf-8:backslashreplace"}
_BETWEEN_SURVEYS, _MOST_BETWEEN_SURVEYS = 0.01, 0.05
# No program fills memory faster, so one that is far from its limit can be left alone for longer.
_BYTES_A_SECOND = 20_000 * MIB
# A survey of many files or much memory is slow, and may take only this share of the time.
_SHARE_FOR_SURVEYS = 0.1
_SIGNALLED, _MOST_SIGNALS = 128, 32


@dataclass(frozen=True)
class Launch:
    """A `command` to start in the folder `cwd`, with some `variables`, and perhaps in a `cell`."""

    command: Sequence[str]
    cwd: PathLike | None = None
    variables: Mapping[str, str] = field(default_factory=dict)
    cell: Cell | None = None


class Copier(threading.Thread):
    """Copies a pipe until it ends, or has given more than `most` bytes."""

    def __init__(self, pipe: IO[bytes], sink: io.BufferedIOBase, most: float = math.inf) -> None:
        super().__init__(daemon=True)
        self.copied = 0
        self._pipe = cast(io.BufferedReader, pipe)
        self._sink = sink
        self._most = most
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
        if sys.platform == "win32":  # Windows cannot poll a pipe.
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
    """A running program, whose error output goes to `errors`. The caller must `kill` it."""

    def __init__(self, launch: Launch, errors: Excerpt, stdin: IO[bytes] | None = None) -> None:
        """Start the program. It reads from the file `stdin`, or else from a pipe."""
        self._cell = launch.cell
        self._next_survey = time.monotonic() + _BETWEEN_SURVEYS
        self.is_on_one_core = launch.cell is not None and sys.platform == "linux"
        with contextlib.ExitStack() as undo:
            undo.enter_context(watchdog)
            # Imported here, so that only code that runs programs needs psutil.
            from othello._sandbox.tree import ProcessTree

            self.tree = ProcessTree()
            self.process = _start(launch, stdin, self.tree.variables)
            # The watchdog must keep watching until the program has been killed.
            watched = undo.enter_context(contextlib.ExitStack())
            undo.callback(self.tree.kill, self.process)
            watched.enter_context(watchdog.watching(self.process.pid))
            self.stdout = cast(IO[bytes], self.process.stdout)
            stderr = cast(IO[bytes], self.process.stderr)
            self.tree.adopt(self.process.pid, filter(None, [stdin, self.stdout, stderr]))
            self._errors = Copier(stderr, errors)
            self._end = undo.pop_all()

    def check_size(self, memory: float, *, is_due: bool = False) -> None:
        """Raise if it has over `memory` MiB, or too many files or threads. Check only when due."""
        if not is_due and time.monotonic() < self._next_survey:
            return
        started = time.thread_time()
        survey, in_files = self.tree.survey(), 0
        if self._cell:
            if survey.threads > MOST_THREADS:
                raise OverLimitError("memory", f"had over {MOST_THREADS} processes and threads")
            self._cell.check_folder()
            in_files = self._cell.bytes_in_memory(survey.pids)
        if survey.resident + in_files > memory * MIB and self.tree.memory(in_files) > memory * MIB:
            counted = ", counting its temporary files" if in_files > MIB else ""
            raise OverLimitError("memory", f"used over {memory:g} MiB of memory{counted}")
        pause = (time.thread_time() - started) / _SHARE_FOR_SURVEYS
        to_fill = (memory * MIB - survey.resident - in_files) / _BYTES_A_SECOND
        pause = max(_BETWEEN_SURVEYS, pause, min(to_fill, _MOST_BETWEEN_SURVEYS))
        self._next_survey = time.monotonic() + pause

    def end_input(self) -> None:
        if self.process.stdin:
            with contextlib.suppress(OSError):
                self.process.stdin.close()

    def wait_for_errors(self) -> None:
        """Wait until the error output that is still in the pipe has been copied."""
        self._errors.catch_up()

    def kill(self) -> int:
        """End the program and its children, if they still run. Returns its exit code."""
        self._end.close()
        self.end_input()
        self._errors.finish()
        code = self.process.wait()
        # A wrapper reports a fatal signal as a shell does.
        is_wrapped = self._cell and self._cell.means and self._cell.means.wraps
        return _SIGNALLED - code if is_wrapped and 0 < code - _SIGNALLED < _MOST_SIGNALS else code


def _start(
    launch: Launch, stdin: IO[bytes] | None, marker: dict[str, str]
) -> "subprocess.Popen[bytes]":
    command = list(launch.command)
    cwd = launch.cwd
    variables = {**_PYTHONS_PIPES, **marker, **launch.variables}
    if _WINDOWS and cwd and os.path.dirname(command[0]):  # Windows would look in our folder.
        command[0] = os.path.join(cwd, command[0])
    pipe = subprocess.PIPE
    options: dict[str, Any] = {"stdin": stdin or pipe, "stdout": pipe, "stderr": pipe, **DETACHED}
    try:
        if launch.cell:
            return launch.cell.start(command, Path(cwd or launch.cell.folder), variables, **options)
        return subprocess.Popen(command, cwd=cwd, env={**os.environ, **variables}, **options)
    except OSError as error:
        if error.filename not in (None, command[0]) or is_shortage(error) or launch.cell:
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
