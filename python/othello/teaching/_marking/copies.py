"""Holds built work, and gives each job a fresh copy that can import only what is allowed."""

import contextlib
import io
import os
import re
import shutil
import tarfile
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Any, Literal, NoReturn, TypeAlias

from othello import _guest, _weights_file, othello
from othello._guest.faults import Fault
from othello._guest.refusal import REFUSAL_VARIABLE
from othello._hosting.functions import PACKAGE_HOME, RUNNER, FunctionHost, request
from othello._hosting.host import Host
from othello._hosting.programs import ProgramHost, variables_for
from othello._sandbox.cell import Cell, new_cell
from othello._sandbox.child import Launch
from othello._sandbox.commands import filled, this_python
from othello._sandbox.isolation import best_means, check_view
from othello._sandbox.jobs import MachineError, TryAloneError
from othello._sandbox.limits import MIB, Limits
from othello._sandbox.view import View
from othello.players import Clock
from othello.teaching._exercises.statements import SEARCH_EXERCISES
from othello.teaching._marking.course import is_tool
from othello.teaching._marking.unpacking import UnusableError

# How much of the othello package work may use. "names" lets it import the names but not use them.
Access: TypeAlias = Literal["none", "names", "rules", "all"]

_GUEST, _PACKAGE = Path(_guest.FOLDER), Path(_guest.PACKAGE)
_REFUSAL = "refused"
_USUAL_RECURSION_LIMIT = 1000
_SHORTAGE = re.compile(
    "No space left|quota exceeded|Too many open files|temporarily unavailable|Cannot allocate"
)
_LEAST_FREE_SPACE = 8 * MIB


class Confinement:
    """Sets what isolated work can see: the `tools` and the `shown` files, but no `private` path."""

    def __init__(
        self, is_isolated: bool, tools: list[str], shown: list[Path], private: Iterable[Path]
    ) -> None:
        self.is_isolated = is_isolated
        secrets = [*private, Path.cwd(), Path(tempfile.gettempdir())]

        def view(ours: Path, *forbidden: Path) -> View:
            return View(tuple(tools), (*shown, ours), (*secrets, *forbidden))

        nothing = view(_GUEST, _PACKAGE)
        rules = view(_PACKAGE, Path(_weights_file()), _PACKAGE / "teaching")
        self.views = {"none": nothing, "names": nothing, "rules": rules, "all": view(_PACKAGE)}

    @property
    def name(self) -> str:
        return best_means().name if self.is_isolated else "none"

    def check(self) -> None:
        """Raise if isolation is wanted but does not work, so that nothing runs without it."""
        if self.is_isolated:
            for view in set(self.views.values()):
                check_view(view)

    def cell(self, access: Access) -> AbstractContextManager[Cell]:
        return new_cell(best_means() if self.is_isolated else None, self.views[access])


def launch_in(cell: Cell, command: list[str], folder: Path, access: Access, seed: int) -> Launch:
    stand_in = [] if access == "all" else [_GUEST / access]
    variables = variables_for(seed) | {"ONLINE_JUDGE": "1", "PYTHONUTF8": "1"}
    variables |= _first_on("PYTHONPATH", _GUEST / "startup", *stand_in)
    variables |= _first_on("CPLUS_INCLUDE_PATH", _GUEST / "include")
    return Launch(
        command, folder, variables | {REFUSAL_VARIABLE: str(cell.folder / _REFUSAL)}, cell
    )


def places_in(home: Path) -> dict[str, str]:
    """Return the values of the placeholders that a build and its copies have in common."""
    program = home / "built" / ("program.exe" if os.name == "nt" else "program")
    return {"program": str(program), "folder": str(home / "built"), "python": this_python()}


def make_runnable(file: Path, home: Path, name: str) -> None:
    """Make `file` executable, since archives lose the mode. On Windows its name may add .exe."""
    if not (file.is_file() or (os.name == "nt" and os.path.isfile(f"{file}.exe"))):
        raise UnusableError(f"there is no {name} to run", kind="There is no program to run")
    if file.is_file() and file.resolve().is_relative_to(home):
        file.chmod(0o755)


def _put(folder: Path, name: PurePosixPath, content: bytes) -> None:
    """Write a file into `folder`, without following any link that a build left to lead outside."""
    file = folder / name
    if (
        file.is_dir()
        or not file.parent.is_dir()
        or not file.parent.resolve().is_relative_to(folder.resolve())
    ):
        raise UnusableError(f"something else is in the place of {name}")
    file.unlink(missing_ok=True)
    file.write_bytes(content)


def _first_on(variable: str, *folders: Path) -> dict[str, str]:
    paths = [*map(str, folders), os.environ.get(variable)]
    return {variable: os.pathsep.join(filter(None, paths))}


def check_for_shortage(errors: str, is_alone: bool) -> None:
    """Raise if the work's `errors` may be due to a lack of disk, memory or other resources."""
    if shutil.disk_usage(tempfile.gettempdir()).free < _LEAST_FREE_SPACE:
        raise MachineError("the disk for temporary files is full")
    if _SHORTAGE.search(errors) and not is_alone:
        raise TryAloneError


class Snapshot:
    """Keeps a folder's files in a tar. Its pickle holds the tar's bytes, for another machine."""

    def __init__(self, tar: Path | bytes) -> None:
        self._tar = tar

    @classmethod
    def of(cls, folder: Path, tar: Path) -> "Snapshot":
        with tarfile.open(tar, "w", format=tarfile.GNU_FORMAT) as archive:
            for entry in folder.iterdir():
                if entry.name != _REFUSAL:
                    archive.add(entry, entry.name)
        return cls(tar)

    def unpack(self, folder: Path) -> None:
        file = open(self._tar, "rb") if isinstance(self._tar, Path) else io.BytesIO(self._tar)  # noqa: SIM115
        with file, tarfile.open(fileobj=file, mode="r:") as archive:
            # We made this tar without following links, so no member can lead out of the folder.
            archive.extraction_filter = lambda member, _: member
            archive.extractall(folder, numeric_owner=True)

    def __reduce__(self) -> tuple[Any, ...]:
        return Snapshot, (self._tar.read_bytes() if isinstance(self._tar, Path) else self._tar,)


@dataclass(frozen=True)
class Built:
    """Describes work that is ready to run. Its paths are under `home`, which differs in each copy.

    It runs in `folder`. An agent is played through the `adapter` if there is one, then the function
    in `python_file` if `is_function` is true, and otherwise the `command`.
    """

    snapshot: Snapshot
    home: Path
    folder: Path
    command: list[str]
    python_file: Path | None
    provided: list[Path]
    adapter: Path | None = None
    player_name: str | None = None  # It names the function or class in the adapter or file.
    is_function: bool = False

    def moved_to(self, home: Path) -> "Built":
        def moved(path: Path) -> Path:
            return home / path.relative_to(self.home)

        return replace(
            self,
            home=home,
            folder=moved(self.folder),
            command=[word.replace(str(self.home), str(home)) for word in self.command],
            python_file=self.python_file and moved(self.python_file),
            provided=list(map(moved, self.provided)),
            adapter=self.adapter and moved(self.adapter),
        )


@dataclass(frozen=True)
class Prepared:
    """Holds one student's built `work`, or the reason it is unusable, and the files `marked`."""

    work: Built | UnusableError
    confinement: Confinement
    language: str
    marked: list[str]
    left_out: list[str]
    source: str  # This hash is equal for work that differs only in comments and spacing.


class Copies:
    """Runs fresh copies of some work for one job, and notes whether an import was refused.

    If the work fails, `errors` gets its own error output, or else its compiler's.
    """

    def __init__(self, prepared: Prepared, access: Access) -> None:
        self.was_refused = False
        self.errors = prepared.work.details if isinstance(prepared.work, UnusableError) else None
        self._prepared, self._access = prepared, access

    @contextlib.contextmanager
    def _copy(self, has_positions: bool) -> Iterator[tuple[Built, Cell]]:
        """Unpack a fresh copy. A process that is sent positions always sees the rules' files."""
        work = self._prepared.work
        if isinstance(work, UnusableError):
            raise UnusableError(work.summary, work.details, work.kind)
        seen = "rules" if has_positions and self._access != "all" else self._access
        with self._prepared.confinement.cell(seen) as cell:
            work.snapshot.unpack(cell.folder)
            try:
                yield work.moved_to(cell.folder), cell
            finally:
                self.was_refused |= os.path.lexists(cell.folder / _REFUSAL)

    @contextlib.contextmanager
    def program(self, seed: int) -> Iterator[Launch]:
        with self._copy(has_positions=False) as (built, cell):
            yield launch_in(cell, built.command, built.folder, self._access, seed)

    @contextlib.contextmanager
    def command(self, words: list[str], files: dict[str, bytes], seed: int) -> Iterator[Launch]:
        """Add `files` to a fresh copy of the work, and yield the launch of a teacher's test."""
        with self._copy(has_positions=False) as (built, cell):
            for name, content in files.items():
                _put(built.folder, PurePosixPath(name), content)
            values = places_in(built.home)
            command = [filled(word, values) for word in words]
            if is_tool(words[0]):
                if not shutil.which(words[0]):
                    raise MachineError(f"{words[0]} is not installed")
            elif words[0] != "{python}":
                make_runnable(built.folder / command[0], built.home, words[0])
            yield launch_in(cell, command, built.folder, self._access, seed)

    @contextlib.contextmanager
    def function(self, name: str, seed: int, limits: Limits) -> Iterator[FunctionHost]:
        """Host the function for an exercise."""
        has_positions = name in SEARCH_EXERCISES
        with self._copy(has_positions) as (built, cell):
            if built.python_file is None:
                raise UnusableError(f"{name} must be a function in Python", kind="It is not Python")
            load = request("load_work", str(built.python_file), name=name)
            with self._hosted(cell, built, load, has_positions, seed, limits) as host:
                yield host

    @contextlib.contextmanager
    def agent(self, seed: int, limits: Limits) -> Iterator[Host]:
        work = self._prepared.work
        if isinstance(work, UnusableError):
            yield _UnusableHost(work)
        elif work.adapter or work.is_function:
            with self._copy(has_positions=True) as (built, cell):
                load = request(
                    "load_work",
                    str(built.adapter or built.python_file),
                    name=built.player_name,
                    hides_package=self._access == "none" and not built.adapter,
                    provided=list(map(str, built.provided)),
                    command=built.command if built.adapter else None,
                )
                with self._hosted(cell, built, load, True, seed, limits) as host:
                    yield host
        else:
            with (
                self.program(seed) as launch,
                contextlib.closing(ProgramHost(launch, limits)) as one,
            ):
                yield one

    def _hosted(
        self, cell: Cell, built: Built, load: str, has_positions: bool, seed: int, limits: Limits
    ) -> AbstractContextManager[FunctionHost]:
        home = PACKAGE_HOME if self._access == "all" else str(_GUEST / "rules")
        set_up = request(
            "set_up", seed, home if has_positions else None, [], _USUAL_RECURSION_LIMIT
        )
        launch = launch_in(cell, RUNNER, built.folder, self._access, seed)
        host = FunctionHost(launch, limits, set_up, load, is_adapter=bool(built.adapter))
        return contextlib.closing(host)


class _UnusableHost(Host):
    def __init__(self, error: UnusableError) -> None:
        super().__init__()
        self._error = error

    def load(self) -> NoReturn:
        raise Fault("not_run", self._error.summary, self._error.details or None)

    def answer(self, game: othello, clock: Clock) -> NoReturn:
        self.load()
