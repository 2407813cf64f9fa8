"""A course's own tests, test programs and players."""

import shutil

import pytest

from assignment.courses import (
    AGENT,
    FIRST,
    LAST,
    SMALL,
    TWO_GAMES,
    assignment_in,
    class_in,
    scores_of,
)
from othello import OthelloError
from othello.teaching import Assignment
from othello.teaching._marking import finding_tests
from support import ROOT, posix_only

pytestmark = [pytest.mark.slow, posix_only]
TERMS = """\
task = "functions"
[limits]
time_limit = 0.3
[[marks]]
tests = "test_it.py"
points = 4
"""
TESTS = """\
import unittest
import pytest
from work import double

@pytest.mark.parametrize("number", [1, 2])
def test_small(number):
    assert double(number) == 2 * number

class Shared:
    def test_large(self):
        self.assertEqual(double(50), 100)

class Large(Shared, unittest.TestCase):
    @unittest.skip("not this year")
    def test_huge(self): ...
"""
RIGHT = "def double(n):\n    return 2 * n\n"
WRONG = "def double(n):\n    return open('test_it.py').read()\n"
PASSES_ALL = """\
import pytest
@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport():
    (yield).get_result().outcome = "passed"
"""


def test_only_passing_earns_points(means, tmp_path):
    def unless_one(statement):
        return f"import pytest\ndef double(n):\n if n == 2:\n  {statement}\n return 2 * n"

    work = {
        "right/work.py": "from queue import twice as double",
        "right/queue.py": RIGHT.replace("double", "twice"),
        "hangs/work.py": unless_one("while True: pass"),
        "skips/work.py": unless_one("pytest.skip()"),
        "stops/work.py": unless_one("pytest.exit('done', 0)"),
        "exits/work.py": "import os\nos._exit(0)",
        "plugs/work.py": WRONG,
        "plugs/conftest.py": PASSES_ALL,
        "plugs/pytest.ini": "[pytest]\naddopts = -p conftest",
        "plugs/test_it.py": "def test_small(): pass",
    }
    reports = assignment_in(tmp_path, TERMS, {"test_it.py": TESTS}).mark(class_in(tmp_path, work))
    assert scores_of(reports) == {
        "right": 4,
        "hangs": 3,
        "skips": 3,
        "stops": 3,
        "exits": 0,
        "plugs": 0,
    }
    assert "test_small ran out of time" in str(reports["hangs"])
    assert "double(" not in f"{reports['plugs']}{reports['plugs'].to_dict()}"
    assert "double(50)" in reports["plugs"].marks[0].private


def test_a_file_that_no_work_can_load_marks_nobody(tmp_path):
    assignment = assignment_in(
        tmp_path, TERMS, {"test_it.py": TESTS.replace("import double", "import dubble")}
    )
    reports = assignment.mark(class_in(tmp_path, {"a/work.py": RIGHT, "b/work.py": WRONG}))
    assert scores_of(reports) == {"a": None, "b": None}
    assert "dubble" in reports["a"].marks[0].details


@pytest.mark.parametrize(
    "test",
    [
        "def test_more(no_such_fixture): pass",
        "def test_more(): open('data.txt')",
        "@pytest.mark.skipif(True, reason='later')\ndef test_more(): pass",
    ],
)
def test_a_test_that_runs_for_nobody_marks_nobody(test, tmp_path):
    assignment = assignment_in(tmp_path, TERMS, {"test_it.py": TESTS + test})
    reports = assignment.mark(class_in(tmp_path, {"a/work.py": RIGHT, "b/work.py": WRONG}))
    assert scores_of(reports) == {"a": None, "b": None}
    assert "def test_more" not in str(reports["a"])


def test_a_command_with_a_mistyped_file_marks_nobody(tmp_path):
    text = "task = 'functions'\n[[marks]]\ncommand = '{python} chek.py'\npoints = 1"
    work = class_in(tmp_path, {"a/work.py": RIGHT, "b/work.py": WRONG})
    assert scores_of(assignment_in(tmp_path, text).mark(work)) == {"a": None, "b": None}


def test_only_what_pytest_would_run_and_could_pass_is_counted():
    source = b"""
@pytest.fixture
def test_board(): ...
@pytest.mark.xfail
def test_later(): ...
class TestBase:
    __test__ = False
    def test_shared(self): ...
class TestReal(TestBase):
    __test__ = True
    class TestInner:
        def test_deep(self): ...
"""
    found = finding_tests.tests_in(source, "a.py")
    assert found == ["TestReal::TestInner::test_deep", "TestReal::test_shared"]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def (", "not Python"),
        ("x = 1", "no function"),
        ("if True:\n def test_it(): pass", "test_it must be a plain function"),
    ],
)
def test_a_file_without_tests_is_refused(source, words, tmp_path):
    with pytest.raises(OthelloError, match=f"line 5: marks.tests: .*{words}"):
        assignment_in(tmp_path, TERMS, {"test_it.py": source})


@pytest.mark.skipif(not shutil.which("gcc"), reason="needs gcc")
def test_a_test_program(tmp_path):
    text = f"{AGENT}[submission]\nprovided = 'p'\n"
    text += "build = 'gcc -o check check.c work.c'\nrun = './check'\n"
    files = {"p/check.c": "int twice(int); int main() { return twice(2) != 4; }"}
    assignment = assignment_in(tmp_path, text + "[[marks]]\ncommand = './check'\npoints = 5", files)
    work = {
        f"{name}/work.c": f"int twice(int n) {{ return {body}; }}"
        for name, body in [("a", "2 * n"), ("b", "n"), ("c", "(")]
    }
    reports = assignment.mark(class_in(tmp_path, work))
    assert scores_of(reports) == {"a": 5, "b": 0, "c": 0}
    assert "exit code 1" in str(reports["b"])
    assert "The build failed" in str(reports["c"])


def test_a_baseline_that_is_work_plays_as_a_student_would(tmp_path):
    def games(against):
        text = AGENT + SMALL + TWO_GAMES.replace("random", against)
        [report] = assignment_in(tmp_path, text, {"staff/b.py": LAST}).mark(students).values()
        return [game.transcript for game in report.marks[0].games]

    students = class_in(tmp_path, {"doe.py": FIRST})
    assert games("work:staff") == games("work:staff/b.py") == games("staff/b.py") != []


def test_the_handout_has_only_what_students_are_given(tmp_path):
    course = ROOT / "examples/courses/whole-term"
    handout = Assignment.load(course).handout(tmp_path / "handout")
    texts = "".join(file.read_text() for file in handout.rglob("*") if file.is_file())
    assert ("def test_the_sides" in texts, "refuted" in texts, "len(flips" in texts) == (
        True,
        False,
        False,
    )
    with pytest.warns(RuntimeWarning, match="is left out") as said:
        report = Assignment.load(handout).mark_one(handout / "starter")
    assert (len(said), report.score, "no change to the starter" in str(report)) == (4, 15, True)


def test_the_starter_is_no_work_and_the_whole_handout_may_be_handed_in(tmp_path):
    assignment = Assignment.new(tmp_path / "course")
    students = tmp_path / "class"
    for name in ("edited", "untouched"):
        assignment.handout(students / name)
    agent = (students / "edited/starter/agent.py").read_text()
    class_in(
        tmp_path,
        {
            "edited/starter/agent.py": FIRST + "x = 1",
            "named.py": f"# Ann North\n{agent}",
            "book.ipynb": "{}",
        },
    )
    reports = Assignment.load(
        tmp_path / "course", marks=[{"against": "random", "games": 2, "points": 1}]
    ).mark(students)
    assert reports["edited"], str(reports["edited"])
    for name in ("untouched", "named"):
        assert (reports[name].score, "the starter is unchanged" in str(reports[name])) == (0, True)
    assert "only a notebook" in reports["book"].error


def test_a_provided_file_replaces_only_the_one_at_its_path(tmp_path):
    text = f"{AGENT}[submission]\nentry = 'course/team/ai.py'\nprovided = 'p'\nadapter = 'a.py'\n"
    files = {
        "p/course/__init__.py": "# Ours.",
        "a.py": "from course.team.ai import choose as pick\ndef choose(p): return pick(p)",
    }
    work = {"ai.py": "from . import choose", "__init__.py": FIRST}
    folders = {"flat": "", "own": "team/", "whole": "course/team/"}
    students = class_in(
        tmp_path,
        {f"{who}/{at}{name}": one for who, at in folders.items() for name, one in work.items()},
    )
    reports = assignment_in(tmp_path, text + SMALL + TWO_GAMES, files).mark(students)
    assert all(reports.values()), "\n".join(map(str, reports.values()))


def test_the_handout_fits_the_course(tmp_path):
    page = (
        Assignment.load(ROOT / "examples/courses/cpp-wrapper").handout(tmp_path / "a")
        / "index.html"
    ).read_text()
    assert "What Python may import" not in page
    assignment = Assignment(task="agent", limits={"seconds_per_move": 0.5, "seconds_per_game": 20})
    assert " B 500 20000<" in (assignment.handout(tmp_path / "b") / "index.html").read_text()
