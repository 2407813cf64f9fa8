"""Runs the examples of a page of the manual.

A page's blocks run in order, in one scratch folder that also holds `tests` and `python`:

| Fence | What happens |
|---|---|
| `python` | it is executed |
| `pycon` | it is a doctest |
| `console` | each `$` line runs in a shell, and must print what follows it; `...` is any text |
| | it must exit with 0, or as a comment `# exits with 1` says |
| `LANGUAGE file=NAME` | it is saved as NAME |
| anything else | nothing: `sh` is for installing, building and benchmarks |
"""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from support import ROOT

FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def fenced(page):
    text = page.read_text(encoding="utf-8")
    return re.findall(r"^```(.*?)\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


def run_doctest(text, names, title):
    test = doctest.DocTestParser().get_doctest(text, names, title, title, 0)
    results = doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False)
    names.update(test.globs)
    assert not results.failed
    return results.attempted


def run_console(text):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
        command, _, code = command.partition("  # exits with ")
        done = subprocess.run(
            command,
            shell=True,
            text=True,
            env={**os.environ, "PATH": path},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        assert doctest.OutputChecker().check_output(expected, done.stdout, FLAGS), done.stdout
        assert done.returncode == int(code or 0), command


def run_examples(blocks, title):
    """Run them in the current folder."""
    for folder in ("tests", "python"):
        Path(folder).symlink_to(ROOT / folder)
    names = {"__name__": "__main__"}
    for fence, text in blocks:
        for library in re.findall(r"import (pandas|polars)", text):
            pytest.importorskip(library)  # `--lean` installs neither.
        if "file=" in fence:
            file = Path(fence.split("file=")[1])
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text)
        elif fence == "python":
            exec(text, names)
        elif fence == "pycon":
            assert run_doctest(text, names, title)
        elif fence == "console":
            run_console(text)
