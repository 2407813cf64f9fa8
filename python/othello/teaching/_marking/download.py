"""Finds whose each file in a class's download is, and raises if the names are ambiguous."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from othello import ArgumentError, OthelloError
from othello._results.folder import holds_only_results
from othello._support.arguments import one_of
from othello._support.files import PathLike
from othello._support.notices import notify
from othello._support.text import counted
from othello.teaching._marking.languages import Language
from othello.teaching._marking.layouts import (
    EXTRAS,
    LAYOUTS,
    LEAST_LIKELY_ID,
    SentFile,
    submissions_of,
)
from othello.teaching._marking.recognise import has_usual_name, language_of, programs_among
from othello.teaching._marking.submission import Submission, entries_of, files_under, is_backup
from othello.teaching._marking.unknown_layouts import refuse_unknown_layout
from othello.teaching._marking.unpacking import Quota, is_archive, unpack

_NAME_OF_A_CLASS = re.compile(r".*submissions|class|students|downloads?|late", re.IGNORECASE)


@dataclass(frozen=True)
class Download:
    """Reads a class's folder or archive. With no `layout`, it detects one from the file names."""

    path: PathLike
    layout: str | None
    languages: list[Language]
    is_recalled: bool = False  # The layout is an earlier run's, and need not fit late work.

    def __post_init__(self) -> None:
        if self.layout is not None:
            one_of(self.layout, "layout", sorted(LAYOUTS))

    def submissions(self, scratch: Path, ours: Iterable[PathLike | None] = ()) -> list[Submission]:
        """Return each student's work, sorted by name. An archive is unpacked into `scratch`.

        `ours` are the teacher's files and folders, which are skipped if they lie among the work.
        """
        os.stat(self.path)
        entries = self._in_folder(ours) if os.path.isdir(self.path) else self._unpacked(scratch)
        if not entries:
            raise OthelloError(f"{self.path} has no submissions")
        if len(entries) == 1 and entries[0].is_dir() and _fits_a_platform(entries_of(entries[0])):
            entries = entries if _fits_a_platform(entries) else entries_of(entries[0])
        found = {name: submissions_of(own, name) for name, own in self._uploads(entries).items()}
        if self.layout != "plain":
            if len(found.get("plain", [])) == len(entries) == 1:
                self._refuse_a_wrapped_class(entries[0])
            refuse_unknown_layout(
                self.path, found.get("plain", []), len(found) > 1, self._class_within(entries)
            )
        counts = (
            f"{counted(len(own), 'student')} in the {name} layout" for name, own in found.items()
        )
        notify(f"{self.path} has {' and '.join(counts)}")
        everyone = [submission for own in found.values() for submission in own]
        return sorted(everyone, key=lambda submission: (submission.name, submission.id))

    def _in_folder(self, ours: Iterable[PathLike | None]) -> list[Path]:
        """List the folder's entries, apart from the teacher's files and folders of results."""
        written = {os.path.realpath(path) for path in ours if path is not None}
        if os.path.realpath(self.path) in written:
            raise ArgumentError(f"{self.path} cannot be both the class and the folder of results")
        return [
            entry
            for entry in entries_of(Path(os.path.abspath(self.path)))
            if os.path.realpath(entry) not in written and not holds_only_results(entry)
        ]

    def _unpacked(self, scratch: Path) -> list[Path]:
        scratch.mkdir(exist_ok=True)
        quota = Quota(mebibytes=4096, files=100_000)
        unpack(Path(self.path), os.path.basename(self.path), scratch, quota, is_class=True)
        entries = entries_of(scratch)
        if len(entries) == 1 and entries[0].is_dir() and self._holds_the_class(entries[0]):
            entries = entries_of(entries[0])
        if self.layout != "plain":
            self._refuse_nameless_work(entries)
        return entries

    def _refuse_nameless_work(self, entries: list[Path]) -> None:
        # Check the names first, since `programs_among` compares every pair of files.
        if not any(map(has_usual_name, entries)) or any(map(self._holds_work, entries)):
            return
        programs, _ = programs_among(entries, self.languages)
        if len(programs) == 1 and has_usual_name(programs[0]):
            raise OthelloError(
                f"{self.path} does not say whose {programs[0].name} is; put the work in a folder"
                " with the student's name, or add --layout plain"
            )

    def _holds_work(self, entry: Path) -> bool:
        """Say whether `entry` is an archive, or a folder that holds an archive or source code."""
        files = files_under(entry) if os.path.isdir(entry) else filter(is_archive, [entry])
        return any(is_archive(file) or language_of(file, self.languages) for file in files)

    def _holds_the_class(self, folder: Path) -> bool:
        """Say whether an archive's only folder holds the whole class, or one student's work."""
        inner = entries_of(folder)
        if _fits_a_platform([folder]):
            return False
        if _fits_a_platform(inner) or _NAME_OF_A_CLASS.fullmatch(folder.name):
            return True
        holders = [
            entry for entry in inner if self._holds_work(entry) and not is_backup(entry.name)
        ]
        programs, parts = programs_among(inner, self.languages)
        is_like_work = any(map(has_usual_name, programs)) or folder / "src" in holders
        if sum(map(is_archive, holders)) > 1 or (len(holders + programs) > 1 and not is_like_work):
            return True
        is_alone = len(programs) <= 1 and (len(holders) <= 1 or folder / "src" in holders or parts)
        if self.layout == "plain" or (is_alone and (is_like_work or parts)):
            return False
        raise self._doubt_about(folder)

    def _refuse_a_wrapped_class(self, folder: Path) -> None:
        """Raise if the download's only folder seems to hold the whole class, not one student."""
        inner = list(filter(self._holds_work, entries_of(folder))) if folder.is_dir() else []
        has_folders = self._class_within([folder]) and any(map(Path.is_dir, inner))
        if has_folders and self._holds_the_class(folder):
            raise self._doubt_about(folder)

    def _doubt_about(self, folder: Path) -> OthelloError:
        return OthelloError(
            f"{self.path} holds only the folder {folder.name}, which could be one student's work or"
            " the whole class. For a student, add --layout plain; for a class, unpack it and give"
            f" the folder {self._class_within([folder]) or folder.name}"
        )

    def _class_within(self, entries: list[Path]) -> str:
        """Name the folder, among or under `entries`, that has several pieces of work in it."""
        names = []
        while len(holders := list(filter(self._holds_work, entries))) == 1 and holders[0].is_dir():
            names.append(holders[0].name)
            entries = entries_of(holders[0])
        return "/".join(names) if len(holders) > 1 else ""

    def _uploads(self, entries: list[Path]) -> dict[str, list[SentFile]]:
        """Group the entries by layout. What fits no platform, such as added late work, is plain."""
        found = {}
        for name in LAYOUTS if self.layout is None else dict.fromkeys([self.layout, "plain"]):
            uploads = LAYOUTS[name](entries)
            if name == "canvas" and self.layout is None and not self._is_canvas(uploads, entries):
                continue
            if name == self.layout and not uploads and not self.is_recalled:
                example = f"its first name is {entries[0].name}"
                raise OthelloError(f"{self.path} is not in the {name} layout: {example}")
            if uploads:
                found[name] = uploads
                taken = {
                    path for upload in uploads for path in [upload.entry, *upload.entry.parents]
                }
                entries = [
                    one for one in entries if one not in taken and one.name != EXTRAS.get(name)
                ]
        return found

    def _is_canvas(self, uploads: list[SentFile], entries: list[Path]) -> bool:
        """Say whether Canvas made these names. One like lab_3_1001_main.py fits by chance."""
        by_student: dict[tuple[str, str], list[SentFile]] = {}
        for upload in uploads:
            by_student.setdefault((upload.name, upload.id), []).append(upload)
        # Canvas gives every file its own id.
        numbered = [upload for upload in uploads if upload.order]
        file_ids = {upload.order for upload in numbered}
        is_shared = len({(one.name, one.id, one.order) for one in numbered}) > len(file_ids)
        if is_shared or (len(by_student) == 1 and len(numbered) > len(file_ids)):
            return False
        is_most = 2 * len(uploads) >= len(entries)
        has_one_name = len({upload.name.casefold() for upload in uploads}) == 1
        for own in (own for own in by_student.values() if len(own) > 1):
            if _is_unlike_canvas(own) or not is_most or (has_one_name and self._is_several(own)):
                raise OthelloError(
                    f"{own[0].entry.name} and {own[1].entry.name} could be one student's files from"
                    " Canvas, or two students' work; add --layout canvas or --layout plain"
                )
        return is_most

    def _is_several(self, uploads: list[SentFile]) -> bool:
        """Say whether these files could just as well be several students' programs as one's."""
        if any(upload.is_late for upload in uploads) or not uploads[0].id.isdigit():
            return False
        (submission,) = submissions_of(uploads, "canvas")
        names = {entry: Path(part) for part, entry in submission.parts.items()}
        programs, _ = programs_among(list(names), self.languages, names)
        has_one_main = sum(has_usual_name(names[program]) for program in programs) == 1
        is_likely = has_one_main and len(programs) <= 2 and int(uploads[0].id) >= LEAST_LIKELY_ID
        return len(programs) + sum(map(is_archive, names)) > 1 and not is_likely


def _fits_a_platform(entries: list[Path]) -> bool:
    return any(read(entries) for name, read in LAYOUTS.items() if name != "plain")


def _is_unlike_canvas(uploads: list[SentFile]) -> bool:
    """Look for what Canvas never gives one student: a folder, or a repeated file name or id."""
    file_ids = [upload.order for upload in uploads if upload.order]
    repeats_an_id = len(set(file_ids)) < len(file_ids)
    repeats_a_name = len({upload.part for upload in uploads}) < len(uploads)
    return repeats_an_id or repeats_a_name or any(os.path.isdir(one.entry) for one in uploads)
