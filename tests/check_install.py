"""Installs the package as a user would, in clean environments outside the checkout, and tries it.

    python tests/check_install.py SOURCE...

A SOURCE is anything that pip takes: a wheel, an sdist, or a git+file:// address.
"""

import os
import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SAMPLE = ROOT / "tests/cases/judge/valid/sample"
TRIAL = """
import pathlib, sys, sysconfig, othello
from othello import arena, players, records, search, teaching

assert search.solve(othello.Position(size=4)).score == -10
result = arena.tournament({"a": players.EnginePlayer(4), "b": players.RandomPlayer()}, games=2)
assert not result.forfeits
records.write("games.pgn", result)
assert len(list(records.read("games.pgn"))) == 2
for name in ["py.typed", "_core.pyi", "widget/board.js"]:
    assert (pathlib.Path(othello.__file__).parent / name).is_file()
assert teaching.lessons("lessons")[0].name == "1-rules-and-judge.ipynb"
for module, needed in [("batch", "numpy"), ("widget", "anywidget")]:
    try:
        __import__(f"othello.{module}")
    except ImportError as error:
        assert f"pip install {needed}" in str(error), error
    else:
        raise AssertionError(f"{module} was imported without its extra")
if sysconfig.get_config_var("Py_GIL_DISABLED"):
    assert not sys._is_gil_enabled()
"""


def first_example():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    return re.search(r"^```python\n(.*?)^```", readme, re.MULTILINE | re.DOTALL)[1]


def check(source):
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True, symlinks=os.name != "nt")
        scripts = Path(folder) / ("Scripts" if os.name == "nt" else "bin")

        def run(program, *arguments, **options):
            return subprocess.check_output([scripts / program, *arguments], cwd=folder, **options)

        run("python", "-m", "pip", "install", "--quiet", source)
        answer = run("othello", "judge", SAMPLE.with_suffix(".in"))
        assert answer == SAMPLE.with_suffix(".out").read_bytes()
        assert run("othello", "judge", input=run("othello", "generate", "--games", "1"))
        assert b"(3,4) (4,3) (5,6) (6,5)" in run("python", "-c", first_example())
        run("python", "-c", TRIAL)
    print(f"{source} installs and works on Python {sys.version.split()[0]}")


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    for argument in sys.argv[1:]:
        check(os.path.abspath(argument) if os.path.exists(argument) else argument)
