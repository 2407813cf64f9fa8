"""Runs a submission under bubblewrap, with no network and nothing in sight that it does not need.

Only the submission's own scratch folder is mounted for writing. Nothing inside that is ever the
source of a mount, since the submission could have replaced it with a link.
"""

import functools
import os
import re
import shutil
import site
import sys
import tempfile
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from othello import OthelloError
from othello._course.imports import Imports
from othello._support.files import PathLike
from othello._support.processes.child import this_python
from othello._support.processes.limits import Limits
from othello._support.processes.run import Program
from othello._support.processes.watchdog import scratch_folder

_PACKAGE = Path(os.path.abspath(__file__)).parent.parent
_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64")
# The rest of /etc may hold passwords, which a teacher who is root can read.
_SETTINGS = re.compile(
    r"alternatives|ld\.so\..*|java.*|py(thon|py).*|crypto-policies|localtime|passwd|group"
)
# A folder such as ~/.local or ~/.cargo holds private files beside these.
_INSTALLED = re.compile(r"bin|lib(64|exec)?|include|conf|pyvenv\.cfg|.*-linux-gnu")
_KEPT_VARIABLES = re.compile(
    r"PATH|HOME|LANG(UAGE)?|LC_\w+|TZ|LD_LIBRARY_PATH|JAVA_HOME|RUSTUP_\w+|OTHELLO_\w+"
)
_MOST_LINKS = 10


@dataclass(frozen=True)
class Isolation:
    """`tools` are the compilers and interpreters. What is `private` is hidden wherever it lies."""

    bubblewrap: str
    tools: tuple[str, ...]
    private: tuple[Path, ...]

    def wrapper(
        self, scratch: Path, folder: Path, imports: Imports, variables: Iterable[str] = ()
    ) -> list[str]:
        """The words to put before a command. `variables` are those that it will be given."""
        shown, hidden = [*self._installed], [*self.private]
        if imports == "none":
            shown, hidden = [*shown, _PACKAGE / "_course" / "include"], [*hidden, _PACKAGE]
        else:
            shown += [_PACKAGE]
            hidden += [] if imports == "all" else [_PACKAGE / "teaching"]
        empty = {Path("/tmp"), Path.home()} - {Path("/")}
        mounts: dict[Path, list[str | Path]] = {path: ["--tmpfs", path] for path in empty}
        mounts |= dict(_masks(hidden, shown))
        mounts |= {path: _read_only(path) for path in shown}
        mounts[scratch] = ["--bind", scratch, scratch]

        # Bubblewrap's own environment can be read from inside, so `env` clears it first.
        unwanted = [name for name in os.environ if not _KEPT_VARIABLES.fullmatch(name)]
        words: list[object] = ["env", *(f"-u{name}" for name in unwanted if name not in variables)]
        words += [self.bubblewrap, "--unshare-all", "--cap-drop", "ALL"]
        for path in sorted(mounts, key=lambda path: len(path.parts)):
            words += mounts[path]
        words += ["--proc", "/proc", "--dev", "/dev", "--remount-ro", "/", "--chdir", folder, "--"]
        return list(map(str, words))

    @functools.cached_property
    def _installed(self) -> list[Path]:
        paths = [*map(Path, _SYSTEM), *_entries_named(Path("/etc"), _SETTINGS)]
        homes = {Path(sys.prefix), Path(sys.base_prefix)}
        own = {Path(folder) for folder in [*site.getsitepackages(), site.getusersitepackages()]}
        own.add(Path(os.environ.get("RUSTUP_HOME", Path.home() / ".rustup")))
        for tool in [sys.executable, *self.tools]:
            homes |= {file.parent.parent for file in _links(tool) if file.parent.name == "bin"}
            own |= set(_links(tool)) if os.path.isabs(tool) else set()
        own.update(entry for home in homes for entry in _entries_named(home, _INSTALLED))
        for path in sorted(Path(os.path.abspath(one)) for one in own):
            if not any(map(path.is_relative_to, paths)):
                paths.append(path)
        return list(filter(os.path.exists, paths))


def _entries_named(folder: Path, names: re.Pattern[str]) -> list[Path]:
    return sorted(entry for entry in folder.glob("*") if names.fullmatch(entry.name))


def _links(tool: str) -> Iterator[Path]:
    """Where the tool is, and each file that it leads to."""
    if found := shutil.which(tool):
        file = Path(os.path.abspath(found))
        for _ in range(_MOST_LINKS):
            yield file
            if not file.is_symlink():
                break
            file = Path(os.path.abspath(file.parent / file.readlink()))
        yield file.resolve()


def _read_only(path: Path) -> list[str | Path]:
    if str(path) in _SYSTEM and path.is_symlink():
        return ["--symlink", path.readlink(), path]
    return ["--ro-bind", path, path]


def _masks(hidden: list[Path], shown: list[Path]) -> Iterator[tuple[Path, list[str | Path]]]:
    """An empty folder or file for each place at which something `hidden` would show."""
    sources = {path: path.resolve() for path in shown if _read_only(path)[0] == "--ro-bind"}
    for secret in (path.resolve() for path in hidden if path.exists()):
        for path, source in sources.items():
            if secret != source and secret.is_relative_to(source):
                place = path / secret.relative_to(source)
                empty = ["--tmpfs"] if secret.is_dir() else ["--ro-bind", os.devnull]
                yield place, [*empty, place]


def isolation_for(
    is_wanted: bool | None, tools: Iterable[str], private: Iterable[PathLike | None]
) -> Isolation | None:
    """If it `is_wanted` it is required. For `None` it is used where it works, or else missed."""
    if is_wanted is False:
        return None
    bubblewrap = shutil.which("bwrap") if sys.platform == "linux" else None
    if bubblewrap:
        secrets = [*filter(None, private), os.getcwd(), tempfile.gettempdir()]
        isolation = Isolation(bubblewrap, tuple(tools), tuple(map(Path, secrets)))
        lack = _failure_of(isolation)
        if not lack:
            return isolation
    elif sys.platform == "linux":
        lack = "bubblewrap is not installed (on Debian: apt install bubblewrap)"
    else:
        lack = "it needs Linux, or a Linux container"
    if is_wanted:
        raise OthelloError(f"submissions cannot be isolated here: {lack}")
    risk = f"submissions are not isolated, and can do whatever you can: {lack}"
    warnings.warn(risk, RuntimeWarning, stacklevel=2)
    return None


def _failure_of(isolation: Isolation) -> str:
    """Some containers and systems forbid what bubblewrap needs."""
    with scratch_folder() as scratch:
        wrapper = isolation.wrapper(scratch, scratch, "none")
        run = Program([this_python(), "-c", ""], Limits(time=60), wrapper=wrapper).run("")
    return f"bubblewrap fails: {run.stderr.strip()}" if run.exit_code else ""
