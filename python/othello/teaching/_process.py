"""Runs a program on one input within limits, and leaves nothing of it running."""

import contextlib
import errno
import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass
from typing import IO

from othello._arguments import positive_number
from othello._process_tree import ProcessTree

MIB = 2**20
_POLL_SECONDS = 0.01
_IDLE_SECONDS = 0.25
# A program that is waiting for a processor may take this many times its limit on the clock.
_BUSY_MACHINE_FACTOR = 3
_KEPT_ERROR_BYTES = 3000


@dataclass(frozen=True)
class Limits:
    """What one run may use: seconds, MiB of memory, and MiB of standard output."""

    time: float = 2
    memory: float = 512
    output: float = 1

    def __post_init__(self) -> None:
        for name, most in [("time", 3600), ("memory", 2**20), ("output", 256)]:
            value = positive_number(getattr(self, name), f"the {name} limit", most)
            object.__setattr__(self, name, value)


@dataclass(frozen=True)
class Run:
    stdout: bytes
    stderr: str
    exit_code: int
    exceeded: str | None  # the verdict of the limit that stopped it
    seconds: float


@dataclass(frozen=True)
class Program:
    command: Sequence[str]
    limits: Limits
    cwd: str | os.PathLike[str] | None = None
    cancelled: threading.Event | None = None

    def run(self, text: str) -> Run:
        # As a file, the input cannot block us when the program never reads it.
        with tempfile.TemporaryFile() as source:
            source.write(text.encode())
            source.seek(0)
            tree = ProcessTree()
            process = self._start(source, tree.environment)
            started = time.monotonic()
            try:
                assert process.stdout
                assert process.stderr
                tree.adopt(process.pid, [source, process.stdout, process.stderr])
                stdout = _Output(process.stdout, int(self.limits.output * MIB))
                stderr = _ErrorOutput(process.stderr, _KEPT_ERROR_BYTES)
                exceeded = self._watch(process, tree, stdout)
                seconds = time.monotonic() - started
            finally:
                tree.kill(process)
        printed = stdout.collect()
        errors = stderr.collect().decode(errors="backslashreplace").replace("\r\n", "\n")
        exceeded = "output_limit" if stdout.overflowed else exceeded
        return Run(printed, errors, process.returncode, exceeded, seconds)

    def _start(self, source: IO[bytes], environment: dict[str, str]) -> "subprocess.Popen[bytes]":
        try:
            return subprocess.Popen(
                self.command,
                bufsize=0,
                stdin=source,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=self.cwd,
                env=environment,
                start_new_session=True,
            )
        except OSError as error:
            if error.filename not in (None, self.command[0]):
                raise
            reason = f"{error.strerror}{self._advice(error)}"
            raise OSError(error.errno, reason, self.command[0]) from None

    def _advice(self, error: OSError) -> str:
        name = self.command[0]
        if not os.path.isfile(os.path.join(self.cwd or "", name)):
            split = error.errno == errno.ENOENT and " " in name
            return "; no shell is used, so give each word of a command separately" * split
        if error.errno == errno.ENOENT and not os.path.dirname(name):
            return f"; for the file in this folder, write ./{name} or put its interpreter first"
        return "; if this is source code, compile it or put its interpreter first"

    def _watch(
        self, process: "subprocess.Popen[bytes]", tree: ProcessTree, stdout: "_Output"
    ) -> str | None:
        started = last_active = time.monotonic()
        last_cpu = 0.0
        while True:
            if stdout.is_alive():
                stdout.join(_POLL_SECONDS)  # Wakes as soon as the program ends.
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(0 if stdout.is_alive() else _POLL_SECONDS)
                return None
            if self.cancelled and self.cancelled.is_set():
                raise CancelledError
            if stdout.overflowed:
                return "output_limit"
            memory, cpu = tree.usage()
            if memory > self.limits.memory * MIB:
                return "memory_limit"
            now = time.monotonic()
            if cpu != last_cpu:
                last_cpu, last_active = cpu, now
            starved = cpu < self.limits.time and now - last_active < _IDLE_SECONDS
            if now - started > self.limits.time * (_BUSY_MACHINE_FACTOR if starved else 1):
                return "time_limit"


class _Output(threading.Thread):
    """Reads a pipe until it ends or has given too much."""

    def __init__(self, pipe: IO[bytes], most: int) -> None:
        super().__init__(daemon=True)
        self.overflowed = False
        self._pipe, self._most = pipe, most
        self._data = bytearray()
        self.start()

    def run(self) -> None:
        with self._pipe:
            while not self.overflowed and (piece := self._pipe.read(65536)):
                self._data += piece
                if len(self._data) > self._most:
                    self._on_excess()
                if len(piece) < 1024:
                    time.sleep(0.001)  # Let tiny writes gather, or reading them slows the program.

    def _on_excess(self) -> None:
        self.overflowed = True

    def collect(self) -> bytes:
        self.join(1)  # A process that we could not find may hold the pipe open for ever.
        return bytes(self._data)


class _ErrorOutput(_Output):
    """Keeps only the start and the end, since debugging prints are no fault."""

    def _on_excess(self) -> None:
        half = self._most // 2
        self._data[half:-half] = b"\n...\n"
