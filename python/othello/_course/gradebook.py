"""A folder of results: a journal from which long work is resumed, and the marks in every form."""

import contextlib
import errno
import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from othello import ArgumentError, OthelloError
from othello._course.upload import FEEDBACK, UPLOAD, Result, Upload
from othello._support.files import PathLike, check_unused, check_writable, remove_drafts, write_text
from othello._support.spreadsheets import guarded, table_text
from othello._support.text import printable

# A line of JSON for the settings, and then one for each entry.
_JOURNAL = "progress.jsonl"
_VERSION = 1
_OPTIONS = "options.json"
# Its name makes it no part of a folder that must be empty.
_LOCK = ".othello-lock"
_RESULTS = {
    *(_JOURNAL, _OPTIONS, UPLOAD, FEEDBACK),
    *("marks.csv", "marks.json", "reports", "gradescope", "index.html", "games.pgn"),
}
# A large class's table is written about this often, or the time for it would grow with the square.
_TABLES_IN_A_RUN = 50

Number = TypeVar("Number", int, float)
Container = TypeVar("Container")


class Student(NamedTuple):
    """As the learning platform knows them. Two may share a `name`, but never an `id`."""

    name: str
    id: str = ""
    language: str = ""
    is_late: bool | None = None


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


class _UsualInt(int):
    pass


class _UsualFloat(float):
    pass


def usual(default: Number) -> Number:
    """An argument's default, which a resumed run can tell from the same number when it is given."""
    return cast(Number, _UsualInt(default) if isinstance(default, int) else _UsualFloat(default))


def is_usual(value: object) -> bool:
    return isinstance(value, _UsualInt | _UsualFloat)


class Gradebook:
    """`settings` are those that all results share, and `options` those that a later run may change.

    Nothing is written until there is a result.
    """

    def __init__(self, path: Path, kind: str, *, resume: bool) -> None:
        self.path = path
        self.settings: dict[str, Any] = {}
        self.options: dict[str, Any] = {}
        self.entries: list[dict[str, Any]] = []
        self.upload: Upload | None = None
        self._kind = kind
        self._has_saved_options = False
        self._stems: dict[str, str] = {}
        self._written: dict[str, Mark] = {}
        if resume and (path / _JOURNAL).exists():
            self._load()
            remove_drafts(path)
        elif (path / _JOURNAL).exists():
            reason = "already exists; add --resume to go on with it, or give a new folder"
            raise FileExistsError(errno.EEXIST, reason, os.fspath(path))
        else:
            check_unused(path)

    def recalled(self, name: str, given: Any, *, is_none_given: bool = False) -> Any:
        """What the folder's earlier run had for this argument, unless it is `given` now."""
        if not is_usual(given) and (given is not None or is_none_given):
            return given
        return (self.settings | self.options).get(name, given)

    def recalled_here(self, name: str, given: Any) -> Any:
        """The same, for words that may name files in the earlier run's current folder."""
        stored, folder = self.recalled(name, given), self.options.get("current_folder")
        if stored is not given and folder not in (None, os.getcwd()):
            raise ArgumentError(
                f"{self.path} was begun in {folder}; resume from there, or give its {name} again"
            )
        return stored

    def earlier_marks(self) -> list[dict[str, Any]]:
        """The rows that the last run wrote, if it came to an end."""
        return self._read_json("marks.json", list)

    def _read_json(self, name: str, kind: type[Container]) -> Container:
        try:
            value = json.loads((self.path / name).read_bytes())
        except FileNotFoundError:
            return kind()
        except ValueError as error:
            raise OthelloError(f"{self.path / name} is damaged: {error}") from None
        if not isinstance(value, kind):
            raise OthelloError(f"{self.path / name} is damaged: it holds no {kind.__name__}")
        return value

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
        self.options = self._read_json(_OPTIONS, dict)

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
        self._begin()
        with open(self.path / _JOURNAL, "a", encoding="utf-8", newline="") as file:
            # The line end comes first, to close any line that a kill cut short.
            file.write(f"\n{json.dumps(entry)}")

    def _begin(self) -> None:
        if not (self.path / _JOURNAL).exists():
            head = {"kind": self._kind, "version": _VERSION, "settings": self.settings}
            write_text(self.path / _JOURNAL, json.dumps(head))
        if not self._has_saved_options:
            write_json(self.path / _OPTIONS, self.options)
            self._has_saved_options = True

    def write_new_mark(self, marks: Mapping[str, Mark], label: str) -> None:
        """One student's files, and now and then the table."""
        self._write_student(marks, label)
        if (len(self._written) - 1) % (len(marks) // _TABLES_IN_A_RUN + 1) == 0:
            self._write_table(marks)

    def write_marks(self, marks: Mapping[str, Mark], page: str) -> None:
        self._begin()
        self._write_table(marks)
        write_json(self.path / "marks.json", list(map(_row, marks.values())))
        for label, mark in marks.items():
            if self._written.get(label) is not mark:
                self._write_student(marks, label)
        write_text(self.path / "index.html", page)
        if self.upload:
            self.upload.write(self.path, map(_result, marks.values()))

    def remove_files_of(self, label: str) -> None:
        stem = _file_stems([label])[label]
        for file in (_report_file(stem), f"gradescope/{stem}.json"):
            (self.path / file).unlink(missing_ok=True)

    def _write_table(self, marks: Mapping[str, Mark]) -> None:
        rows = list(map(_row, marks.values()))
        cells = [[_cell(column, value) for column, value in row.items()] for row in rows]
        write_text(self.path / "marks.csv", table_text([rows[0], *cells]))

    def _write_student(self, marks: Mapping[str, Mark], label: str) -> None:
        self._stems = self._stems or _file_stems(marks)
        stem, mark = self._stems[label], marks[label]
        write_text(self.path / _report_file(stem), mark.report)
        results, score = self.path / "gradescope" / f"{stem}.json", mark.columns["score"]
        if score is None:
            results.unlink(missing_ok=True)
        else:
            write_json(results, for_gradescope(score, mark.parts, output=mark.report))
        self._written[label] = mark


@contextlib.contextmanager
def open_gradebook(path: PathLike | None, kind: str, *, resume: bool) -> Iterator[Gradebook | None]:
    """No other run can use the folder meanwhile. If this one keeps nothing, it leaves nothing."""
    if path is None:
        if resume:
            raise ArgumentError("resume needs the output folder of the earlier run")
        yield None
        return
    folder = Path(path)
    if folder.is_file():
        check_unused(folder)
    made = [one for one in [folder, *folder.absolute().parents] if not one.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with _locked(folder):
            yield Gradebook(folder, kind, resume=resume)
    finally:
        for one in made:
            with contextlib.suppress(OSError):
                one.rmdir()


@contextlib.contextmanager
def _locked(folder: Path) -> Iterator[None]:
    if sys.platform == "emscripten":  # A browser runs one thing at a time, and has no locks.
        yield
        return
    import filelock

    check_writable(folder / _JOURNAL, shown_as=folder)
    lock = filelock.FileLock(folder / _LOCK, timeout=0)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise OthelloError(f"another run is using {folder}; wait for it to end") from None
    try:
        yield
    finally:
        with contextlib.suppress(OSError):  # Windows removes it on release instead.
            (folder / _LOCK).unlink()
        lock.release()


def holds_only_results(folder: Path) -> bool:
    """Whether it is a gradebook's, or has nothing but such folders in it."""
    if not os.path.isdir(folder) or folder.is_symlink():
        return False
    names = set(os.listdir(folder))
    shown = {name for name in names if not name.startswith(".")}
    if names & {_JOURNAL, _LOCK}:
        return shown <= _RESULTS
    return bool(shown) and all(holds_only_results(folder / name) for name in shown)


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


def _result(mark: Mark) -> Result:
    return Result(mark.student.name, mark.student.id, mark.columns["score"], mark.report)


def _cell(column: str, value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.10g}"
    if isinstance(value, str):
        return guarded(printable(value), is_name=column == "name")
    return value


def report_files(labels: Iterable[str]) -> dict[str, str]:
    """Where in the folder each student's report is."""
    return {label: _report_file(stem) for label, stem in _file_stems(labels).items()}


def _report_file(stem: str) -> str:
    return f"reports/{stem}.txt"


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
