"""Isolation by Landlock and seccomp, which Linux has built in. The extension applies them."""

import functools
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from othello import _core
from othello._sandbox.cell import Cell
from othello._sandbox.linux import SHARED_MEMORY
from othello._sandbox.view import View

_DEVICES = ("/dev/null", "/dev/zero", "/dev/random", "/dev/urandom")
# The rest of /proc shows other processes' commands, which may hold a seed.
_ABOUT_THE_MACHINE = ("/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu")


@dataclass(frozen=True)
class Landlock:
    name: ClassVar = "Landlock"
    wraps: ClassVar = False

    def enter(self, cell: Cell, cwd: Path) -> list[str]:
        assert sys.platform == "linux"
        listable, readable = _rules_of(cell.view)
        writable = [cell.folder, cell.temporary, *map(Path, _DEVICES)]
        if not any(one.is_relative_to(SHARED_MEMORY) for one in cell.view.secrets):
            writable.append(Path(SHARED_MEMORY))  # `multiprocessing` keeps its locks there.
        _core.confine_thread(listable, readable, writable)
        return []


@functools.lru_cache(maxsize=8)
def _rules_of(view: View) -> tuple[list[Path], list[Path]]:
    """Return the folders that may be listed, and all that may be read."""
    roots = {path.resolve() for path in view.readable}
    readable = [part for root in roots for part in _without(view.secrets, root)]
    # Python lists a folder to import from it, and /proc to close its descriptors.
    listable = [Path("/proc"), *roots.difference(readable)]
    return listable, [*readable, *map(Path, _ABOUT_THE_MACHINE)]


def _without(secrets: list[Path], path: Path) -> Iterator[Path]:
    """Yield paths that cover `path` except for its secrets, since Landlock has no rule to deny."""
    inside = [secret for secret in secrets if path in secret.parents]
    if not inside:
        yield path
        return
    for entry in path.iterdir():
        if entry not in inside and not entry.is_symlink():  # A rule would follow the link.
            yield from _without(inside, entry)
