"""Joins a student's files with the course's: the starter fills gaps, and provided files replace."""

import filecmp
import os
import re
import shutil
from collections.abc import Container, Iterable
from pathlib import Path, PurePosixPath

from othello._support.text import encodable
from othello.teaching._marking.course import Course
from othello.teaching._marking.languages import Language
from othello.teaching._marking.recognise import lack_of_source, language_of, names_of, unclear
from othello.teaching._marking.similar import hash_of_code
from othello.teaching._marking.starters import FILE_NAME, starter_program_files
from othello.teaching._marking.submission import Origin, Work, files_in, head_of, is_free
from othello.teaching._marking.unpacking import UnusableError

# A browser adds this to the name of a file that it has saved before.
_COPY_NUMBER = re.compile(r" ?\(\d+\)(?=\.\w+$)")


def complete(work: Work, course: Course) -> Path:
    """Add the course's files to `work`, and return the folder in which they belong."""
    starter, provided = files_in(course.starter), files_in(course.provided)
    given = starter | provided
    entry = PurePosixPath(course.entry.file) if course.entry else None
    names = {*given, entry} if entry else set(given)
    root = _root_of(work, course, given, entry)
    _remove_untouched(work, starter, provided, course.languages)
    _remove_stray_copies(work, root, provided)
    if entry:
        _move_beside_entry(work, root, entry, names)
    _give_the_courses_names(work, root, names, provided)

    def has_any(wanted: Iterable[PurePosixPath]) -> bool:
        return any(root / name in work.origins for name in wanted if name not in provided)

    if entry and entry not in provided and not has_any(starter if entry in starter else [entry]):
        _take_another_as_entry(work, root, entry, given, course.languages)
    sources = [_name_in(root, file) for file in work.origins if language_of(file, course.languages)]
    if given and not has_any([*names, *sources]):  # The starter alone earns nothing.
        raise lack_of_source(work, course.languages)

    for name, file in given.items():
        place = root / name
        if name in provided:
            _make_room(work, place, file)
        if is_free(place):
            place.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, place)
            work.origins[place] = Origin(name, is_given=True)
            if name not in provided:
                work.notes.append(f"{name} (from the starter)")
    return root


def own_sources(work: Work, course: Course) -> list[str] | None:
    """Hash each source that the student wrote. Return `None` if the work is only the starter."""
    given = [*course.given_files.values(), *starter_program_files()]
    known = {hash_of_code(file) for file in given if _is_code(file, course.languages)}
    own = [file for file, origin in work.origins.items() if not origin.is_given and file.exists()]
    sources = [hash_of_code(file) for file in own if _is_code(file, course.languages)]
    # The student's work may all be in a data file that the starter reads, such as weights.
    texts = [head_of(file) or b"" for file in given]
    has_data = any(
        head_of(file) not in texts and any(os.fsencode(file.name) in text for text in texts)
        for file in own
        if not _is_code(file, course.languages)
    )
    changed = sorted(set(sources) - known)
    return changed if changed or has_data or not sources else None


def _is_code(file: Path, languages: list[Language]) -> bool:
    return bool(language_of(file, languages)) or file.suffix.lower() in (".h", ".hpp", ".sh")


def remove_our_handout(work: Work, languages: list[Language]) -> None:
    """Remove the handout's own files, in case a student handed all of it in with their work."""
    for terms in [file for file in work.origins if file.name == FILE_NAME]:
        page, marking = terms.with_name("index.html"), terms.with_name("marking")
        if page in work.origins:
            work.remove(f for f in work.origins if f in (terms, page) or f.is_relative_to(marking))
    ours = _unchanged_copies(work, starter_program_files())
    if any(language_of(file, languages) for file in work.origins.keys() - ours):
        work.remove(ours)


def _remove_stray_copies(work: Work, root: Path, provided: dict[PurePosixPath, Path]) -> None:
    """Remove copies of provided files that ended up in `root` because an upload loses folders."""
    for name, original in provided.items():
        stray = root / name.name
        is_stray = stray in work.origins and PurePosixPath(name.name) not in provided
        if is_stray and head_of(original) and filecmp.cmp(stray, original, shallow=False):
            work.remove([stray])


def _move_beside_entry(
    work: Work, root: Path, entry: PurePosixPath, names: set[PurePosixPath]
) -> None:
    """Move loose files into the entry's folder, if they were handed in without that folder."""
    if entry.parent.name and root / entry.name in work.origins and root / entry not in work.origins:
        elsewhere = {name.name for name in names if name.parent != entry.parent} - {"__init__.py"}
        for file in [one for one in work.origins if one.parent == root]:
            place = root / entry.parent / file.name
            if is_free(place) and file.name not in elsewhere:
                work.move(file, place, work.origins[file])


def _remove_untouched(
    work: Work,
    starter: dict[PurePosixPath, Path],
    provided: Iterable[PurePosixPath],
    languages: list[Language],
) -> None:
    """Remove unchanged starter files beside a student's own source, lest they pass for the work."""
    untouched = _unchanged_copies(work, starter.values())
    replaced = {name.name for name in provided}
    own = [file for file in work.origins.keys() - untouched if file.name not in replaced]
    if any(language_of(file, languages) for file in own):
        work.remove(untouched)


def _unchanged_copies(work: Work, originals: Iterable[Path]) -> set[Path]:
    """Find the files with the name and lines of an original. An editor may change line endings."""
    return {
        file
        for original in originals
        for file in work.origins
        if file.name == original.name
        and file.read_bytes().splitlines() == original.read_bytes().splitlines()
    }


def _name_in(root: Path, file: Path) -> PurePosixPath:
    return PurePosixPath(Path(os.path.relpath(file, root)).as_posix())


def _plain(name: str) -> str:
    return _COPY_NUMBER.sub("", name).casefold()


def _root_of(
    work: Work, course: Course, given: dict[PurePosixPath, Path], entry: PurePosixPath | None
) -> Path:
    """Find the folder that holds the work. Students may zip one or two folders around it."""
    for names in ([entry] if entry else [], list(given)):
        ranked = sorted(
            (_rank(work, file, given.get(name)), _folder_around(file, name), file)
            for file in work.origins
            for name in names
            if _plain(file.name) == _plain(name.name) and name.name != "__init__.py"
        )
        best = {root: file for rank, root, file in ranked if rank == ranked[0][0]}
        if len({head_of(file) for file in best.values()}) > 1:
            found = names_of(work.origins[file] for file in best.values())
            raise unclear(f"which folder has the work: there are {found}")
        if best:
            return next(iter(best))
    sources = [
        file.parent
        for file, origin in work.origins.items()
        if language_of(file, course.languages) and not origin.is_in_backup
    ]
    return Path(os.path.commonpath(sources or [work.folder]))


def _rank(work: Work, file: Path, original: Path | None) -> tuple[int, ...]:
    """Rank a file, lowest first, so that a student's version beats the untouched starter."""
    origin = work.origins[file]
    is_untouched = original is not None and filecmp.cmp(file, original, shallow=False)
    return is_untouched, origin.is_in_backup, origin.is_packed, len(file.parts)


def _folder_around(file: Path, name: PurePosixPath) -> Path:
    has_its_folders = file.parts[-len(name.parts) : -1] == name.parts[:-1]
    return file.parents[len(name.parts) - 1] if has_its_folders else file.parent


def _give_the_courses_names(
    work: Work, root: Path, names: set[PurePosixPath], provided: Container[PurePosixPath]
) -> None:
    """Rename files such as AI.py to the course's ai.py, and restore folders that an upload lost.

    No file is moved to another folder only to be replaced by one that is `provided`.
    """
    for name in sorted(name for name in names if root / name not in work.origins):
        alike = [
            file
            for file in work.origins
            if (file.parent == root / name.parent or (file.parent == root and name not in provided))
            and _plain(file.name) == _plain(name.name)
            and _name_in(root, file) not in names
        ]
        if alike:
            _rename(work, alike, root, name)


def _take_another_as_entry(
    work: Work,
    root: Path,
    entry: PurePosixPath,
    given: dict[PurePosixPath, Path],
    languages: list[Language],
) -> None:
    """Rename a misnamed file to the entry, or the starter would be marked in its place."""
    texts = b"\n".join(head_of(file) or b"" for file in given.values())
    others = [
        file
        for file in work.origins
        if file.suffix.lower() == entry.suffix.lower()
        and file.parent == root
        and _name_in(root, file) not in given
        and not re.search(rb"(import|from|include)\W+%b\b" % _stem_pattern(file), texts)
    ]
    if others and (len(others) == 1 or entry in given):
        _rename(work, others, root, entry)
    elif entry not in given or _is_in_another_language(work, entry, languages):
        if work.problems:
            raise work.problems[0]
        found = names_of(work.origins.values()) or "no files"
        raise UnusableError(f"there is no {entry}: found {found}", kind=f"There is no {entry}")


def _is_in_another_language(work: Work, entry: PurePosixPath, languages: list[Language]) -> bool:
    """Say whether no file is in the entry's language. A script entry may start any language."""
    wanted = language_of(Path(entry), languages)
    return wanted is not None and wanted not in [
        language_of(one, languages) for one in work.origins
    ]


def _stem_pattern(file: Path) -> bytes:
    return re.escape(os.fsencode(file.stem))


def _rename(work: Work, candidates: list[Path], root: Path, name: PurePosixPath) -> None:
    if len(candidates) > 1:
        found = names_of(work.origins[file] for file in candidates)
        raise unclear(f"which file is {name}: {found}")
    origin, place = work.origins[candidates[0]], root / name
    if place.is_dir() or any(map(Path.is_file, place.parents)):
        raise UnusableError(f"something else is in the place of {name}", kind=f"There is no {name}")
    work.move(candidates[0], place, origin)
    work.notes.append(encodable(f"{name} (handed in as {origin.name})"))


def _make_room(work: Work, place: Path, provided: Path) -> None:
    for file in list(work.origins):
        if file.is_relative_to(place) or place.is_relative_to(file):
            origin = work.origins.pop(file)
            if not filecmp.cmp(file, provided, shallow=False):
                work.leave_out(origin.name, "the course's own file replaces it")
            file.unlink()
    shutil.rmtree(place, ignore_errors=True)
