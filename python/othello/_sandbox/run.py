"""Runs a program on one input within limits, and leaves nothing of it running."""

import io
import os
import subprocess
import tempfile
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass

from othello._sandbox.child import Child, Copier, Launch
from othello._sandbox.limits import MIB, Limits, OverLimitError
from othello._sandbox.meter import INTERVAL, Meter
from othello._support.excerpt import Excerpt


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
    """A program that can be run many times. Its `launcher` gets each run ready."""

    launcher: Callable[[], AbstractContextManager[Launch]]
    limits: Limits

    def run(self, text: str) -> Run:
        with self.launcher() as launch:
            return run_once(launch, text, self.limits)


def run_once(launch: Launch, text: str, limits: Limits) -> Run:
    output = io.BytesIO()
    errors = Excerpt()
    exceeded = None
    # As a file, the input cannot block us when the program never reads it. In the program's own
    # folder, it can also be opened again as /dev/stdin.
    with tempfile.TemporaryFile(dir=launch.cell.folder if launch.cell else None) as source:
        source.write(text.encode())
        source.seek(0)
        if launch.cell and os.name == "posix":
            os.chmod(source.fileno(), 0o644)
        child = Child(launch, errors, stdin=source)
        try:
            copier = Copier(child.stdout, output, limits.output * MIB)
            meter = Meter(child, limits.time, limits.memory)
            meter.wait_for(lambda: _end(child, copier))
        except OverLimitError as error:
            exceeded = error
        finally:
            exit_code = child.kill()
        has_read = os.lseek(source.fileno(), 0, os.SEEK_CUR) > 0
    copier.finish()
    if exceeded and exceeded.reason:
        errors.write(f"\nIt was stopped, since it {exceeded.reason}.".encode())
    limit: str | None = exceeded.limit if exceeded else None
    if copier.is_full:
        limit = "output"
    seconds = meter.seconds + meter.idle_seconds
    return Run(output.getvalue(), errors.take(), exit_code, limit, seconds, has_read)


def _end(child: Child, output: Copier) -> bool | None:
    """True once the program has ended or has printed too much."""
    output.join(INTERVAL)  # Wakes as soon as the program ends.
    try:
        child.process.wait(0 if output.is_alive() else INTERVAL)
    except subprocess.TimeoutExpired:
        return output.is_full or None
    return True
