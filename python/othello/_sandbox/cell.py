"""A folder of its own for one job, in which someone else's programs are confined."""

import contextlib
import itertools
import os
import site
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, ClassVar, Protocol

from othello._sandbox import linux
from othello._sandbox.limits import FOLDER_FILES, FOLDER_MIB, MIB, OverLimitError
from othello._sandbox.view import RUSTUP_HOME, View, kept_variables
from othello._sandbox.watchdog import scratch_folder

# Root may name a user here, as whom programs are then run. Gradescope's autograder does.
_USER_VARIABLE = "OTHELLO_RUN_AS"
# Through a shell, a program that cannot start fails in the same way with any isolation or none.
_THROUGH_A_SHELL = ["/bin/sh", "-c", 'exec "$@"', "sh"]
_thread, _threads_so_far = threading.local(), itertools.count(os.getpid())


class Means(Protocol):
    """A means of isolation. If it `wraps`, a program of its own starts the command."""

    name: ClassVar[str]
    wraps: ClassVar[bool]

    def __hash__(self) -> int: ...

    def enter(self, cell: "Cell", cwd: Path) -> list[str]:
        """Confine this thread, or return the words to put before a command."""


class Cell:
    """A job's sandbox. Its programs may write in `folder` and `temporary`, and run on one core.

    If there is a `means` of isolation, they see nothing else but the `view`.
    """

    def __init__(self, root: Path, means: Means | None, view: View) -> None:
        self.means, self.view = means, view
        self.folder = root / "files"
        self.folder.mkdir()
        self._root, self._starts = root, 0
        self._left_in_memory: dict[str, os.stat_result] = {}

    @property
    def temporary(self) -> Path:
        """The temporary folder. It is new for each start, in case a program left links in it."""
        return self._root / f"tmp{self._starts}"

    def start(
        self, command: Sequence[str], cwd: Path, variables: Mapping[str, str], **options: Any
    ) -> "subprocess.Popen[bytes]":
        self._starts += 1
        self.temporary.mkdir()
        if user := os.environ.get(_USER_VARIABLE):
            options |= self._handed_to(user)
        environment = self._environment() | dict(variables)
        core = _core_of_this_thread()

        def start_confined() -> "subprocess.Popen[bytes]":
            if sys.platform == "linux":
                os.sched_setaffinity(0, {core})
            words = self.means.enter(self, cwd) if self.means else []
            words = words or ([] if sys.platform == "win32" else _THROUGH_A_SHELL)
            return subprocess.Popen([*words, *command], cwd=cwd, env=environment, **options)

        # A program inherits the core and the confinement of the thread that starts it.
        with ThreadPoolExecutor(1) as new_thread:
            return new_thread.submit(start_confined).result()

    def _environment(self) -> dict[str, str]:
        ours = dict.fromkeys(["TMPDIR", "TEMP", "TMP"], str(self.temporary))
        if self.means is None:
            return {**os.environ, **ours}
        ours |= {"RUSTUP_HOME": str(RUSTUP_HOME), "PYTHONUSERBASE": site.getuserbase()}
        return kept_variables() | ours | {"HOME": str(self.temporary)}

    def _handed_to(self, name: str) -> dict[str, Any]:
        assert sys.platform != "win32"
        import pwd

        user = pwd.getpwnam(name)
        self._root.chmod(0o711)
        for path in [self.folder, self.temporary, *(Path(one) for one in _entries(self.folder))]:
            os.lchown(path, user.pw_uid, user.pw_gid)
        return {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}

    def bytes_in_memory(self, pids: list[int]) -> int:
        """Measure the temporary files. They count as memory on every machine, wherever they lie."""
        files = {_identity(one): one.st_size for one in _files_in(self.temporary)}
        if sys.platform == "linux":
            for pid in pids:
                with contextlib.suppress(OSError):
                    for path, status in linux.files_in_memory(pid):
                        files[_identity(status)] = status.st_size
                        if status.st_nlink:
                            self._left_in_memory[path] = status
        files |= {_identity(one): one.st_size for _, one in self._still_in_memory()}
        return sum(files.values())

    def _still_in_memory(self) -> Iterator[tuple[str, os.stat_result]]:
        for path, seen in self._left_in_memory.items():
            with contextlib.suppress(OSError):
                if os.path.samestat(seen, status := os.lstat(path)):
                    yield path, status

    def check_folder(self) -> None:
        if sum(one.st_size for one in _files_in(self.folder)) > FOLDER_MIB * MIB:
            raise OverLimitError("memory", f"filled its folder with over {FOLDER_MIB} MiB")

    def clear_memory(self) -> None:
        """Remove what was left in the machine's shared memory, which Landlock has to allow."""
        if self.means:
            for path, _ in self._still_in_memory():
                with contextlib.suppress(OSError):
                    os.unlink(path)


@contextlib.contextmanager
def new_cell(means: Means | None, view: View) -> Iterator[Cell]:
    with scratch_folder() as root:
        cell = Cell(root.resolve(), means, view)
        try:
            yield cell
        finally:
            cell.clear_memory()


def _core_of_this_thread() -> int:
    """Give each thread the next core in turn, so that their jobs are spread over all the cores."""
    if not hasattr(_thread, "number"):
        _thread.number = next(_threads_so_far)
    cores = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else [0]
    return cores[int(_thread.number) % len(cores)]


def _identity(status: os.stat_result) -> tuple[int, int]:
    return status.st_dev, status.st_ino


def _entries(folder: Path) -> Iterator[os.DirEntry[str]]:
    """Walk a folder that is changing, and follow no link."""
    folders = [os.fspath(folder)]
    while folders:
        with contextlib.suppress(OSError), os.scandir(folders.pop()) as entries:
            for entry in entries:
                yield entry
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)


def _files_in(folder: Path) -> Iterator[os.stat_result]:
    for number, entry in enumerate(_entries(folder)):
        if number == FOLDER_FILES:
            raise OverLimitError("memory", f"made over {FOLDER_FILES:,} files")
        with contextlib.suppress(OSError):
            yield os.lstat(entry.path)
