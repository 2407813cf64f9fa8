"""What an isolated program may see of this machine."""

import functools
import os
import re
import shutil
import site
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64")
RUSTUP_HOME = Path(os.environ.get("RUSTUP_HOME", os.path.expanduser("~/.rustup")))
# The rest of /etc may hold passwords, which a teacher who is root can read.
_SETTINGS = re.compile(
    r"alternatives|ld\.so\..*|java.*|py(thon|py).*|crypto-policies|localtime|passwd|group"
)
# A folder such as ~/.local or ~/.cargo holds private files beside these.
_INSTALLED = re.compile(r"bin|lib(64|exec)?|include|conf|pyvenv\.cfg|.*-linux-gnu")
_KEPT_VARIABLES = re.compile(r"PATH|LANG(UAGE)?|LC_\w+|TZ|LD_LIBRARY_PATH|JAVA_HOME|RUSTUP_\w+")
_MOST_LINKS = 10


@dataclass(frozen=True, eq=False)
class View:
    """What a program sees: the system, Python, the `tools` for building and running, and `shown`.

    A `hidden` path is invisible wherever it lies, apart from anything that is shown within it.
    """

    tools: tuple[str, ...] = ()
    shown: tuple[Path, ...] = ()
    hidden: tuple[Path, ...] = ()

    @functools.cached_property
    def readable(self) -> list[Path]:
        paths = [*map(Path, SYSTEM), *_entries_named(Path("/etc"), _SETTINGS)]
        homes = {Path(sys.prefix), Path(sys.base_prefix)}
        own = {RUSTUP_HOME, *map(Path, [*site.getsitepackages(), site.getusersitepackages()])}
        for tool in [sys.executable, *self.tools]:
            homes |= {file.parent.parent for file in _links(tool) if file.parent.name == "bin"}
            own |= set(_links(tool)) if os.path.isabs(tool) else set()
        own.update(entry for home in homes for entry in _entries_named(home, _INSTALLED))
        for path in sorted(Path(os.path.abspath(one)) for one in own):
            if not any(map(path.is_relative_to, paths)):
                paths.append(path)
        # If a link is already visible, only its target needs adding.
        shown = [
            one.resolve() if one.is_symlink() and any(map(one.is_relative_to, paths)) else one
            for one in self.shown
        ]
        return list(filter(os.path.exists, [*paths, *shown]))

    @functools.cached_property
    def secrets(self) -> list[Path]:
        """The real paths of the hidden files, with links resolved."""
        return [path.resolve() for path in self.hidden if path.exists()]

    def has(self, tool: str) -> bool:
        """Say whether an isolated program would find this tool on its PATH."""
        found = filter(None, (shutil.which(tool, path=folder) for folder in os.get_exec_path()))
        return any(Path(file).is_relative_to(path) for file in found for path in self.readable)


def kept_variables() -> dict[str, str]:
    """Return the environment variables that are safe to pass on. The others may hold passwords."""
    return {name: value for name, value in os.environ.items() if _KEPT_VARIABLES.fullmatch(name)}


def _entries_named(folder: Path, names: re.Pattern[str]) -> list[Path]:
    return sorted(entry for entry in folder.glob("*") if names.fullmatch(entry.name))


def _links(tool: str) -> Iterator[Path]:
    """Find the tool, and each file that it leads to."""
    if found := shutil.which(tool):
        file = Path(os.path.abspath(found))
        for _ in range(_MOST_LINKS):
            yield file
            if not file.is_symlink():
                break
            file = Path(os.path.abspath(file.parent / file.readlink()))
        yield file.resolve()
