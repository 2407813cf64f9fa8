"""The journal, which keeps each result as it comes, so that long work can be resumed."""

import contextlib
import dataclasses
import errno
import hashlib
import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from othello import ArgumentError, OthelloError, Position
from othello._support.files import PathLike, check_unused, check_writable, remove_drafts, write_text

R = TypeVar("R")

# The journal has one line of JSON for its kind and version, and then one for each result.
JOURNAL = "progress.jsonl"
VERSION_1_JOURNAL = "progress.v1.jsonl"
OPTIONS = "options.json"
# The check that a folder is empty ignores a file with this name.
LOCK = ".othello-lock"
_VERSION = 2


def key_of(*facts: object) -> str:
    """Hash all that a result depends on. Stored journals use these keys, so never change this."""
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:32]


class Stored(NamedTuple):
    """A stored journal as plain data. Version 1 kept its `options` in the journal's first line."""

    kind: str
    version: int
    options: dict[str, Any]
    entries: list[dict[str, Any]]

    @classmethod
    def read(cls, folder: Path) -> "Stored":
        lines = []
        for line in (folder / JOURNAL).read_bytes().splitlines():
            with contextlib.suppress(ValueError):  # A cut-off line's job is run again.
                lines.append(json.loads(line, object_hook=_with_positions))
        head, *entries = [line for line in lines if isinstance(line, dict)] or [{}]
        if head.get("version") not in (1, _VERSION) or "kind" not in head:
            raise OthelloError(f"{folder} does not hold results that this release can open")
        options = head.get("settings", {}) | read_json(folder / OPTIONS, dict)
        return cls(head["kind"], head["version"], options, entries)


class Journal(Generic[R]):
    """Holds a run's `options` and its `results` by key. With no `folder`, it writes nothing.

    A journal of version 1 has different keys, so it is put in `version_1` to be migrated.
    """

    def __init__(self, folder: Path | None, kind: str, record: type[R], resume: bool) -> None:
        self.folder, self._kind, self._record = folder, kind, record
        self.results: dict[str, R] = {}
        self.options: dict[str, Any] = {}
        self.version_1: Stored | None = None
        self._is_saved = False
        if folder and (folder / JOURNAL).exists():
            if not resume:
                reason = "already exists; add --resume to go on with it, or give a new folder"
                raise FileExistsError(errno.EEXIST, reason, os.fspath(folder))
            self._load(Stored.read(folder))
            remove_drafts(folder)
        elif folder:
            check_unused(folder)

    def _load(self, stored: Stored) -> None:
        if stored.version == 1:
            self.version_1 = stored
        elif stored.kind != self._kind:
            raise OthelloError(f"{self.folder} holds the results of another kind of run")
        else:
            self.options = stored.options
            entries = self.checked(list[tuple[str, self._record]], _pairs(stored))  # type: ignore[name-defined]
            self.results = dict(entries)

    def checked(self, kind: Any, data: object) -> Any:
        """Validate stored `data` and convert it to the type `kind`."""
        import pydantic  # It is slow to load, and only a resumed run needs it.

        adapter = pydantic.TypeAdapter(list[kind], config={"arbitrary_types_allowed": True})
        try:
            return adapter.validate_python([data])[0]
        except pydantic.ValidationError as error:
            first = error.errors()[0]
            place = ".".join(map(str, first["loc"][1:]))
            raise OthelloError(f"{self.folder} is damaged: {place}: {first['msg']}") from None

    def keep(self, key: str, result: R) -> None:
        self.save()
        self.results[key] = result
        if self.folder:
            with open(self.folder / JOURNAL, "a", encoding="utf-8", newline="") as file:
                file.write(_line(key, result))

    def save(self, *, again: bool = False) -> None:
        """Write the options and start the journal. A run that never saves leaves no files."""
        if self.folder is None or (self._is_saved and not again):
            return
        journal = self.folder / JOURNAL
        if self.version_1 and not self._is_saved:
            write_text(self.folder / VERSION_1_JOURNAL, journal.read_text(encoding="utf-8"))
        if not self._is_saved and (self.version_1 or not journal.exists()):
            head = json.dumps({"kind": self._kind, "version": _VERSION})
            write_text(journal, head + "".join(_line(*item) for item in self.results.items()))
        write_json(self.folder / OPTIONS, self.options)
        self._is_saved = True


def _pairs(stored: Stored) -> list[tuple[object, object]]:
    return [(entry.get("key"), entry.get("result")) for entry in stored.entries]


def _line(key: str, result: Any) -> str:
    """Format an entry. The newline comes first, to end any line that a killed run left cut off."""
    entry = {"key": key, "result": dataclasses.asdict(result)}
    return f"\n{json.dumps(entry, default=Position.obf)}"


def _with_positions(fields: dict[str, Any]) -> dict[str, Any]:
    names = [name for name in ("position", "start") if isinstance(fields.get(name), str)]
    return fields | {name: Position(fields[name]) for name in names}


def read_json(path: Path, kind: type[R]) -> R:
    """Read a JSON value of type `kind`. A missing file gives an empty value."""
    try:
        value = json.loads(path.read_bytes())
    except FileNotFoundError:
        return kind()
    except ValueError as error:
        raise OthelloError(f"{path} is damaged: {error}") from None
    if not isinstance(value, kind):
        raise OthelloError(f"{path} is damaged: it holds no {kind.__name__}")
    return value


def write_json(path: PathLike, value: object) -> None:
    write_text(path, json.dumps(value, indent=2, default=dataclasses.asdict) + "\n")


@contextlib.contextmanager
def open_journal(
    path: PathLike | None, kind: str, record: type[R], *, resume: bool
) -> Iterator[Journal[R]]:
    """Open the journal in the folder `path`, and lock the folder against other runs."""
    if path is None:
        if resume:
            raise ArgumentError("resume needs the output folder of the earlier run")
        yield Journal(None, kind, record, resume)
        return
    folder = Path(path)
    if folder.is_file():
        check_unused(folder)
    made = [one for one in [folder, *folder.absolute().parents] if not one.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with _locked(folder):
            yield Journal(folder, kind, record, resume)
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

    check_writable(folder / JOURNAL, shown_as=folder)
    lock = filelock.FileLock(folder / LOCK, timeout=0)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise OthelloError(f"another run is using {folder}; wait for it to end") from None
    try:
        yield
    finally:
        with contextlib.suppress(OSError):  # Windows removes it on release instead.
            (folder / LOCK).unlink()
        lock.release()
