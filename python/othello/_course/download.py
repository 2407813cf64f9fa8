"""Whose each file is, in a download from Canvas or Moodle, or in a plain folder."""

import hashlib
import os
import re
import shutil
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from othello import OthelloError
from othello._course.unpacking import Quota, UnusableError, is_archive, unpack
from othello._support.files import PathLike
from othello._support.processes.limits import MIB

_CANVAS = re.compile(r"(.+?)_(late_)?(\d+)_(?:(\d+)_(.+)|((?:text|link)\.html))", re.IGNORECASE)
_MOODLE = re.compile(r"(.+)_(\d+)_assignsubmission_(?:file|onlinetext)_?(.*)")
# What Canvas adds to the name of a file that was uploaded before.
_COPY_NUMBER = re.compile(r"-\d\d?(?=\.\w+$)")
_CLUTTER = {"__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini"}
_TOOL_FOLDERS = re.compile(r"venv|node_modules|site-packages|target|CMakeFiles|cmake-build-.*")
_DEEPEST = 3


@dataclass
class Submission:
    """One student's work. `parts` maps the names that they gave to files or folders."""

    name: str
    id: str = ""
    is_late: bool = False
    parts: dict[str, Path] = field(default_factory=dict)

    def files(self) -> Iterator[tuple[Path, Path]]:
        """Each file's place within the work, and its place on the disk."""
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
            if file.is_file() and os.access(file, os.R_OK):
                with open(file, "rb") as content:
                    while piece := content.read(MIB):
                        digest.update(piece)
        return digest.hexdigest()

    def copy_to(self, folder: Path) -> None:
        """Gather the files in `folder`, with every archive among them unpacked."""
        quota = Quota(mebibytes=200, files=5000)
        folder.mkdir()
        for name, file in self.files():
            if not file.is_file() or not os.access(file, os.R_OK):
                raise UnusableError(f"{name} cannot be read", kind="A file cannot be read")
            quota.spend(file.stat().st_size, str(name))
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, folder / name)
        for _ in range(_DEEPEST):
            for archive in list(filter(is_archive, files_under(folder))):
                # Out of the way, since it may hold a file of its own name.
                packed = archive.rename(archive.with_name(f".{archive.name}"))
                unpack(packed, archive.name, archive.parent, quota)
                packed.unlink()
        if any(map(is_archive, files_under(folder))):
            raise UnusableError(f"archives within archives are unpacked only {_DEEPEST} deep")


def _entries(folder: Path) -> list[Path]:
    names = sorted(os.listdir(folder))
    return [folder / name for name in names if not name.startswith(".") and name not in _CLUTTER]


def files_under(folder: Path) -> Iterator[Path]:
    """The files that a person put there, and not their tools."""
    for entry in _entries(folder):
        if not entry.is_dir():
            yield entry
        elif not entry.is_symlink() and not _TOOL_FOLDERS.fullmatch(entry.name):
            yield from files_under(entry)


def one_submission(path: PathLike) -> Submission:
    os.stat(path)
    found = Path(os.path.abspath(path))
    return Submission(found.stem, parts={"" if found.is_dir() else found.name: found})


def class_submissions(
    path: PathLike, scratch: Path, *, ignored: PathLike | None = None, is_grouped: bool = True
) -> dict[str, Submission]:
    """Each student's work, under a name of its own. A zip is unpacked into `scratch`.

    Unless `is_grouped`, each entry of a folder is a submission, whatever its name says.
    """
    folder = Path(os.path.abspath(path))
    os.stat(path)
    is_packed = not folder.is_dir()
    if is_packed:
        unpack(folder, folder.name, scratch, Quota(mebibytes=4096, files=100_000))
        folder = scratch
    results = None if ignored is None else os.path.realpath(ignored)
    entries = [entry for entry in _entries(folder) if os.path.realpath(entry) != results]
    is_wrapped = is_packed and len(entries) == 1 and entries[0].is_dir()
    if is_wrapped and not _MOODLE.match(entries[0].name):
        entries = _entries(entries[0])
    if not entries:
        raise OthelloError(f"{path} has no submissions")
    if not (is_grouped or is_packed):
        return _one_for_each(entries)
    submissions = _grouped(entries)
    uses = Counter(one.name for one in submissions)
    return {
        one.name if uses[one.name] == 1 else f"{one.name} ({one.id})": one for one in submissions
    }


def _one_for_each(entries: list[Path]) -> dict[str, Submission]:
    """Named without their endings, unless two would then be alike."""
    short = {entry: entry.name if os.path.isdir(entry) else entry.stem for entry in entries}
    uses = Counter(name for entry in entries for name in {short[entry], entry.name})
    names = {entry: name if uses[name] == 1 else entry.name for entry, name in short.items()}
    return {name: Submission(name, parts={entry.name: entry}) for entry, name in names.items()}


def _grouped(entries: list[Path]) -> list[Submission]:
    uploads = {entry: found for entry in entries if (found := _CANVAS.fullmatch(entry.name))}
    numbers = [found[4] for found in uploads.values() if found[4]]
    # Canvas numbers every file apart, as names such as hw_1_2_ada.py and hw_1_2_bob.py do not.
    if len(set(numbers)) < len(numbers) or 2 * len(uploads) < len(entries):
        uploads = {}
    students: dict[tuple[str, str], Submission] = {}
    # A later upload takes the place of an earlier one with the same name.
    order = {entry: int(found[4] or 0) for entry, found in uploads.items()}
    for entry in sorted(entries, key=lambda entry: order.get(entry, 0)):
        is_late = False
        if moodle := _MOODLE.fullmatch(entry.name):
            name, id, part = moodle.groups()
        elif canvas := uploads.get(entry):
            name, id, is_late = canvas[1], canvas[3], bool(canvas[2])
            part = _COPY_NUMBER.sub("", canvas[5] or canvas[6])
        elif entry.is_dir():
            name, id, part = entry.name, "", ""
        else:
            name, id, part = entry.stem.removesuffix(".tar"), "", entry.name
        student = students.setdefault((name, id), Submission(name, id))
        # Moodle gives text that was typed online a second folder.
        if not part and "" in student.parts:
            part = entry.name
        student.parts[part] = entry
        student.is_late |= is_late
    return [students[key] for key in sorted(students)]
