"""Starting a program so that it can be measured, and ended with all that it started."""

import contextlib
import errno
import os
import subprocess
from collections.abc import Mapping, Sequence
from typing import IO

from othello._support.files import PathLike
from othello._support.processes.watchdog import DETACHED, watchdog


class Child:
    """A running program whose output and error output are pipes. `kill` must end its life."""

    def __init__(
        self,
        command: Sequence[str],
        *,
        stdin: IO[bytes] | None = None,
        cwd: PathLike | None = None,
        environment: Mapping[str, str] | None = None,
    ) -> None:
        """Its input is a pipe too, unless `stdin` is a file. `environment` is added to ours."""
        with contextlib.ExitStack() as undo:
            undo.enter_context(watchdog)
            # Here, so that only what runs programs needs psutil.
            from othello._support.processes.tree import ProcessTree

            self.tree = ProcessTree()
            self.process = _start(
                command, stdin, cwd, {**self.tree.environment, **(environment or {})}
            )
            # It is watched until after it has been killed.
            watched = undo.enter_context(contextlib.ExitStack())
            undo.callback(self.tree.kill, self.process)
            watched.enter_context(watchdog.watching(self.process.pid))
            assert self.process.stdout
            assert self.process.stderr
            self.stdout, self.stderr = self.process.stdout, self.process.stderr
            self.tree.adopt(self.process.pid, [self.stdout, self.stderr, *filter(None, [stdin])])
            self._end = undo.pop_all()

    def kill(self) -> int:
        """End the program and its children, if they still run. Returns its exit code."""
        self._end.close()
        if self.process.stdin:
            with contextlib.suppress(OSError):
                self.process.stdin.close()
        return self.process.wait()


def _start(
    command: Sequence[str], stdin: IO[bytes] | None, cwd: PathLike | None, env: dict[str, str]
) -> "subprocess.Popen[bytes]":
    try:
        return subprocess.Popen(
            command,
            stdin=stdin or subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=cwd,
            env=env,
            **DETACHED,
        )
    except OSError as error:
        if error.filename not in (None, command[0]) or is_shortage(error):
            raise
        reason = f"{error.strerror}{_advice(error, command[0], cwd)}"
        raise OSError(error.errno, reason, command[0]) from None


def is_shortage(error: BaseException) -> bool:
    """Whether this machine has run out of something, which is no fault of the program."""
    shortages = (errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.EAGAIN, errno.ENOSPC, errno.EDQUOT)
    if isinstance(error, OSError):
        return error.errno in shortages
    return isinstance(error, MemoryError) or "can't start new thread" in str(error)


def _advice(error: OSError, name: str, cwd: PathLike | None) -> str:
    is_missing = error.errno == errno.ENOENT
    if os.path.isfile(os.path.join(cwd or "", name)):
        if is_missing and not os.path.dirname(name):
            return f"; for the file in this folder, write ./{name} or put its interpreter first"
        return "; if this is source code, compile it or put its interpreter first"
    if is_missing and " " in name:
        return "; no shell is used, so give each word of a command separately"
    return ""
