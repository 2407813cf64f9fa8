"""Runs a program on one input within limits, and leaves nothing of it running."""

import contextlib
import errno
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from collections.abc import Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass
from typing import IO

import psutil

from othello.teaching._arguments import positive_number

MIB = 2**20
_POLL_SECONDS = 0.01
_IDLE_SECONDS = 0.25
# A program that is waiting for a processor may take this many times its limit on the clock.
_BUSY_MACHINE_FACTOR = 3
_KEPT_ERROR_BYTES = 8192
# Children inherit it, so it finds those that have left the process group and lost their parent.
_MARKER = "OTHELLO_GRADE_RUN"


@dataclass(frozen=True)
class Limits:
    """What one run may use: seconds, MiB of memory, and MiB on each output stream."""

    time: float = 2
    memory: float = 512
    output: float = 8

    def __post_init__(self) -> None:
        for name, most in [("time", 3600), ("memory", 2**20), ("output", 256)]:
            value = positive_number(f"the {name} limit", getattr(self, name), most)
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
            family = _Family()
            process = self._start(source, family.token)
            started = time.monotonic()
            try:
                assert process.stdout
                assert process.stderr
                family.adopt(process.pid)
                most = int(self.limits.output * MIB)
                streams = _Drain(process.stdout, most), _Drain(process.stderr, most)
                exceeded = self._watch(process, family, streams)
                seconds = time.monotonic() - started
            finally:
                family.kill(process)
        stdout, stderr = (stream.collect() for stream in streams)
        if any(stream.overflowed for stream in streams):
            exceeded = "output_limit"
        if len(stderr) > _KEPT_ERROR_BYTES:
            half = _KEPT_ERROR_BYTES // 2
            stderr = stderr[:half] + b"\n...\n" + stderr[-half:]
        errors = stderr.decode(errors="backslashreplace").replace("\r\n", "\n")
        return Run(stdout, errors, process.returncode, exceeded, seconds)

    def _start(self, source: IO[bytes], token: str) -> "subprocess.Popen[bytes]":
        try:
            return subprocess.Popen(
                self.command,
                bufsize=0,
                stdin=source,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=self.cwd,
                env={**os.environ, _MARKER: token},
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
        self, process: "subprocess.Popen[bytes]", family: "_Family", streams: Sequence["_Drain"]
    ) -> str | None:
        started = last_active = time.monotonic()
        last_cpu = 0.0
        while True:
            if streams[0].is_alive():
                streams[0].join(_POLL_SECONDS)  # Wakes as soon as the program ends.
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(0 if streams[0].is_alive() else _POLL_SECONDS)
                return None
            if self.cancelled and self.cancelled.is_set():
                raise CancelledError
            if any(stream.overflowed for stream in streams):
                return "output_limit"
            memory, cpu = family.usage()
            if memory > self.limits.memory * MIB:
                return "memory_limit"
            now = time.monotonic()
            if cpu != last_cpu:
                last_cpu, last_active = cpu, now
            starved = cpu < self.limits.time and now - last_active < _IDLE_SECONDS
            if now - started > self.limits.time * (_BUSY_MACHINE_FACTOR if starved else 1):
                return "time_limit"


class _Drain(threading.Thread):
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
                self.overflowed = len(self._data) > self._most

    def collect(self) -> bytes:
        self.join(1)  # A process that we could not find may hold the pipe open for ever.
        return bytes(self._data)


class _Family:
    """A program's process and all that it starts."""

    def __init__(self) -> None:
        self.token = uuid.uuid4().hex
        self._older = set(psutil.pids())
        self._members: dict[int, psutil.Process] = {}

    def adopt(self, pid: int) -> None:
        with contextlib.suppress(psutil.Error):
            self._members[pid] = psutil.Process(pid)

    def _living(self) -> list[psutil.Process]:
        pids = set(psutil.pids())
        for pid in sorted(pids - self._older - self._members.keys()):
            with contextlib.suppress(psutil.Error, OSError):
                new = psutil.Process(pid)
                parent = self._members.get(new.ppid())
                if (parent and parent.is_running()) or new.environ().get(_MARKER) == self.token:
                    self._members[pid] = new
        return [member for pid, member in self._members.items() if pid in pids]

    def usage(self) -> tuple[int, float]:
        """Resident bytes and processor seconds, over all members."""
        memory, cpu = 0, 0.0
        for member in self._living():
            with contextlib.suppress(psutil.Error):
                memory += member.memory_info().rss
                cpu += sum(member.cpu_times()[:4])
        return memory, cpu

    def kill(self, leader: "subprocess.Popen[bytes]") -> None:
        living = self._living()  # Before the parents go, while their children can be traced.
        if sys.platform != "win32":
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(leader.pid, signal.SIGKILL)
        leader.kill()
        leader.wait()
        deadline = time.monotonic() + 2
        while sum(map(_kill, living)) and time.monotonic() < deadline:
            time.sleep(0.001)
            living = self._living()


def _kill(process: psutil.Process) -> bool:
    """Whether the process was still running."""
    with contextlib.suppress(psutil.Error):
        if process.status() != psutil.STATUS_ZOMBIE:
            process.kill()
            return True
    return False
