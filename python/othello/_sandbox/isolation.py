"""Chooses a means of isolation. Each must pass a trial before it is used."""

import functools
import os
import shutil
import socket
import sys
import threading

from othello import OthelloError, _core
from othello._sandbox.bubblewrap import Bubblewrap
from othello._sandbox.cell import Means, new_cell
from othello._sandbox.child import Launch
from othello._sandbox.commands import this_python
from othello._sandbox.landlock import Landlock
from othello._sandbox.limits import Limits
from othello._sandbox.macos import SandboxExec
from othello._sandbox.run import run_once
from othello._sandbox.view import View
from othello._sandbox.watchdog import scratch_folder

# This variable names the only means to try. The tests use it to try each in turn.
_CHOICE_VARIABLE = "OTHELLO_ISOLATION"
_TRIAL = """
import _socket, sys
open("own", "w").close()
try:
    open(sys.argv[1])
    sys.exit("it lets a program read a private file")
except OSError:
    pass
try:
    _socket.socket().connect(("127.0.0.1", int(sys.argv[2])))
    sys.exit("it lets a program reach the network")
except OSError:
    print("isolated")
"""
_ADVICE = {
    "linux": "Install bubblewrap (apt install bubblewrap), or turn on Landlock (Linux 5.13)",
    "win32": "Mark under WSL 2, or in a Linux container",
}
_proving = threading.Lock()


class NoIsolationError(OthelloError):
    pass


def best_means() -> Means:
    """Return the first means that works on this machine."""
    flaws, wanted = [], os.environ.get(_CHOICE_VARIABLE, "").lower()
    for means in _candidates():
        if wanted in ("", means.name.lower()):
            with _proving:
                if not (flaw := _flaw_of(means)):
                    return means
            flaws.append(f"{means.name} fails: {flaw}")
    cause = "; ".join(flaws) or (f"there is no {wanted}" if wanted else "this system has no means")
    advice = _ADVICE.get(sys.platform, "Mark in a Linux container")
    raise NoIsolationError(
        f"students' work cannot be isolated here ({cause}). {advice}. Or add --no-isolate"
        " (isolate=False), and their work can then do whatever you can"
    )


def check_view(view: View) -> None:
    """Fail now if isolation cannot show just this, so that no program is blamed for it."""
    with new_cell(means := best_means(), view) as cell:
        run = run_once(Launch(["/bin/sh", "-c", ":"], cell.folder, cell=cell), "", Limits(time=60))
    if run.exit_code:
        raise NoIsolationError(f"{means.name} cannot be set up: {run.stderr.strip()}")


def _candidates() -> list[Means]:
    candidates: list[Means] = [SandboxExec()] if sys.platform == "darwin" else []
    if sys.platform == "linux" and (program := shutil.which("bwrap")):
        candidates.append(Bubblewrap(program))
    return [*candidates, Landlock()] if hasattr(_core, "confine_thread") else candidates


@functools.cache
def _flaw_of(means: Means) -> str:
    """Return why `means` fails, or "". A program must run, but not reach our file or our socket."""
    with (
        scratch_folder() as private,
        socket.create_server(("127.0.0.1", 0)) as listener,
        new_cell(means, View(hidden=(private,))) as cell,
    ):
        (private / "secret").touch()
        targets = [str(private / "secret"), str(listener.getsockname()[1])]
        command = [this_python(), "-I", "-S", "-c", _TRIAL, *targets]
        try:
            run = run_once(Launch(command, cell.folder, cell=cell), "", Limits(time=60))
        except OSError as error:
            return str(error)
    if run.stdout.strip() == b"isolated":
        return ""
    return run.stderr.strip() or f"a trial ended with code {run.exit_code}"
