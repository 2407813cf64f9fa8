"""Finds, measures and kills all the processes of one run."""

import contextlib
import os
import signal
import subprocess
import sys
import time
import uuid
from collections.abc import Iterable
from typing import IO

import psutil

# Children inherit it, so it finds those that have left the process group and lost their parent.
_MARKER = "OTHELLO_RUN"
_BUSY = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)


class ProcessTree:
    """A program's process and all that it starts."""

    def __init__(self) -> None:
        self._token = uuid.uuid4().hex
        self.environment = {**os.environ, _MARKER: self._token}
        self._streams: list[os.stat_result] = []
        self._strangers = set(psutil.pids())
        self._members: dict[int, psutil.Process] = {}

    def adopt(self, pid: int, streams: Iterable[IO[bytes]]) -> None:
        """Start from the process `pid`, which was given `streams`."""
        self._streams = [os.fstat(stream.fileno()) for stream in streams]
        with contextlib.suppress(psutil.Error):
            self._members[pid] = psutil.Process(pid)

    def _living(self) -> list[psutil.Process]:
        try:
            pids = set(psutil.pids())
        except OSError:  # Even with no descriptor to spare, those that are known can be killed.
            return list(self._members.values())
        self._strangers &= pids
        for pid in sorted(pids - self._strangers - self._members.keys()):
            self._strangers.add(pid)
            # On macOS, psutil can raise SystemError for another user's process.
            with contextlib.suppress(psutil.Error, OSError, SystemError):
                if self._belongs(new := psutil.Process(pid)):
                    self._members[pid] = new
        return [member for pid, member in self._members.items() if pid in pids]

    def _belongs(self, process: psutil.Process) -> bool:
        parent = self._members.get(process.ppid())
        if (parent and parent.is_running()) or process.environ().get(_MARKER) == self._token:
            return True
        links = (f"/proc/{process.pid}/fd/{number}" for number in range(3))  # Linux only
        held = [os.stat(link) for link in links if os.path.exists(link)]
        return any(os.path.samestat(one, ours) for one in held for ours in self._streams)

    def usage(self) -> tuple[int, float]:
        """Resident bytes and processor seconds, over all members."""
        memory, cpu = 0, 0.0
        for member in self._living():
            with contextlib.suppress(psutil.Error):
                memory += member.memory_info().rss
                cpu += sum(member.cpu_times()[:4])
        return memory, cpu

    def wants_processor(self) -> bool:
        """Whether any thread is running or waiting to. Only Linux tells; elsewhere it is true."""
        if sys.platform != "linux":
            return True
        return any(map(_is_busy, self._living()))

    def interrupt(self, name: str) -> bool:
        """Send Ctrl-C to the members whose names start with `name`. Whether there were any."""
        has_sent = False
        for member in self._living():
            with contextlib.suppress(psutil.Error):
                if member.name().lower().startswith(name):
                    member.send_signal(signal.SIGINT)
                    has_sent = True
        return has_sent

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


def _is_busy(process: psutil.Process) -> bool:
    with contextlib.suppress(psutil.Error):
        if process.status() in _BUSY:
            return True
        others = (thread.id for thread in process.threads() if thread.id != process.pid)
        return any(psutil.Process(thread).status() in _BUSY for thread in others)
    return False


def _kill(process: psutil.Process) -> bool:
    """Whether the process was still running."""
    with contextlib.suppress(psutil.Error, OSError):
        if process.status() != psutil.STATUS_ZOMBIE:
            process.kill()
            return True
    return False
