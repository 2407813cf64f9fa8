"""Agents as students write them, with no thought for how we run them."""

import functools
import json
import signal

import pytest

from assignment.courses import against, forfeits_in
from othello.arena import tournament
from othello.teaching import export
from support import ROOT, posix_only, run_command, write_files

pytestmark = pytest.mark.slow
FIRST = "def choose(position):\n    return position.legal_moves()[0]\n"
BY_HAND = "if __name__ == '__main__':\n    print(choose(Position(input())))\n"
ONE_GAME = {"against": {"r": "random"}, "games": 1, "seconds_per_move": 60}


def lesson_agent():
    notebook = ROOT / "python/othello/teaching/_lessons/2-writing-an-agent.ipynb"
    cells = json.loads(notebook.read_bytes())["cells"]
    code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    functions = [cell.partition("\n\n\n")[0] for cell in code if cell.startswith("def ")]
    wanted = [one for one in functions if not one.startswith("def greedy")]
    return "\n".join([code[0], *wanted, "choose = agent"])


def test_they_play_in_a_class_and_by_name(tmp_path):
    starter = (export(tmp_path / "starters", format="agent") / "python/agent.py").read_text()
    files = {
        "docstring.py": FIRST.replace(":\n", ':\n    """It reads no stdin."""\n'),
        "by_hand.py": f"from othello import Position\n{FIRST}{BY_HAND}",
        "pair.py": starter.replace("print(row, col,", "print((row, col),"),
        "starter.py": f"{starter}pass\n",
        "lesson.py": lesson_agent(),
    }
    students = write_files(tmp_path / "class", files)
    assert forfeits_in(against(students, size=8)) == {}
    result = tournament({name: students / name for name in files}, **ONE_GAME)
    assert (len(result.games), result.forfeits) == (len(files), [])


@pytest.mark.parametrize(
    "source",
    [
        "from othello.search import solve\nchoose = lambda position: solve(position).move",
        "import othello.search\nchoose = lambda position: othello.search.solve(position).move",
        "from othello.players import EnginePlayer\nchoose = EnginePlayer(3)",
    ],
)
def test_a_forbidden_import_reads_as_a_rule(source, tmp_path):
    students = write_files(tmp_path, {"doe.py": source})
    assert "may not be used in this assignment" in forfeits_in(against(students))["doe"].reason
    assert not forfeits_in(against(students, submission={"imports": "all"}))


def test_a_student_may_have_a_module_called_othello(tmp_path):
    files = {
        "doe/agent.py": "from othello import first\nchoose = lambda position: first(position)",
        "doe/othello.py": FIRST.replace("choose", "first"),
    }
    assert not forfeits_in(against(write_files(tmp_path, files)))


@pytest.mark.parametrize(
    "start",
    ["def choose(position):\n    think()", pytest.param("input()\nthink()", marks=posix_only)],
)
def test_a_timeout_shows_where_it_was_and_all_forfeiting_is_a_failure(start, tmp_path):
    write_files(tmp_path, {"class/doe.py": f"def think():\n    while True: pass\n{start}"})
    words = ["--class", "class", "--against", "random", "--games=1", "--seconds-per-move=0.3"]
    words += ["-o", "out"]
    done = run_command("tournament", *words, cwd=tmp_path)
    assert done.returncode == 1
    assert "no submission ran. The first: won 0 of 1 game; 1 forfeit: took over" in done.stderr
    assert 'doe.py", line 2, in think' in (tmp_path / "out/reports/doe.txt").read_text()


@posix_only
def test_a_timeout_shows_where_it_was_even_if_marking_runs_in_the_background(tmp_path):
    write_files(tmp_path, {"class/doe.py": "input()\nwhile True: pass"})
    words = ["--class", "class", "--against", "random", "--games=1", "--seconds-per-move=0.3"]
    ignore_ctrl_c = functools.partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    run_command("tournament", *words, cwd=tmp_path, preexec_fn=ignore_ctrl_c)
    assert 'doe.py", line 2' in (tmp_path / "marks/reports/doe.txt").read_text()
