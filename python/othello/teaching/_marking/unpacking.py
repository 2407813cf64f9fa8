"""Unpacks other people's archives into a folder, and nowhere else."""

import contextlib
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from othello import OthelloError, ParseError
from othello._sandbox.limits import MIB
from othello._support.archives import damage_reported, members
from othello._support.text import encodable

_TAR_ENDINGS = (".tar", ".tar.gz", ".tgz")
# These names, and hidden files, are skipped without a note in the report.
_CLUTTER = {"__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini"}
TOOL_FOLDERS = re.compile(r"venv|node_modules|site-packages|target|CMakeFiles|cmake-build-.*")
_LONGEST_NAME = 240


class UnusableError(OthelloError):
    """The work cannot be unpacked, understood or built.

    `kind` is the same for all who have this fault. The `summary` and `details` are for its student.
    """

    def __init__(
        self, summary: str, details: str = "", kind: str = "It cannot be unpacked"
    ) -> None:
        summary = encodable(summary)
        super().__init__(f"{summary}\n{details}".rstrip())
        self.summary = summary
        self.details = details.rstrip()
        self.kind = kind


@dataclass
class Quota:
    """Limits the total size and number of the files that are unpacked."""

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


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name in _CLUTTER


def unpack(archive: Path, name: str, folder: Path, quota: Quota, *, is_class: bool = False) -> None:
    """Unpack into `folder` as plain files only. A path that would lead outside is kept inside.

    Files that tools made are left out, and do not count against the `quota`. In a class's archive,
    a folder at the top is a student's, even if it is named like a tool's folder.
    """
    left_out = Quota(mebibytes=16_384, files=1_000_000)
    try:
        with damage_reported(f"{name} cannot be unpacked"), open(archive, "rb") as packed:
            for member in members(packed, is_tar=name.lower().endswith(_TAR_ENDINGS)):
                parts = _safe_parts(member.name)
                folders = parts[1 if is_class else 0 : -1]
                if any(map(is_clutter, parts)) or any(map(TOOL_FOLDERS.fullmatch, folders)):
                    left_out.spend(member.size, name)
                    continue
                quota.spend(member.size, name)
                path = folder.joinpath(*parts)
                # If a file and a folder have the same name, the first one stays.
                with contextlib.suppress(FileExistsError, IsADirectoryError, NotADirectoryError):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    with member.open() as content, open(path, "wb") as copy:
                        shutil.copyfileobj(content, copy)
    except ParseError as error:
        raise UnusableError(str(error)) from None


def _safe_parts(name: str) -> list[str]:
    parts = name.replace("\\", "/").split("/")
    # Windows reads a colon as a drive, and drops the dots and spaces that end a name.
    return [_short(part.replace(":", "_")) for part in parts if part.strip(". ")] or ["unnamed"]


def _short(name: str) -> str:
    """Cut out the middle of a long name. The start says whose file it is, and the end what kind."""
    whole, half = name.encode(errors="replace"), _LONGEST_NAME // 2
    is_short = len(whole) <= _LONGEST_NAME
    return name if is_short else (whole[:half] + whole[-half:]).decode(errors="ignore")
