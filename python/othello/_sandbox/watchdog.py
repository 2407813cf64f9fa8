"""A process that cleans up after this one, should it be killed before it can.

It is told of each program and scratch folder as it comes and goes. The end of its input means that
nobody is left to tell it, so it then removes whatever has not gone.
"""

import contextlib
import json
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from othello import OthelloError

# Out of our process group, so that Ctrl-C in a terminal reaches us alone.
DETACHED: dict[str, Any] = {"start_new_session": True}
if sys.platform == "win32":
    DETACHED = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}


def require_processes() -> None:
    if sys.platform in ("emscripten", "wasi"):
        raise OthelloError(
            "this needs to start programs, which Python in a browser cannot do;"
            " run it in Python on a computer"
        )


class _Watchdog:
    """Keeps the watchdog process running for as long as any thread is inside its `with` block."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._users = 0
        self._process: subprocess.Popen[bytes]

    def __enter__(self) -> None:
        require_processes()
        with self._lock:
            if self._users == 0:
                self._process = subprocess.Popen(
                    [sys.executable, Path(__file__).with_name("clean_up.py")],
                    bufsize=0,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    **DETACHED,
                )
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if self._users == 0:
                self._process.kill()
                self._process.communicate()

    @contextlib.contextmanager
    def watching(self, pid_or_folder: int | str) -> Iterator[None]:
        with self:
            self._tell(pid_or_folder, is_there=True)
            try:
                yield
            finally:
                self._tell(pid_or_folder, is_there=False)

    def _tell(self, pid_or_folder: int | str, *, is_there: bool) -> None:
        assert self._process.stdin
        with self._lock, contextlib.suppress(OSError):
            self._process.stdin.write(json.dumps([pid_or_folder, is_there]).encode() + b"\n")


watchdog = _Watchdog()


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    """Make a temporary folder that is removed even if this process is killed."""
    folder = tempfile.TemporaryDirectory(prefix="othello-", ignore_cleanup_errors=True)
    with watchdog.watching(folder.name), folder:
        yield Path(folder.name)
