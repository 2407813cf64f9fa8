"""Isolation by bubblewrap, which gives a program its own files, processes and network."""

import functools
import os
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from othello._sandbox.cell import Cell
from othello._sandbox.linux import SHARED_MEMORY
from othello._sandbox.view import SYSTEM, View


@dataclass(frozen=True)
class Bubblewrap:
    program: str
    name: ClassVar = "bubblewrap"
    wraps: ClassVar = True

    def enter(self, cell: Cell, cwd: Path) -> list[str]:
        """Return bubblewrap's command. No mount's source is inside a cell: it could be a link."""
        words: list[object] = [self.program, "--unshare-all", "--cap-drop", "ALL"]
        words += ["--proc", "/proc", "--dev", "/dev"]
        for place in ("/tmp", SHARED_MEMORY):
            words += ["--bind", cell.temporary, place]
        words += _mounts_of(cell.view)
        for folder in (cell.folder, cell.temporary):
            words += ["--bind", folder, folder]
        # Files in these two would take memory that nobody counts.
        words += ["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", cwd, "--"]
        return list(map(str, words))


@functools.lru_cache(maxsize=8)
def _mounts_of(view: View) -> list[object]:
    """Return the options that mount the view. An empty folder or file covers each secret."""
    mounts: dict[Path, list[object]] = {}
    last: list[object] = []
    for path in view.readable:
        if str(path) in SYSTEM and path.is_symlink():
            mounts[path] = ["--symlink", path.readlink(), path]
            continue
        mounts[path], source = ["--ro-bind", path, path], path.resolve()
        for secret in view.secrets:
            if secret != source and secret.is_relative_to(source):
                place = path / secret.relative_to(source)
                if not secret.is_dir():
                    mounts.setdefault(place, ["--ro-bind", os.devnull, place])
                elif place not in view.readable:
                    mounts[place] = ["--tmpfs", place]
                    last += ["--remount-ro", place]
    outer_first = sorted(mounts, key=lambda path: len(path.parts))
    return [word for path in outer_first for word in mounts[path]] + last
