"""Runs a program on one input within limits, and leaves nothing of it running."""

import contextlib
import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass

from othello._support.files import PathLike
from othello._support.processes.child import Child
from othello._support.processes.limits import MIB, Limits
from othello._support.processes.meter import Meter
from othello._support.processes.output import Log, Output

_KEPT_ERROR_BYTES = 3000


@dataclass(frozen=True)
class Run:
    stdout: bytes
    stderr: str
    exit_code: int
    exceeded: str | None  # the verdict of the limit that stopped it
    seconds: float
    has_read: bool  # whether it took any of its input


@dataclass(frozen=True)
class Program:
    command: Sequence[str]
    limits: Limits
    cwd: PathLike | None = None
    cancelled: threading.Event | None = None
    environment: Mapping[str, str] | None = None

    def run(self, text: str) -> Run:
        # As a file, the input cannot block us when the program never reads it.
        with tempfile.TemporaryFile() as source:
            source.write(text.encode())
            source.seek(0)
            child = Child(self.command, stdin=source, cwd=self.cwd, environment=self.environment)
            started = time.monotonic()
            try:
                stdout = Output(child.stdout, int(self.limits.output * MIB))
                stderr = Log(child.stderr, _KEPT_ERROR_BYTES)
                exceeded = self._watch(child, stdout)
                seconds = time.monotonic() - started
            finally:
                exit_code = child.kill()
            has_read = os.lseek(source.fileno(), 0, os.SEEK_CUR) > 0
        printed = stdout.collect()
        exceeded = "output_limit" if stdout.overflowed else exceeded
        return Run(printed, stderr.text(), exit_code, exceeded, seconds, has_read)

    def _watch(self, child: Child, stdout: Output) -> str | None:
        meter = Meter(child)
        while True:
            if stdout.is_alive():
                stdout.join(Meter.INTERVAL)  # Wakes as soon as the program ends.
            with contextlib.suppress(subprocess.TimeoutExpired):
                child.process.wait(0 if stdout.is_alive() else Meter.INTERVAL)
                return None
            if self.cancelled and self.cancelled.is_set():
                raise CancelledError
            if stdout.overflowed:
                return "output_limit"
            meter.sample()
            if meter.memory > self.limits.memory * MIB:
                return "memory_limit"
            if meter.seconds > self.limits.time:
                return "time_limit"
