"""A folder of results: a journal from which long work is resumed, and the marks in every form."""

import contextlib
import errno
import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from othello import OthelloError
from othello._support.arguments import ArgumentError
from othello._support.files import PathLike, check_unused, check_writable, remove_drafts, write_text
from othello._support.spreadsheets import guarded, table_text
from othello._support.text import printable

# A line of JSON for the settings, and then one for each entry.
_JOURNAL = "progress.jsonl"
_VERSION = 1


class Student(NamedTuple):
    """As the learning platform knows them. Two may share a `name`, but never an `id`."""

    name: str
    id: str = ""
    language: str = ""
    is_late: bool = False


class Part(NamedTuple):
    """What Gradescope calls a test."""

    name: str
    score: float
    max_score: float
    status: str | None = None
    output: str | None = None


class Mark(NamedTuple):
    """`columns` are the table's own to this kind of work. Their `score` is `None` for no mark."""

    student: Student
    columns: Mapping[str, Any]
    parts: list[Part]
    report: str


class Gradebook:
    """Opening one changes nothing, but shows whether it can be used."""

    def __init__(self, path: PathLike, kind: str, *, resume: bool) -> None:
        self.path = Path(path)
        self.settings: dict[str, Any] = {}
        self.entries: list[dict[str, Any]] = []
        self._kind = kind
        if resume and (self.path / _JOURNAL).exists():
            self._load()
            remove_drafts(self.path)
        elif (self.path / _JOURNAL).exists():
            reason = "already exists; add --resume to go on with it, or give a new folder"
            raise FileExistsError(errno.EEXIST, reason, os.fspath(path))
        else:
            check_unused(path)
        nearest = next(filter(Path.exists, [self.path, *self.path.absolute().parents]))
        check_writable(nearest / _JOURNAL, shown_as=path)

    def _load(self) -> None:
        lines = (self.path / _JOURNAL).read_bytes().splitlines()
        entries = []
        for line in lines:
            with contextlib.suppress(ValueError):  # A line that was cut short is done again.
                entries.append(json.loads(line))
        head = entries[0] if entries and isinstance(entries[0], dict) else {}
        if head.get("kind") != self._kind or head.get("version") != _VERSION:
            raise OthelloError(
                f"{self.path} does not hold a {self._kind} that this release can resume"
            )
        self.settings, self.entries = head["settings"], entries[1:]

    def require(self, **settings: object) -> None:
        """Refuse to mix results that were reached under other settings."""
        stored = json.loads(json.dumps(settings))
        for name, value in self.settings.items():
            if stored.get(name) != value:
                raise ArgumentError(
                    f"{self.path} was begun with other {name} ({str(value)[:60]});"
                    " resume with the same, or give a new folder"
                )
        self.settings = stored

    def keep(self, entry: dict[str, Any]) -> None:
        journal = self.path / _JOURNAL
        if not journal.exists():
            head = {"kind": self._kind, "version": _VERSION, "settings": self.settings}
            write_text(journal, json.dumps(head))
        with open(journal, "a", encoding="utf-8", newline="") as file:
            # The line end comes first, to close any line that a kill cut short.
            file.write(f"\n{json.dumps(entry)}")

    def write_marks(self, marks: Mapping[str, Mark], *, changed: str | None = None) -> None:
        """The tables, and each student's files, or only those of the one that has `changed`."""
        rows = list(map(_row, marks.values()))
        cells = [[_cell(column, value) for column, value in row.items()] for row in rows]
        write_text(self.path / "marks.csv", table_text([rows[0], *cells]))
        if changed is None:
            write_json(self.path / "marks.json", rows)
        for label, stem in _file_stems(marks).items():
            if changed in (None, label):
                self._write_student(stem, marks[label])

    def write_page(self, page: str) -> None:
        write_text(self.path / "index.html", page)

    def _write_student(self, stem: str, mark: Mark) -> None:
        write_text(self.path / "reports" / f"{stem}.txt", mark.report)
        results, score = self.path / "gradescope" / f"{stem}.json", mark.columns["score"]
        if score is None:
            results.unlink(missing_ok=True)
        else:
            write_json(results, for_gradescope(score, mark.parts, output=mark.report))


def open_gradebook(path: PathLike | None, kind: str, *, resume: bool) -> Gradebook | None:
    if resume and path is None:
        raise ArgumentError("resume needs the output folder of the earlier run")
    return None if path is None else Gradebook(path, kind, resume=resume)


def for_gradescope(
    score: float, parts: list[Part], *, output: str | None = None, visibility: str | None = None
) -> dict[str, Any]:
    """The contents of Gradescope's results.json."""

    def given(**fields: object) -> dict[str, object]:
        return {name: value for name, value in fields.items() if value is not None}

    tests = [given(**part._asdict(), visibility=visibility) for part in parts]
    return given(score=score, output=output, visibility=visibility, tests=tests)


def write_json(path: PathLike, value: object) -> None:
    write_text(path, json.dumps(value, indent=2) + "\n")


def _row(mark: Mark) -> dict[str, Any]:
    name, id, language, is_late = mark.student
    return {"name": name, **mark.columns, "id": id, "language": language, "late": is_late}


def _cell(column: str, value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.10g}"
    if isinstance(value, str):
        return guarded(printable(value), is_name=column == "name")
    return value


def _file_stems(names: Iterable[str]) -> dict[str, str]:
    """For each name, one that any file system takes and that differs from the others there."""
    stems: dict[str, str] = {}
    taken = set()
    for name in names:
        safe = "".join("_" if char in '/\\:*?"<>|' or char < " " else char for char in name)
        stem = safe.encode(errors="replace")[:200].decode(errors="ignore").lstrip(".") or "_"
        while stem.casefold() in taken:
            stem += "_"
        taken.add(stem.casefold())
        stems[name] = stem
    return stems
