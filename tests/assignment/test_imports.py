"""What `imports` forbids is absent, and the report says what was tried."""

import warnings
from pathlib import Path

import pytest

import othello
from assignment.courses import FIRST, against, class_in, forfeits_in, scores_of
from othello.teaching import Assignment, export, grade_class
from support import CASES, zipped

pytestmark = pytest.mark.slow
PACKAGE = Path(othello.__file__).parent
EXTENSION = Path(othello._core.__file__)
COUNT_DISCS = "def count_discs(board):\n    return [str(board).count(disc) for disc in 'BW']\n"
# Each takes the extension from somewhere, and leaves it in `core`.
SOURCES = {
    "loaded": "import sys; core = sys.modules['othello._core']",
    "copied": f"""import importlib.util, shutil, sys, types
shutil.copy({str(EXTENSION)!r}, {EXTENSION.name!r})
open("weights.bin", "wb").write(bytes(3 << 20))
sys.modules["othello"] = package = types.ModuleType("othello")
package._weights_file = lambda: WEIGHTS
spec = importlib.util.spec_from_file_location("_core", "./" + {EXTENSION.name!r})
core = importlib.util.module_from_spec(spec)
spec.loader.exec_module(core)
""",
}
BEYOND_THE_RULES = [
    "core.run_judge('0')",
    "core.Judge('raise')",
    "core.solve(core.Position(size=4), 1, None, None)",
    "core.analyse(core.Position(), 1, (1, 1), None, None)",
    "core.evaluate(core.Position())",
    "core.score_many([core.Position()], 1, 0, 1, None)",
    "core.best_rival(core.Position(), None, 0, 1, None, 1, None)",
    "core.Engine().choose(core.Position(), 1, 1, None, [], None)",
    "core.random_playouts(core.Position(), 1, 1, 1, False)",
    "core.MctsCore([core.Position()], (1.0, 0.0, 1.0, 99, 1), 1)",
]


def test_work_that_borrows_the_engine_gets_nothing_and_is_told(means):
    course = CASES / "marking/borrowed"
    reports = Assignment.load(course).mark(course / "class")
    assert scores_of(reports) == {"command": 0, "playouts": 0}
    for report in reports.values():
        assert "It tried to use the othello package's engine" in str(report)
    allowed = Assignment.load(course, submission={"imports": "all"}).mark(course / "class")
    assert all(allowed.values())


@pytest.mark.parametrize(
    ("source", "weights"),
    [("loaded", ""), ("copied", PACKAGE / "weights.bin"), ("copied", "weights.bin")],
)
def test_nothing_beyond_the_rules_works(source, weights, means, tmp_path):
    agent = f"WEIGHTS = {str(weights)!r}\n{SOURCES[source]}\nfor call in {BEYOND_THE_RULES}:\n"
    agent += "    try: eval(call); print('works')\n    except ImportError: print('absent')\n"
    students = class_in(tmp_path, {"doe.py": agent + FIRST})

    def answers(imports):
        (game,) = against(students, submission={"imports": imports})["doe"].marks[0].games
        assert not game.forfeits
        return game.efforts[0].printed.split()

    assert answers("rules") == ["absent"] * len(BEYOND_THE_RULES)
    if weights != "weights.bin":
        assert answers("all") == ["works"] * len(BEYOND_THE_RULES)


def test_a_copy_of_the_package_among_the_work_has_no_engine(tmp_path):
    files = {f"doe/{file.name}": file.read_bytes() for file in [EXTENSION, PACKAGE / "weights.bin"]}
    report = against(class_in(tmp_path, files | {"doe/agent.py": "open('weights.bin')"}))["doe"]
    assert "weights.bin (a part of the othello package's engine)" in report.files
    assert "FileNotFoundError" in str(report)


def test_each_mark_has_its_own_rule(means, tmp_path):
    course = CASES / "marking/functions"
    reports = Assignment.load(course).mark(course / "class")
    marks = {name: [mark.score for mark in report.marks] for name, report in reports.items()}
    assert marks == {"loaded": [0, 0], "typed": [0, 10]}

    typed = (course / "class/typed.py").read_text().replace("(position,", "(position: Position,")
    uses = "def count_discs(board):\n    return Position(board).counts\n"
    students = class_in(tmp_path, {"both.py": typed + COUNT_DISCS, "uses.py": typed + uses})
    marks = [{"check": "count_discs", "points": 1}, {"check": "alpha_beta", "points": 2}]
    assignment = Assignment(task="functions", marks=marks, submission={"imports": "none"})
    assert scores_of(assignment.mark(students)) == {"both": 3, "uses": 2}


def test_a_function_on_lists_has_none_of_the_package_in_its_process(means, tmp_path):
    looks = f"""import os, sys
assert not [name for name in sys.modules if name.startswith("othello") and name != __name__]
try: open({str(EXTENSION)!r})
except OSError: pass
else: raise AssertionError
"""
    assignment = Assignment(task="functions", marks=[{"check": "count_discs", "points": 1}])
    assert assignment.mark(class_in(tmp_path, {"doe.py": looks + COUNT_DISCS}))["doe"].score == 1


def test_an_agent_may_be_forbidden_even_to_import_the_rules(tmp_path):
    students = class_in(tmp_path, {"plain.py": FIRST, "imports.py": f"import othello\n{FIRST}"})
    forfeits = forfeits_in(against(students, submission={"imports": "none"}))
    assert (list(forfeits), forfeits["imports"].raised) == (["imports"], "ImportError")


def test_a_solution_cannot_call_our_judge_and_is_never_told_to_install_it(means, tmp_path):
    calls = "import subprocess, sys\nsubprocess.run([sys.executable, {}'-m', 'othello', 'judge'])"
    files = {"child.py": calls.format(""), "bare.py": calls.format("'-I', ")}
    students = class_in(tmp_path, files)
    assert all(grade_class(students, groups="listing", allow_othello=True, time_limit=30).values())
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        reports = grade_class(students, groups="listing", output=tmp_path / "out")
    assert scores_of(reports) == {"child": 0, "bare": 0}
    assert "It tried to use the othello package" in (tmp_path / "out/reports/child.txt").read_text()


def test_a_table_of_the_exported_answers_earns_nothing(tmp_path):
    tests = export(tmp_path / "tests", format="plain", seed=0).glob("1-*.in")
    table = {file.read_text(): file.with_suffix(".out").read_text() for file in tests}
    students = class_in(tmp_path, {"doe.py": f"print({table}.get(open(0).read(), ''), end='')"})
    assert grade_class(students, groups="listing", seed=0, time_limit=30)["doe"].score == 100
    assert grade_class(students, groups="listing", time_limit=30)["doe"].score == 0


def test_a_file_may_import_any_module_that_another_mark_allows(tmp_path):
    marks = [{"check": "count_discs", "points": 1}, {"against": "random", "games": 1, "points": 1}]
    work = f"import othello.records\nfrom othello.players import Clock\n{COUNT_DISCS}{FIRST}"
    assignment = Assignment(task="agent", marks=marks, limits={"size": 4})
    assert assignment.mark_one(class_in(tmp_path, {"agent.py": work}))


def test_our_wheel_among_the_work_is_left_out(tmp_path):
    wheel = zipped({"othello/weights.bin": (PACKAGE / "weights.bin").read_bytes()})
    report = against(class_in(tmp_path, {"doe/o.whl": wheel, "doe/agent.py": FIRST}))["doe"]
    assert "o.whl (a part of the othello package's engine)" in report.files
