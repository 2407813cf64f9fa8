"""Installs the package as a user would, in clean environments outside the checkout, and tries it.

    python tests/check_install.py SOURCE...

A SOURCE is anything that pip takes: a wheel, an sdist, or a git+file:// address.
"""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

SAMPLE = Path(__file__).resolve().parent / "cases/judge/valid/sample"
TRIAL = """
import pathlib, othello
from othello import arena, players, records, search, teaching

assert search.solve(othello.Position(size=4)).score == -10
result = arena.tournament({"a": players.EnginePlayer(4), "b": players.RandomPlayer()}, games=2)
assert not result.forfeits
records.write("games.pgn", result)
assert len(list(records.read("games.pgn"))) == 2
for name in ["py.typed", "_core.pyi", "widget/board.js"]:
    assert (pathlib.Path(othello.__file__).parent / name).is_file()
for module, extra in [("batch", "numpy"), ("widget", "notebook")]:
    try:
        __import__(f"othello.{module}")
    except ImportError as error:
        assert f"othello-engine[{extra}]" in str(error), error
    else:
        raise AssertionError(f"{module} was imported without its extra")
"""


def check(source):
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True, symlinks=os.name != "nt")
        scripts = Path(folder) / ("Scripts" if os.name == "nt" else "bin")

        def run(program, *arguments):
            return subprocess.check_output([scripts / program, *arguments], cwd=folder)

        run("python", "-m", "pip", "install", "--quiet", source)
        answer = run("othello", "judge", SAMPLE.with_suffix(".in"))
        assert answer == SAMPLE.with_suffix(".out").read_bytes()
        run("python", "-c", TRIAL)
    print(f"{source} installs and works on Python {sys.version.split()[0]}")


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    for argument in sys.argv[1:]:
        check(os.path.abspath(argument) if os.path.exists(argument) else argument)
