"""The watchdog's program. It is run as a script, and imports little until it has work."""

import contextlib
import json
import os
import sys


def kill_with_children(pid: int) -> None:
    import signal

    import psutil

    family = []
    with contextlib.suppress(psutil.Error):
        leader = psutil.Process(pid)
        family = [leader, *leader.children(recursive=True)]
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.killpg(pid, signal.SIGKILL)
    for process in family:
        with contextlib.suppress(psutil.Error):
            process.kill()


def main() -> None:
    left = set()
    for line in sys.stdin.buffer:
        pid_or_folder, is_there = json.loads(line)
        if is_there:
            left.add(pid_or_folder)
        else:
            left.discard(pid_or_folder)

    import shutil

    for pid in left:
        if isinstance(pid, int):
            kill_with_children(pid)
    for folder in left:
        if isinstance(folder, str):
            shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    main()
