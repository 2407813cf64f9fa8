"""Runs a program on one input within limits, and leaves nothing of it running."""

import io
import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from othello._support.files import PathLike
from othello._support.processes.child import Child, Copier
from othello._support.processes.limits import INTERVAL, MIB, Limits, Meter, OverLimitError
from othello._support.text import Excerpt

_SIGNALLED, _MOST_SIGNALS = 128, 32


@dataclass(frozen=True)
class Run:
    stdout: bytes
    stderr: str
    exit_code: int
    exceeded: str | None  # the limit that stopped it: time, memory or output
    seconds: float
    has_read: bool  # whether it took any of its input


@dataclass(frozen=True)
class Program:
    """A `wrapper` goes before the command, and reports a fatal signal as a shell does."""

    command: Sequence[str]
    limits: Limits
    cwd: PathLike | None = None
    cancelled: threading.Event | None = None
    environment: Mapping[str, str] | None = None
    wrapper: Sequence[str] = ()

    def run(self, text: str) -> Run:
        output, errors, exceeded = io.BytesIO(), Excerpt(), None
        # As a file, the input cannot block us when the program never reads it.
        with tempfile.TemporaryFile() as source:
            source.write(text.encode())
            source.seek(0)
            command = [*self.wrapper, *self.command]
            child = Child(command, errors, stdin=source, cwd=self.cwd, environment=self.environment)
            started = time.monotonic()
            try:
                copier = Copier(child.stdout, output, self.limits.output * MIB)
                meter = Meter(child, self.limits.time, self.limits.memory, self.cancelled)
                meter.wait_for(lambda: _end(child, copier))
            except OverLimitError as error:
                exceeded = error.limit
            finally:
                seconds = time.monotonic() - started
                exit_code = child.kill()
            has_read = os.lseek(source.fileno(), 0, os.SEEK_CUR) > 0
        copier.finish()
        if self.wrapper and exit_code - _SIGNALLED in range(1, _MOST_SIGNALS):
            exit_code = _SIGNALLED - exit_code
        limit = "output" if copier.is_full else exceeded
        return Run(output.getvalue(), errors.take(), exit_code, limit, seconds, has_read)


def _end(child: Child, output: Copier) -> bool | None:
    """True once the program has ended or has printed too much."""
    output.join(INTERVAL)  # Wakes as soon as the program ends.
    try:
        child.process.wait(0 if output.is_alive() else INTERVAL)
    except subprocess.TimeoutExpired:
        return output.is_full or None
    return True
