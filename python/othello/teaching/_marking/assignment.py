"""Defines `Assignment`, the public class that loads, hands out and marks an assignment."""

import math
import os
import warnings
from collections.abc import Mapping
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

from othello import ArgumentError, OthelloError
from othello._results.journal import JOURNAL
from othello._sandbox.jobs import checked_executor
from othello._sandbox.watchdog import require_processes
from othello._support.arguments import MOST_JOBS, worker_count
from othello._support.files import PathLike, write_new_folder
from othello._support.toml import Keys, TomlFile
from othello.teaching._marking.report import AssignmentReport
from othello.teaching._marking.starters import FILE_NAME, new_files


# The methods import late, since loading pydantic would slow down every user of the teaching kit.
class Assignment:
    """A course's assignment. Its keywords are the keys of `assignment.toml`, which `load` reads.

    It has a `title`, a `task` and a `max_score`.

    >>> Assignment(task="agent", marks=[{"against": "level3", "games": 4, "points": 10}])
    <Assignment: 'Write an Othello agent', agent, out of 10>
    """

    def __init__(self, **keys: Any) -> None:
        self._set(_as_in_a_file(keys), Path.cwd(), None)

    def _set(self, tables: dict[str, Any], folder: Path, file: TomlFile | None) -> None:
        from othello.teaching._marking.terms import Terms
        from othello.teaching._marking.toml_tables import KeyMistakeError

        self._tables, self._folder = tables, folder
        try:
            self._terms = Terms.of(tables, folder)
        except KeyMistakeError as mistake:
            kind = OthelloError if file else ArgumentError
            raise kind(f"{_place_of(mistake.keys, file)}: {mistake.cause}") from None
        for key in self._terms.unused_limits():
            unused = f"{_place_of(['limits', key], file)}: none of the marks uses it"
            warnings.warn(unused, RuntimeWarning, stacklevel=3)

    @classmethod
    def load(cls, path: PathLike, **changes: Any) -> "Assignment":
        """Read an assignment from its file, from the file's folder, or from a folder of results.

        Keywords replace the file's keys, but `submission` and `limits` are merged with the file's
        tables. A mistake raises OthelloError, which names the key and the line.
        """
        file, path = None, Path(path)
        if (path / JOURNAL).exists():
            from othello.teaching._marking.marker import stored_assignment

            tables, folder = stored_assignment(path, changes.get("task"))
        else:
            file = TomlFile(path / FILE_NAME if path.is_dir() else path)
            tables, folder = file.tables, file.path.absolute().parent
        for key, value in _as_in_a_file(changes).items():
            is_table = isinstance(value, dict) and isinstance(tables.get(key), dict)
            tables = tables | {key: tables[key] | value if is_table else value}
        assignment = cls.__new__(cls)
        assignment._set(tables, folder, file)
        return assignment

    @classmethod
    def new(cls, folder: PathLike, task: str = "agent") -> "Assignment":
        """Write a working assignment, with its starter, to a new or empty `folder`."""
        write_new_folder(folder, new_files(task))
        return cls.load(folder)

    @staticmethod
    def schema() -> dict[str, Any]:
        """Return the JSON Schema of the file, with which an editor can check and complete it."""
        from othello.teaching._marking.terms import json_schema

        return json_schema()

    @property
    def title(self) -> str:
        return self._terms.title

    @property
    def task(self) -> str:
        """The task is what students write: `"agent"`, `"judge"` or `"functions"`."""
        return self._terms.task

    @property
    def max_score(self) -> float:
        return self._terms.max_score

    def __repr__(self) -> str:
        return f"<Assignment: {self.title!r}, {self.task}, out of {self.max_score:g}>"

    def handout(self, folder: PathLike) -> Path:
        """Write what students get to a new or empty `folder`, and return its path."""
        from othello.teaching._marking.handout import handout_files

        write_new_folder(
            folder, handout_files(self._terms, self._tables, self._folder, Path(folder))
        )
        return Path(folder)

    def mark_one(
        self,
        submission: PathLike,
        *,
        jobs: int | None = None,
        progress: bool | None = None,
        isolate: bool | None = None,
    ) -> AssignmentReport:
        """Build, run and mark one file, folder or zip, just as `mark` does.

        A mark that needs the class, the teacher or a withheld file is left out with a warning.
        This is meant for your own work, so it runs even on a machine without isolation, unless
        `isolate` is true here or in the file. Work that cannot be marked raises OthelloError.
        """
        require_processes()
        from othello.teaching._marking.marker import Marker

        workers = worker_count(jobs, "jobs", MOST_JOBS)
        marker = Marker(self._terms, self._tables, self._folder, isolate, workers, None, progress)
        return marker.mark_one(submission)

    def mark(
        self,
        download: PathLike,
        output: PathLike | None = None,
        *,
        resume: bool = False,
        layout: str | None = None,
        gradebook: PathLike | None = None,
        column: str | None = None,
        overwrite: bool = False,
        adjustments: PathLike | None = None,
        jobs: int | None = None,
        progress: bool | None = None,
        executor: Executor | None = None,
        isolate: bool | None = None,
    ) -> dict[str, AssignmentReport]:
        """Mark a class's folder or zip, and return the reports by name.

        `output` is a new folder for the results. With `resume` it may be an earlier run's folder:
        only new or changed work is run, and students missing from the download keep their marks.
        `layout` names the download's platform, if that is unclear. `gradebook` is a CSV from Canvas
        or Moodle, and the marks go in its `column`. Marks that somebody else entered there stay,
        unless you `overwrite` them. `adjustments` is a CSV of manual marks, penalties and appeals.
        Students who share a name are listed as `NAME (ID)`. Each member of a group has a report.

        `jobs` is how many jobs run at once, unless a Dask `Client` or other `executor` runs them.
        Work that cannot be isolated is not run, unless `isolate` is false here or in the file.
        """
        require_processes()
        from othello.teaching._marking.marker import ClassOptions, Marker

        workers = worker_count(jobs, "jobs", MOST_JOBS)
        executor = checked_executor(executor)
        marker = Marker(
            self._terms, self._tables, self._folder, isolate, workers, executor, progress
        )
        given = ClassOptions(layout, gradebook, column, overwrite, adjustments)
        return marker.mark_class(download, output, resume, given)


def _as_in_a_file(value: Any) -> Any:
    """Convert to TOML's types. `None` means no limit for a `seconds_` key, and drops any other."""
    if isinstance(value, Mapping):
        times = {key: math.inf for key in value if str(key).startswith("seconds_")}
        return times | {key: _as_in_a_file(one) for key, one in value.items() if one is not None}
    if isinstance(value, list | tuple):
        return list(map(_as_in_a_file, value))
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def _place_of(keys: Keys, file: TomlFile | None) -> str:
    name = ".".join(key for key in keys if isinstance(key, str))
    if file is None:
        return "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in keys)[1:]
    line = file.line_of(keys)
    return f"{file.path}, line {line}: {name}" if line else f"{file.path}: {name}"
