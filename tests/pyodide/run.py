"""Runs the tests in Pyodide, the Python of browsers, under Node.

    python tests/pyodide/run.py --pyodide VERSION WHEEL [PYTEST ARGUMENTS]

WHEEL must be built for that version of Pyodide.
"""

import argparse
import json
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
# The others are mostly about processes or NumPy.
USUAL_TESTS = ["pyodide", "core", "explorer", "records", "widget", "teaching/test_interrupting.py"]
FROM_PYODIDE = ["micropip", "markupsafe"]


def set_up(version):
    """A folder with Pyodide and its installer, micropip."""
    folder = ROOT / "target" / f"pyodide-{version}"
    if not (folder / "micropip").exists():
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.check_call(["npm", "install", "--prefix", folder, f"pyodide@{version}"])
        lock = json.loads((folder / "node_modules/pyodide/pyodide-lock.json").read_bytes())
        # Pyodide's own builds are not fetched. MarkupSafe, for Jinja2, also runs uncompiled.
        wanted = [f"{name}=={lock['packages'][name]['version']}" for name in FROM_PYODIDE]
        pip_install = [sys.executable, "-m", "pip", "install", "--ignore-requires-python"]
        subprocess.check_call([*pip_install, "--quiet", "--target", folder / "micropip", *wanted])
    return folder


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pyodide", required=True, metavar="VERSION")
    parser.add_argument("wheel", type=Path)
    parser.add_argument("pytest", nargs=argparse.REMAINDER)
    arguments = parser.parse_args()
    folder = set_up(arguments.pyodide)
    shutil.copy(arguments.wheel, folder)
    script = shutil.copy(HERE / "start.mjs", folder)
    tests = arguments.pytest or [f"tests/{name}" for name in USUAL_TESTS]
    return subprocess.call(["node", script, ROOT, arguments.wheel.name, *tests])


if __name__ == "__main__":
    sys.exit(main())
