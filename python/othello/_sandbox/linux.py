"""What Linux tells about a process more exactly than psutil does."""

import contextlib
import os
import re
import stat
import time
from collections.abc import Iterator
from pathlib import Path

SHARED_MEMORY = "/dev/shm"


def own_seconds(pid: int) -> float:
    """Read a process's processor time. The clock's number is that of `clock_getcpuclockid`."""
    return time.clock_gettime(~pid << 3 | 2)


def memory_shares(pid: int) -> tuple[int, int]:
    """Return the bytes of its private memory and of its shared memory.

    A page that several processes have is divided among them. Pages of files on a disk do not count.
    """
    text = Path(f"/proc/{pid}/smaps_rollup").read_text()
    sizes = {name: 1024 * int(size) for name, size in re.findall(r"(?m)^(Pss\w*): +(\d+)", text)}
    return sizes.get("Pss_Anon", sizes.get("Pss", 0)), sizes.get("Pss_Shmem", 0)


def files_in_memory(pid: int) -> Iterator[tuple[str, os.stat_result]]:
    """Find the open files that have no name, or that lie in the machine's shared memory."""
    for number in os.listdir(f"/proc/{pid}/fd"):
        with contextlib.suppress(OSError):
            link = f"/proc/{pid}/fd/{number}"
            status = os.stat(link)
            if stat.S_ISREG(status.st_mode):
                path = os.readlink(link)
                is_written = os.lstat(link).st_mode & stat.S_IWUSR
                if not status.st_nlink or (is_written and path.startswith(f"{SHARED_MEMORY}/")):
                    yield path, status
