"""Runs benchmarks from a freshly built wheel, beside their peers.

    python tests/bench/run.py [NAME ...]

NAME is a `bench_NAME.py` here; the default is all of them.
"""

import runpy
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent

if __name__ == "__main__":
    runner = runpy.run_path(str(HERE.parent / "run.py"))
    runner["set_up"]("bench")
    scripts = [HERE / f"bench_{name}.py" for name in sys.argv[1:]]
    for script in scripts or sorted(HERE.glob("bench_*.py")):
        runner["run"](runner["PYTHON"], script)
