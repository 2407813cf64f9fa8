"""Finds, measures and kills all the processes of one run."""

import contextlib
import os
import signal
import subprocess
import sys
import time
import uuid
from collections.abc import Iterable
from typing import IO, NamedTuple

import psutil

from othello._sandbox import linux

# Children inherit this variable, which finds those that lost their process group and parent.
_MARKER = "OTHELLO_RUN"
_BUSY = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
# On macOS, psutil can raise SystemError for another user's process.
_OUT_OF_SIGHT = (psutil.Error, OSError, SystemError)


class Survey(NamedTuple):
    """A measurement of the processes. `resident` counts a shared page once for each that has it."""

    pids: list[int]
    resident: int
    threads: int


class ProcessTree:
    """A program's process and all that it starts. The program must be given the `variables`."""

    def __init__(self) -> None:
        self.variables = {_MARKER: uuid.uuid4().hex}
        self._leader = 0
        self._streams: list[os.stat_result] = []
        self._strangers = set(psutil.pids())
        self._members: dict[int, psutil.Process] = {}
        # The seconds of each process that was ever seen, and of the children that it waited for.
        self._own: dict[int, float] = {}
        self._waited_for: dict[int, float] = {}
        self._seconds = 0.0

    def adopt(self, pid: int, streams: Iterable[IO[bytes]]) -> None:
        """Start from the process `pid`, which was given `streams`."""
        self._leader = pid
        self._streams = [os.fstat(stream.fileno()) for stream in streams]
        with contextlib.suppress(psutil.Error):
            self._members[pid] = psutil.Process(pid)

    def _living(self) -> list[psutil.Process]:
        try:
            pids = set(psutil.pids())
        except OSError:  # Even with no descriptor to spare, those that are known can be killed.
            return list(self._members.values())
        self._strangers &= pids
        self._members = {pid: member for pid, member in self._members.items() if pid in pids}
        for pid in sorted(pids - self._strangers - self._members.keys()):
            self._strangers.add(pid)
            with contextlib.suppress(*_OUT_OF_SIGHT):
                if self._belongs(new := psutil.Process(pid)):
                    self._members[pid] = new
        return list(self._members.values())

    def _belongs(self, process: psutil.Process) -> bool:
        if sys.platform != "win32" and os.getsid(process.pid) == self._leader:
            return True
        parent = self._members.get(process.ppid())
        if (parent and parent.is_running()) or self.variables.items() <= process.environ().items():
            return True
        links = (f"/proc/{process.pid}/fd/{number}" for number in range(3))  # Linux only
        held = [os.stat(link) for link in links if os.path.exists(link)]
        return any(os.path.samestat(one, ours) for one in held for ours in self._streams)

    def survey(self) -> Survey:
        """Look for new members, and measure all."""
        resident = threads = 0
        for member in self._living():
            with contextlib.suppress(psutil.Error), member.oneshot():
                times = member.cpu_times()
                self._waited_for[member.pid] = times.children_user + times.children_system
                resident += member.memory_info().rss
                threads += member.num_threads()
        return Survey(list(self._members), resident, threads)

    def processor_seconds(self) -> float:
        """Add up the time of the members that the last survey found, and of those that are gone."""
        living = 0.0
        for pid, member in self._members.items():
            with contextlib.suppress(psutil.Error, OSError):
                is_linux = sys.platform == "linux"
                self._own[pid] = linux.own_seconds(pid) if is_linux else sum(member.cpu_times()[:2])
                living += self._own[pid] + self._waited_for.get(pid, 0)
        # The first sum misses orphans that have ended, and the second children that were brief.
        self._seconds = max(self._seconds, living, sum(self._own.values()))
        return self._seconds

    def memory(self, in_files: int) -> int:
        """Measure memory slowly, each page once. The bytes `in_files` may be the shared pages."""
        shares: dict[int, tuple[int, int]] = {}
        for pid, member in self._members.items():
            with contextlib.suppress(psutil.Error):
                shares[pid] = _shares_of(member, is_first=not shares)
                if shares[pid] == shares.get(member.ppid()):  # It has borrowed its parent's memory.
                    del shares[pid]
        private, shared = (sum(one[kind] for one in shares.values()) for kind in (0, 1))
        return private + max(shared, in_files)

    def wants_processor(self) -> bool:
        """Say whether any thread is running or waiting to. Only Linux tells."""
        return any(map(_is_busy, self._living()))

    def interrupt(self, name: str) -> bool:
        """Send Ctrl-C to the members whose names start with `name`. Say whether there were any."""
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


def _shares_of(process: psutil.Process, is_first: bool) -> tuple[int, int]:
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            return linux.memory_shares(process.pid)
    elif not is_first:  # What the others share with the first is counted there.
        with contextlib.suppress(psutil.AccessDenied):
            return process.memory_full_info().uss, 0
    return process.memory_info().rss, 0


def _is_busy(process: psutil.Process) -> bool:
    with contextlib.suppress(psutil.Error):
        if process.status() in _BUSY:
            return True
        others = (thread.id for thread in process.threads() if thread.id != process.pid)
        return any(psutil.Process(thread).status() in _BUSY for thread in others)
    return False


def _kill(process: psutil.Process) -> bool:
    """Say whether the process was still running."""
    with contextlib.suppress(psutil.Error, OSError):
        if process.status() != psutil.STATUS_ZOMBIE:
            process.kill()
            return True
    return False
