"""A folder that keeps each result of long work as it finishes, so that the work can be resumed."""

import contextlib
import errno
import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from othello import OthelloError
from othello._support.arguments import ArgumentError
from othello._support.files import PathLike, check_unused, check_writable, remove_drafts, write_text

# A line of JSON for the settings, and then one for each result.
_JOURNAL = "progress.jsonl"
_VERSION = 1


class ResultsFolder:
    """Opening one changes nothing, but shows whether it can be used."""

    def __init__(self, path: PathLike, kind: str, *, resume: bool) -> None:
        self.path = Path(path)
        self.settings: dict[str, Any] = {}
        self.results: list[dict[str, Any]] = []
        self._kind = kind
        if resume and (self.path / _JOURNAL).exists():
            self._load()
            remove_drafts(self.path)
        elif (self.path / _JOURNAL).exists():
            reason = "already exists; add --resume to go on with it, or give a new folder"
            raise FileExistsError(errno.EEXIST, reason, os.fspath(path))
        else:
            check_unused(path)
        nearest = next(
            folder for folder in [self.path, *self.path.absolute().parents] if folder.exists()
        )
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
        self.settings, self.results = head["settings"], entries[1:]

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

    def keep(self, result: dict[str, Any]) -> None:
        journal = self.path / _JOURNAL
        if not journal.exists():
            head = {"kind": self._kind, "version": _VERSION, "settings": self.settings}
            write_text(journal, json.dumps(head))
        with open(journal, "a", encoding="utf-8", newline="") as file:
            # The line end comes first, to close any line that a kill cut short.
            file.write(f"\n{json.dumps(result)}")

    def write(self, name: str, text: str) -> None:
        write_text(self.path / name, text)


def file_stems(names: Iterable[str]) -> dict[str, str]:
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
