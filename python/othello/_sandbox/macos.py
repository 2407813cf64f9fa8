"""Isolation by macOS's `sandbox-exec`, with a profile that denies whatever it does not allow."""

from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from othello._sandbox.cell import Cell

_SYSTEM = (
    *("/System/Library", "/System/Cryptexes", "/System/Volumes/Preboot/Cryptexes"),
    *("/Library/Apple", "/Library/Developer", "/Library/Frameworks", "/Library/Java"),
    *("/Applications/Xcode.app", "/opt/homebrew", "/private/var/select", "/private/var/db/dyld"),
    *("/dev/random", "/dev/urandom", "/dev/zero"),
)
_PROFILE = """(version 1)
(deny default)
(allow process-exec process-fork sysctl-read ipc-posix-sem ipc-posix-shm file-read-metadata)
(deny sysctl-read (sysctl-name-prefix "kern.proc"))
(allow signal process-info* (target same-sandbox))
(allow file-read* (literal "/"))
(allow file-read* file-write-data (literal "/dev/null") (subpath "/dev/fd"))
"""
_READ = "allow file-read*"
_HIDE = "deny file-read-data"
_WRITE = "allow file-read* file-write*"


@dataclass(frozen=True)
class SandboxExec:
    name: ClassVar = "sandbox-exec"
    wraps: ClassVar = False

    def enter(self, cell: Cell, cwd: Path) -> list[str]:
        rules = dict.fromkeys(cell.view.secrets, _HIDE)
        rules |= {path.resolve(): _READ for path in [*map(Path, _SYSTEM), *cell.view.readable]}
        rules |= dict.fromkeys([cell.folder, cell.temporary], _WRITE)
        words, profile = ["/usr/bin/sandbox-exec"], _PROFILE
        # The last rule that fits a file holds. Paths are parameters, so they need no quoting.
        for number, path in enumerate(sorted(rules, key=lambda path: len(path.parts))):
            words += ["-D", f"PATH{number}={path}"]
            profile += f'({rules[path]} (subpath (param "PATH{number}")))\n'
        return [*words, "-p", profile]
