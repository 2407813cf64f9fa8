"""What differs in a browser. run.py runs these, with the rest of the tests."""

import importlib.util
import json
import sys
import warnings

import pytest

from othello import OthelloError, Position, teaching
from othello._support.progress import progress_bar
from othello.arena import tournament
from othello.search import solve
from parity.agents import RIGHT, saved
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


NEED_PROCESSES = {
    "grade": lambda: teaching.grade(["python", "class/solution.py"]),
    "grade_submission": lambda: teaching.grade_submission("class/solution.py"),
    "grade_class": lambda: teaching.grade_class("class"),
    "tournament": lambda: tournament({"a": 1, "b": 2}, processes=True),
}


@pytest.mark.parametrize("name", NEED_PROCESSES)
def test_what_needs_a_process_says_so(name, tmp_path, monkeypatch):
    (tmp_path / "class").mkdir()
    (tmp_path / "class/solution.py").write_text("print(input())")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(OthelloError, match="run it in Python on a computer"):
        NEED_PROCESSES[name]()


def test_a_tournament_needs_none():
    result = tournament({"a": 1, "b": lambda position: position.legal_moves()[0]}, games=2)
    assert [played.game().is_over for played in result.games] == [True, True]


def test_a_file_reads_what_is_beside_it_and_its_page_is_written(tmp_path):
    agent = saved(tmp_path / "agent", RIGHT["file at load"] + "\nimport helper")
    result = tournament({"a": f"{agent}:choose", "b": 1}, games=2, output=tmp_path / "out")
    assert (len(result.games), result.forfeits) == (2, [])
    assert "Cross table" in (tmp_path / "out/index.html").read_text()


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
