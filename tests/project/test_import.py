import subprocess
import sys


def test_importing_loads_nothing_heavy():
    script = (
        "import sys; before = set(sys.modules); import othello;print(*set(sys.modules) - before)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {name.split(".")[0] for name in loaded} - {"__future__"} == {"othello"}


def test_submodules_load_on_first_use():
    script = "import othello; print(othello.search.solve(othello.Position(size=4)).score)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "-10"
