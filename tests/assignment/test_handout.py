"""What students are given, and that it works as it says."""

import html
import re
import shlex
import shutil

import pytest

from assignment.courses import FIRST, LAST, assignment_in
from othello import OthelloError
from othello.teaching import Assignment, export
from support import ROOT, posix_only, run_command, write_files

pytestmark = pytest.mark.slow


def text_of(handout):
    page = (handout / "index.html").read_text(encoding="utf-8").partition("</style>")[2]
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page)).split())


def command_in(handout):
    page = (handout / "index.html").read_text(encoding="utf-8")
    return shlex.split(re.search("<pre>othello (.*)</pre>", page)[1])


@pytest.mark.parametrize(("task", "code"), [("agent", 0), ("judge", 1), ("functions", 1)])
def test_a_new_assignment_from_its_handout_to_its_marks(task, code, tmp_path):
    def assignment(*words):
        return run_command("assignment", *words, cwd=tmp_path)

    assert assignment("new", "course", "--task", task).returncode == 0
    assert assignment("new", "course", "--task", task).returncode == 1
    assert assignment("handout", "course/assignment.toml", "-o", "handout").returncode == 0
    handout = tmp_path / "handout"
    shutil.copytree(handout / "starter", handout / "mine")
    runs = [run_command(*command_in(handout), cwd=handout) for _ in range(2)]
    assert [done.returncode for done in runs] == [code, code]
    (result,) = {done.stdout.splitlines()[-1] for done in runs}
    assert re.fullmatch(r"Result: [\d.]+ of 100", result)


def test_the_command_of_an_exported_page_works_twice(tmp_path):
    handout = export(tmp_path / "handout", format="agent")
    for agent in (FIRST, LAST):
        write_files(handout, {"mine/agent.py": agent})
        assert run_command(*command_in(handout), cwd=handout).returncode == 0


@posix_only
def test_it_has_the_teachers_terms_and_none_of_their_secrets(tmp_path):
    text = """
        title = "Week <7>"  # The answer is in the drawer.
        task = "agent"
        seed = 424242
        isolate = true
        [submission]
        starter = "begin"
        provided = "given"
        [limits]
        seconds_per_move = 7.5
        seconds_per_game = 91
        seconds_to_load = 13
        memory_limit = 333
        [[marks]]
        against = "secret.py"
        points = 1
        [[marks]]
        against = "given/sparring.py:choose"
        games = 2
        points = 2
        [[marks]]
        against = "run:python3 secret.py --key=hush"
        points = 8
        [[marks]]
        positions = "endings.obf"
        points = 4
        """
    endings = (ROOT / "examples/courses/fewest-discs/endings.obf").read_text()
    files = {"begin/agent.py": FIRST, "given/sparring.py": LAST, "endings.obf": endings}
    files["secret.py"] = f"{FIRST}# the teacher's own"
    handout = assignment_in(tmp_path, text, files).handout(tmp_path / "handout")

    everything = "".join(file.read_text() for file in handout.rglob("*") if file.is_file())
    secrets = ["424242", "drawer", "hush", "the teacher's own", *endings.splitlines()]
    assert [secret for secret in secrets if secret in everything] == []
    facts = [
        *("Week <7>", "7.5 s", "91 s", "13 s", "333 MiB", "The clock of a function starts"),
        *("but not its search", "as a Python function", "as a program", "starter/agent.py"),
        *("cpp/agent.cpp", "pip install othello_engine-", "2 games against given/sparring.py"),
    ]
    assert [fact for fact in facts if fact not in text_of(handout)] == []

    with pytest.raises(OthelloError, match="would be among the files for students"):
        Assignment.load(tmp_path / "course").mark(handout, tmp_path / "course/begin/marks")

    shutil.rmtree(tmp_path / "course")
    students_copy = Assignment.load(handout)
    with pytest.warns(RuntimeWarning, match="against (secret.py|program 1), for . points, is left"):
        report = students_copy.mark_one(handout / "starter/agent.py")
    assert (bool(report), report.max_score) == (True, 6)
    with pytest.raises(OthelloError, match="only a handout withholds"):
        students_copy.mark(handout / "starter")


def test_a_handout_has_the_adapter_and_marks_as_the_teacher_does(tmp_path):
    course = ROOT / "examples/courses/line-protocol"
    handout = Assignment.load(course).handout(tmp_path / "handout")
    reports = [
        Assignment.load(one, seed=1).mark_one(handout / "starter") for one in (course, handout)
    ]
    assert reports[0].marks == reports[1].marks
    assert "course_rules.py (leave it as it is" in text_of(handout).replace("  ", " ")
    assert "may not import" in text_of(handout)
