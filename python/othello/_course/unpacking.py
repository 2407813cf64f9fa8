"""Unpacks other people's archives into a folder, and nowhere else."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from othello import OthelloError, ParseError
from othello._support.archives import damage_reported, members
from othello._support.processes.limits import MIB

_TAR_ENDINGS = (".tar", ".tar.gz", ".tgz")


class UnusableError(OthelloError):
    """Work that cannot be unpacked, understood or built.

    `kind` is the same for all who have this fault. The `summary` and `details` are for its student.
    """

    def __init__(
        self, summary: str, details: str = "", kind: str = "It cannot be unpacked"
    ) -> None:
        super().__init__(f"{summary}\n{details}".rstrip())
        self.summary, self.details, self.kind = summary, details.rstrip(), kind


@dataclass
class Quota:
    """What may be unpacked in all."""

    mebibytes: int
    files: int
    _used_bytes: int = 0
    _used_files: int = 0

    def spend(self, size: int, name: str) -> None:
        self._used_bytes += size
        self._used_files += 1
        if self._used_bytes > self.mebibytes * MIB or self._used_files > self.files:
            limit = f"{self.mebibytes:,} MiB or {self.files:,} files"
            raise UnusableError(f"{name}: it unpacks to more than the limit of {limit}")


def is_archive(path: Path) -> bool:
    return path.name.lower().endswith((".zip", *_TAR_ENDINGS))


def unpack(archive: Path, name: str, folder: Path, quota: Quota) -> None:
    """Only plain files are made. A member that would lead out of `folder` is kept inside it."""
    try:
        with damage_reported(f"{name} cannot be unpacked"), open(archive, "rb") as packed:
            for member in members(packed, is_tar=name.lower().endswith(_TAR_ENDINGS)):
                quota.spend(member.size, name)
                path = folder.joinpath(*_safe_parts(member.name))
                path.parent.mkdir(parents=True, exist_ok=True)
                with member.open() as content, open(path, "wb") as copy:
                    shutil.copyfileobj(content, copy)
    except ParseError as error:
        raise UnusableError(str(error)) from None


def _safe_parts(name: str) -> list[str]:
    parts = name.replace("\\", "/").split("/")
    # Windows reads a colon as a drive, and drops the dots and spaces that end a name.
    return [part.replace(":", "_") for part in parts if part.strip(". ")] or ["unnamed"]
