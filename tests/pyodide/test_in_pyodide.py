"""What differs in a browser. run.py runs these, with the rest of the tests."""

import importlib.util
import json
import sys
import warnings

import pytest

from othello import OthelloError, Position, teaching
from othello._support.progress import progress_bar
from othello.search import solve
from support import LESSONS

pytestmark = pytest.mark.skipif(sys.platform != "emscripten", reason="only for Pyodide")


def test_psutil_is_not_needed():
    assert importlib.util.find_spec("psutil") is None


@pytest.mark.parametrize("threads", [None, 4])
def test_the_solver_does_without_threads(threads):
    position = Position("------/-BBBB-/WWWBW-/-WBWW-/-BBWW-/-W----")
    assert solve(position, threads=threads).score == solve(position, threads=1).score


def test_a_progress_bar_does_not_warn():
    with warnings.catch_warnings(action="error"):
        assert list(progress_bar("steps", iterable=range(3))) == [0, 1, 2]


def test_the_grader_says_why_it_cannot_run():
    with pytest.raises(OthelloError) as raised:
        teaching.grade(["python", "solution.py"])
    assert "run it in Python on a computer" in str(raised.value)


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_runs(name, tmp_path):
    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    teaching.lessons(tmp_path, answers=True)
    if "import numpy" in (tmp_path / name).read_text(encoding="utf-8"):
        pytest.importorskip("numpy")
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    try:
        for cell in json.loads((tmp_path / name).read_bytes())["cells"]:
            if cell["cell_type"] == "code":
                result = shell.run_cell("".join(cell["source"]))
                assert result.success, result
    finally:
        InteractiveShell.clear_instance()
