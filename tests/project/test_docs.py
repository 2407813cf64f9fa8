"""Runs the examples in the manual and in docstrings.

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
import importlib
import inspect
import os
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest

import othello
from support import ROOT, posix_only

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PUBLIC_MODULES = ["othello"] + [
    found.name
    for found in pkgutil.iter_modules(othello.__path__, "othello.")
    if "._" not in found.name and found.name != "othello.cli"
]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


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


@posix_only
@each_page
@pytest.mark.slow
def test_the_examples_of_a_page(page, tmp_path, monkeypatch):
    for folder in ("tests", "python"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    blocks = re.findall(r"^```(.*?)\n(.*?)^```$", page.read_text(), re.MULTILINE | re.DOTALL)
    for fence, text in blocks:
        if "file=" in fence:
            file = Path(fence.split("file=")[1])
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text)
        elif fence == "python":
            exec(text, names)
        elif fence == "pycon":
            assert run_doctest(text, names, page.name)
        elif fence == "console":
            run_console(text)


@each_page
def test_the_links_of_a_page(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("name", PUBLIC_MODULES)
def test_every_public_name_is_in_the_reference(name):
    module, label = importlib.import_module(name), f"| `{name}` |"
    lines = (ROOT / "docs/reference.md").read_text(encoding="utf-8").splitlines()
    rows = " ".join(line for line in lines if line.startswith(label))
    assert set(re.findall(r"`(\w+)`", rows.replace(label, ""))) == set(module.__all__)

    manual = " ".join(page.read_text(encoding="utf-8") for page in PAGES)
    classes = [value for value in map(vars(module).get, module.__all__) if inspect.isclass(value)]
    members = {member for one in classes for member in vars(one) if not member.startswith("_")}
    assert [member for member in members if not re.search(rf"[`.]{member}\b", manual)] == []


@pytest.mark.slow
def test_docstrings():
    found = pkgutil.walk_packages(othello.__path__, "othello.")
    modules = [othello, *(importlib.import_module(module.name) for module in found)]
    tried = 0
    for module in modules:
        members = [
            value
            for value in vars(module).values()
            if str(getattr(value, "__module__", "")).startswith("othello")
        ]
        methods = [item for one in members if inspect.isclass(one) for item in vars(one).values()]
        for text in {inspect.getdoc(item) or "" for item in [module, *members, *methods]}:
            tried += run_doctest(text, {**vars(othello), **vars(module)}, module.__name__)
    assert tried > 10
