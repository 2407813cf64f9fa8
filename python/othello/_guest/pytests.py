"""Runs one of a teacher's test functions with pytest, in a student's folder.

Its arguments are the seconds for each case, and then pytest's own. It prints the number of cases on
a line, then pytest's JUnit XML, and nothing else.
"""

import os
import signal
import sys
import tempfile
import unittest  # noqa: F401  It is loaded now, so that no file of the work can stand in for it.
from collections.abc import Iterator
from typing import IO, Any

import pytest

# The limit on elapsed time is this many times longer, since a busy machine stretches it.
_PATIENCE = 5


class _Plugin:
    def __init__(self, seconds: float, results: IO[bytes]) -> None:
        self._seconds, self._results = seconds, results

    @pytest.hookimpl(tryfirst=True)
    def pytest_load_initial_conftests(self) -> None:
        """Let the student's modules shadow all others from here on, as they do for a script."""
        sys.path.insert(0, os.getcwd())
        own = {name.removesuffix(".py") for name in os.listdir() if name.endswith(".py")}
        for name in own & sys.stdlib_module_names - {"unittest", *sys.builtin_module_names}:
            sys.modules.pop(name, None)

    def pytest_collection_finish(self, session: Any) -> None:
        self._results.write(b"%d\n" % len(session.items))

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_call(self) -> Iterator[None]:
        self._set_timers(self._seconds)
        yield
        self._set_timers(0)

    def _set_timers(self, seconds: float) -> None:
        if sys.platform != "win32":
            for number in (signal.SIGPROF, signal.SIGALRM):
                signal.signal(number, lambda *_: pytest.fail("ran out of time", pytrace=False))
            signal.setitimer(signal.ITIMER_PROF, seconds)
            signal.setitimer(signal.ITIMER_REAL, _PATIENCE * seconds)


def main(seconds: str, *arguments: str) -> None:
    del sys.path[0]
    results = open(os.dup(1), "wb", buffering=0)  # noqa: SIM115
    os.dup2(2, 1)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    folder = tempfile.mkdtemp()
    settings = os.path.join(folder, "pytest.ini")
    report = os.path.join(folder, "junit.xml")
    open(settings, "w").close()  # Empty, so that the student's own settings are ignored.
    options = ["-c", settings, "--rootdir=.", "--import-mode=importlib", "-pno:cacheprovider"]
    options += ["-q", "--tb=short", f"--junitxml={report}", "--capture=sys"]
    pytest.main([*options, *arguments], plugins=[_Plugin(float(seconds), results)])
    with open(report, "rb") as file:
        results.write(file.read())
    os._exit(0)  # A thread that the work left running would hold up a usual exit.


if __name__ == "__main__":
    main(*sys.argv[1:])
