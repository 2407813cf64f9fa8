"""Unpacks other people's archives into a folder, and nowhere else."""

import tarfile
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from othello import OthelloError
from othello._support.processes.child import is_shortage
from othello._support.processes.limits import MIB

ENDINGS = (".zip", ".tar", ".tar.gz", ".tgz")


class UnusableError(OthelloError):
    """Work that cannot be unpacked, understood or built. The message is for its student."""


@dataclass
class Allowance:
    """What may be unpacked in all."""

    mebibytes: int
    files: int
    _used_bytes: int = 0
    _used_files: int = 0

    def spend(self, size: int) -> None:
        self._used_bytes += size
        self._used_files += 1
        if self._used_bytes > self.mebibytes * MIB or self._used_files > self.files:
            limit = f"{self.mebibytes:,} MiB or {self.files:,} files"
            raise UnusableError(f"it unpacks to more than the limit of {limit}")


def is_archive(path: Path) -> bool:
    return path.name.lower().endswith(ENDINGS)


def unpack(archive: Path, folder: Path, allowance: Allowance) -> None:
    """Only plain files are made. A name that would lead out of `folder` is kept inside it."""
    try:
        for name, size, member in _members(archive):
            allowance.spend(size)
            path = folder.joinpath(*_safe_parts(name))
            path.parent.mkdir(parents=True, exist_ok=True)
            with member, open(path, "wb") as copy:
                while piece := member.read(MIB):
                    copy.write(piece)
    except UnusableError as error:
        raise UnusableError(f"{archive.name}: {error}") from None
    except Exception as error:  # The unpackers raise a dozen unrelated classes for bad data.
        if is_shortage(error):
            raise
        cause = error.strerror if isinstance(error, OSError) and error.strerror else error
        raise UnusableError(f"{archive.name} cannot be unpacked: {cause}") from None


def _members(archive: Path) -> Iterator[tuple[str, int, IO[bytes]]]:
    if archive.name.lower().endswith(ENDINGS[1:]):
        with tarfile.open(archive) as tar:
            for entry in tar:
                if entry.isfile() and (content := tar.extractfile(entry)):
                    yield entry.name, entry.size, content
        return
    with zipfile.ZipFile(archive) as opened:
        for info in opened.infolist():
            if not info.filename.endswith(("/", "\\")):
                yield info.filename, info.file_size, opened.open(info)


def _safe_parts(name: str) -> list[str]:
    parts = name.replace("\\", "/").split("/")
    # Windows reads a colon as a drive, and drops the dots and spaces that end a name.
    return [part.replace(":", "_") for part in parts if part.strip(". ")] or ["unnamed"]
