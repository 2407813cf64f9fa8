"""Gathers one student's files in one folder, and notes whatever is left out, with the reason."""

import contextlib
import filecmp
import hashlib
import os
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from othello import _weights_file
from othello._sandbox.limits import MIB
from othello._support.files import PathLike
from othello._support.text import encodable
from othello.teaching._marking.unpacking import (
    TOOL_FOLDERS,
    Quota,
    UnusableError,
    is_archive,
    is_clutter,
    unpack,
)

_BACKUP = re.compile(r"(?<![a-z])(back.?ups?|bak|old|copy|orig)(?![a-z])", re.IGNORECASE)
WORK_QUOTA = Quota(mebibytes=200, files=5000)
_DEEPEST = 3


def is_backup(name: str) -> bool:
    return bool(_BACKUP.search(name))


class Origin(NamedTuple):
    """Says where a file came from. In `name`, the student's path, an archive counts as a folder."""

    name: PurePosixPath
    is_packed: bool = False  # The file came out of an archive.
    is_given: bool = False  # The file is the course's, and not the student's.

    @property
    def is_in_backup(self) -> bool:
        return is_backup(str(self.name.parent))

    @property
    def is_backup(self) -> bool:
        return is_backup(str(self.name))


@dataclass
class Work:
    """Tracks a student's files in `folder`: which are marked, and which are left out and why.

    `notes` name the files that are marked though the student gave none of that name.
    """

    folder: Path
    origins: dict[Path, Origin] = field(default_factory=dict)
    marked: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    problems: list[UnusableError] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def mark(self, origin: Origin, *, unless: str = "") -> None:
        """Note a student's file as marked, or as left out for a reason."""
        if origin.is_given:
            return
        if unless:
            self.leave_out(origin.name, unless)
        else:
            self.marked.append(encodable(str(origin.name)))

    def leave_out(self, name: object, reason: str) -> None:
        self.left_out.append(encodable(f"{name} ({reason})"))

    def move(self, file: Path, place: Path, origin: Origin) -> None:
        self.origins.pop(file, None)
        place.parent.mkdir(parents=True, exist_ok=True)
        self.origins[file.rename(place)] = origin

    def remove(self, files: Iterable[Path]) -> None:
        for file in list(files):
            del self.origins[file]
            file.unlink()

    def fail(self, problem: UnusableError) -> None:
        self.problems.append(problem)
        self.left_out.append(problem.summary)

    def unpack_archives(self, quota: Quota) -> None:
        """Unpack archives. In a clash, loose files win, then later archives, and backups lose."""
        for _ in range(_DEEPEST):
            archives = sorted(filter(is_archive, self.origins), key=_by_number, reverse=True)
            for archive in sorted(archives, key=lambda one: self.origins[one].is_backup):
                with tempfile.TemporaryDirectory(dir=self.folder.parent) as scratch:
                    self._unpack(archive, Path(scratch), quota)
        for archive in list(filter(is_archive, self.origins)):
            name = self.origins.pop(archive).name
            self.fail(UnusableError(f"{name}: archives are unpacked only {_DEEPEST} deep"))

    def _unpack(self, archive: Path, scratch: Path, quota: Quota) -> None:
        name = self.origins.pop(archive).name
        try:
            unpack(archive, str(name), scratch, quota)
        except UnusableError as problem:
            self.fail(problem)
            return
        finally:
            archive.unlink()
        for file in list(files_under(scratch)):
            inner = file.relative_to(scratch)
            origin = Origin(name / inner.as_posix(), is_packed=True)
            if is_free(archive.parent / inner):
                self.move(file, archive.parent / inner, origin)
            else:
                self.leave_out(origin.name, "another file has that name")

    def leave_out_our_weights(self) -> None:
        """Remove our weights, or a copy of this package in the work would have the engine."""
        for file in list(filter(_has_our_weights, self.origins)):
            self.leave_out(self.origins[file].name, "a part of the othello package's engine")
            self.remove([file])


def _has_our_weights(file: Path) -> bool:
    """Say whether `file` is our weights, or holds them in a zip left packed, such as a wheel."""
    weights = Path(_weights_file())
    no_zip = (zipfile.BadZipFile, NotImplementedError, ValueError)
    with contextlib.suppress(*no_zip), zipfile.ZipFile(file) as archive:
        return any(name.endswith(f"othello/{weights.name}") for name in archive.namelist())
    return filecmp.cmp(file, weights, shallow=False)


def _by_number(file: Path) -> str:
    """Return a sort key that puts v10 after v9."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), str(file))


def is_free(place: Path) -> bool:
    """Say whether a new file can go in `place`: nothing is there, and no file is in the way."""
    return not place.exists() and not any(map(Path.is_file, place.parents))


@dataclass
class Submission:
    """Holds what a student or group handed in. `parts` maps their names for it to paths on disk."""

    name: str
    id: str = ""
    is_late: bool | None = None  # It is None if the platform does not tell.
    parts: dict[str, Path] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)
    layout: str = "plain"
    file_ids: dict[str, int] = field(default_factory=dict)  # Canvas's ids, by file name.
    members: list[tuple[str, str]] = field(default_factory=list)  # A group's names and ids.
    alias: str = ""  # Work added by hand had this name, before it was matched to a student.
    replaced: str = ""  # Work added by hand replaced the work with this fingerprint.

    @property
    def is_one_file(self) -> bool:
        first, *others = self.parts.values() or [Path()]
        return not others and first.is_file() and not is_archive(first)

    def files(self) -> Iterator[tuple[Path, Path]]:
        """Yield each file's path within the work, and its path on the disk."""
        for name, part in self.parts.items():
            if part.is_dir():
                for file in files_under(part):
                    yield Path(name, file.relative_to(part)), file
            else:
                yield Path(name), part

    def fingerprint(self) -> str:
        digest = hashlib.sha256()
        for name, file in sorted(self.files()):
            digest.update(os.fsencode(name) + b"\0")
            if _is_readable(file):
                with open(file, "rb") as content:
                    while piece := content.read(MIB):
                        digest.update(piece)
        return digest.hexdigest()

    def copy_to(self, folder: Path) -> Work:
        """Gather the files in `folder`, with every archive among them unpacked."""
        work, quota = Work(folder), replace(WORK_QUOTA)
        folder.mkdir()
        # Copy the smallest first, so that one huge file cannot use up the others' quota.
        for name, file in sorted(self.files(), key=lambda named: _size_of(named[1])):
            if _is_readable(file) and not self._holds(file):
                work.leave_out(name, "a link to a file outside the work")
                continue
            try:
                if not _is_readable(file):
                    raise UnusableError(f"{name} cannot be read", kind="A file cannot be read")
                quota.spend(_size_of(file), str(name))
            except UnusableError as problem:
                work.fail(problem)
                continue
            if (folder / name).exists():
                work.leave_out(name, "another file has that name")
                continue
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, folder / name)
            work.origins[folder / name] = Origin(PurePosixPath(name.as_posix()))
        work.unpack_archives(quota)
        work.leave_out_our_weights()
        return work

    def _holds(self, file: Path) -> bool:
        target = Path(os.path.realpath(file))
        return any(target.is_relative_to(os.path.realpath(part)) for part in self.parts.values())


def _is_readable(file: Path) -> bool:
    return os.path.isfile(file) and os.access(file, os.R_OK)


def head_of(file: Path) -> bytes | None:
    """Return a file's first MiB, which is enough to tell what it is, or `None` if unreadable."""
    if not _is_readable(file):
        return None
    with open(file, "rb") as content:
        return content.read(MIB)


def _size_of(file: Path) -> int:
    return file.stat().st_size if _is_readable(file) else 0


def one_submission(path: PathLike) -> Submission:
    os.stat(path)
    found = Path(os.path.abspath(path))
    return Submission(encodable(found.stem), parts={"" if found.is_dir() else found.name: found})


def entries_of(folder: Path) -> list[Path]:
    names = sorted(os.listdir(folder))
    return [folder / name for name in names if not is_clutter(name)]


def files_under(folder: Path) -> Iterator[Path]:
    """Yield the files under `folder`, apart from hidden files and those that tools put there."""
    for entry in entries_of(folder):
        if not os.path.isdir(entry):
            yield entry
        elif not entry.is_symlink() and not TOOL_FOLDERS.fullmatch(entry.name):
            yield from files_under(entry)


def files_in(folder: Path | None) -> dict[PurePosixPath, Path]:
    """Map the relative name of each file under `folder` to its path."""
    if folder is None:
        return {}
    return {
        PurePosixPath(file.relative_to(folder).as_posix()): file for file in files_under(folder)
    }
