"""A course as it is set: its entry, its files, its build and its adapter."""

import shutil

import pytest

from assignment.courses import (
    AGENT,
    CRASHES,
    FIRST,
    SMALL,
    TWO_GAMES,
    assignment_in,
    class_in,
    scores_of,
)
from othello import OthelloError
from othello.teaching import Assignment
from support import ROOT, posix_only, zipped

pytestmark = pytest.mark.slow
EXAMPLES = ROOT / "examples/courses"
# The tool that each needs, the file that a student changes, and a change that breaks it.
COURSES = {
    "line-protocol": (None, "agent.py", ("[0]", "[99]")),
    "cpp-wrapper": ("g++", "player.cpp", ("return {-1, -1};", "return")),
    "run-for-each-move": ("javac", "Engine.java", ("substring(1)", "substring(99)")),
    "fewest-discs": (None, "ai.py", ("row - 1", "row / 0")),
}
PICKS = "def pick(moves):\n    return moves[0]\n"
ADAPTER = "import ai\ndef choose(position):\n    return ai.pick(position.legal_moves())\n"
ADAPTED = f"{AGENT}[submission]\nentry = 'ai.py'\nadapter = 'adapter.py:choose'\n"


@posix_only
@pytest.mark.parametrize("name", COURSES)
def test_an_example(name, tmp_path):
    tool, file, breaking = COURSES[name]
    if tool and not shutil.which(tool):
        pytest.skip(f"needs {tool}")
    source = (EXAMPLES / name / "starter" / file).read_text()
    assert breaking[0] in source
    students = class_in(
        tmp_path,
        {
            f"doe/{file}": source + ("mine = 1" if file.endswith(".py") else "class Mine {};"),
            f"roe/{file}": source.replace(*breaking),
        },
    )
    assignment = Assignment.load(EXAMPLES / name)
    reports = assignment.mark(students, tmp_path / "out")
    assert reports["doe"], str(reports["doe"])
    assert (bool(reports["roe"]), reports["roe"].score) == (False, 0)
    assert file in str(reports["roe"]).partition("Forfeited")[2]

    adapter = (EXAMPLES / name / "adapter.py").read_text().splitlines()[1:]
    assert len([line for line in adapter if line]) <= 15


def test_the_starter_fills_gaps_and_provided_files_replace(tmp_path):
    text = f"{AGENT}[submission]\nentry = 'ai.py:best'\nstarter = 's'\nprovided = 'p'\n"
    agent = "from helper import pick\nfrom rules import moves\n"
    agent += "def best(position):\n    return pick(moves(position))\n" + CRASHES
    files = {
        "s/ai.py": "def best(position): ...",
        "s/helper.py": PICKS,
        "p/rules.py": "def moves(position):\n    return position.legal_moves()",
    }
    students = {
        "plain/ai.py": agent,
        "own rules/ai.py": agent,
        "own rules/rules.py": "1 / 0",
        "own helper/ai.py": agent,
        "own helper/helper.py": "1 / 0",
        "zipped.zip": zipped({"hw/code/AI (1).py": agent, "hw/notes.py": ""}),
        "misnamed/mine.py": agent,
        "beside/ai.py": "def best(position): ...",
        "beside/ai (1).py": agent,
        "also beside/ai.py": "def best(position): ...\r\n",
        "also beside/mine.py": agent,
        "essay/essay.rtf": "words",
        "in c/ai.c": "int main() {}",
    }
    assignment = assignment_in(tmp_path, text + SMALL + TWO_GAMES, files)
    reports = assignment.mark(class_in(tmp_path, students))
    assert [name for name in reports if not reports[name]] == ["essay", "in c", "own helper"]
    assert "rules.py (the course's own file replaces it)" in reports["own rules"].files
    assert "helper.py (from the starter)" in reports["plain"].files
    assert "ai.py (handed in as mine.py)" in reports["misnamed"].files
    assert "there is no ai.py" in str(reports["in c"])


@pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
def test_try_builds_with_the_teachers_command(tmp_path):
    source = (ROOT / "tests/bench/plain_judge.cpp").read_text()
    students = class_in(tmp_path, {"doe.cpp": f"#ifndef COURSE\n#error no\n#endif\n{source}"})
    text = "task = 'judge'\n[submission]\nbuild = 'g++ -DCOURSE -o {program} {sources}'\n"
    assignment = assignment_in(tmp_path, text + "[[marks]]\ngroups = ['listing']\npoints = 5")
    assert assignment.mark_one(students / "doe.cpp").score == 5
    wrong = assignment_in(tmp_path, text.replace("COURSE", "CORSE"))
    assert "commands may be wrong" in wrong.mark(students)["doe"].error


@pytest.mark.parametrize(
    "adapter",
    [
        ADAPTER.replace("position.legal_moves", "postion.legal_moves"),
        ADAPTER.replace("ai.pick", "ai.pik"),
        ADAPTER.replace("import ai", "import ai, missing"),
        ADAPTER.replace("return ai", "ai"),
        ADAPTER.replace("moves())", "moves())[0] + 9, 1"),
        ADAPTER.replace("    return", "    return 'a1' if position.turn == 'W' else"),
        ADAPTER.replace("(position):", "(position, colour):"),
        ADAPTER.replace("    return", "    {'B': 1}[position.turn]\n    return"),
        ADAPTER.replace("    return", "    assert sum(position.counts) < 9\n    return"),
    ],
)
def test_a_broken_adapter_gives_nobody_a_mark(adapter, tmp_path):
    assignment = assignment_in(tmp_path, ADAPTED + SMALL + TWO_GAMES, {"adapter.py": adapter})
    students = class_in(tmp_path, {"doe/ai.py": PICKS, "roe/ai.py": PICKS.replace("0", "-1")})
    reports = assignment.mark(students, tmp_path / "out")
    assert scores_of(reports) == {"doe": None, "roe": None}
    assert "adapter" in reports["doe"].error

    mended = assignment_in(tmp_path, ADAPTED + SMALL + TWO_GAMES, {"adapter.py": ADAPTER})
    assert all(mended.mark(students, tmp_path / "out", resume=True).values())


def test_what_goes_wrong_in_a_students_code_is_theirs(tmp_path):
    assignment = assignment_in(tmp_path, ADAPTED + SMALL + TWO_GAMES, {"adapter.py": ADAPTER})
    files = {
        "good/ai.py": PICKS,
        "raises/ai.py": PICKS.replace("0", "99"),
        "typo/ai.py": "def pick(moves)\n",
        "lacks/ai.py": "def choose(moves): ...",
        "exits/ai.py": "raise SystemExit",
    }
    reports = assignment.mark(class_in(tmp_path, files))
    assert reports.pop("good")
    assert set(scores_of(reports).values()) == {0}
    assert "(ai.py, line 2, in pick)" in str(reports["raises"])
    assert "has no attribute 'pick'" in str(reports["lacks"])


def test_alone_it_takes_the_starter_to_show_that_the_adapter_is_sound(tmp_path):
    work = class_in(tmp_path, {"ai.py": FIRST})
    files = {"adapter.py": ADAPTER, "starter/ai.py": PICKS}
    with pytest.raises(OthelloError, match=r"adapter or files, are at fault.*'pick'"):
        assignment_in(tmp_path, ADAPTED + SMALL + TWO_GAMES, files).mark_one(work)
    text = ADAPTED + "starter = 'starter'\n" + SMALL + TWO_GAMES
    assert assignment_in(tmp_path, text, files).mark_one(work).score == 0


def test_the_last_move_in_time_counts_for_an_agent_that_never_stops(tmp_path):
    course = shutil.copytree(EXAMPLES / "fewest-discs", tmp_path / "course")
    endless = (course / "starter/ai.py").read_text() + "        while True:\n            pass\n"
    text = ADAPTED + "[limits]\nsize = 4\nseconds_per_move = 0.3\n" + TWO_GAMES
    report = assignment_in(tmp_path, text).mark_one(class_in(tmp_path, {"ai.py": endless}))
    assert report, str(report)


def test_an_untouched_starter_is_not_the_program_if_there_is_another(tmp_path):
    text = f"{AGENT}[submission]\nstarter = 's'\n{SMALL}{TWO_GAMES}"
    assignment = assignment_in(tmp_path, text, {"s/agent.py": CRASHES})
    assert assignment.mark_one(class_in(tmp_path, {"agent.py": CRASHES, "mybot.py": FIRST}))


def test_a_few_legal_answers_by_chance_do_not_clear_an_adapter(tmp_path):
    course = shutil.copytree(EXAMPLES / "fewest-discs", tmp_path / "course")
    adapter = (course / "adapter.py").read_text()
    (course / "adapter.py").write_text(adapter.replace("row + 1, column + 1", "row, column"))
    source = (course / "starter/ai.py").read_text()
    reports = Assignment.load(course).mark(
        class_in(tmp_path, {"a/ai.py": source, "b/ai.py": source})
    )
    assert scores_of(reports) == {"a": None, "b": None}


def test_an_error_in_a_provided_file_is_a_students_only_if_it_is_rare(tmp_path):
    text = f"{AGENT}[submission]\nprovided = 'p'\n{SMALL}{TWO_GAMES}"
    agent = "from course import moves\ndef choose(position):\n    return moves(position)[0]"
    files = {"a.py": agent, "b.py": FIRST, "c.py": agent.replace("moves(position)", "moves(1)")}
    students, given = class_in(tmp_path, files), "def moves(p):\n    return p.legal_moves()"
    reports = assignment_in(tmp_path, text, {"p/course.py": given}).mark(students)
    assert (bool(reports["a"]), reports["c"].score) == (True, 0)
    reports = assignment_in(tmp_path, text, {"p/course.py": given.replace("l_m", "lm")}).mark(
        students
    )
    assert (reports["a"].score, bool(reports["b"])) == (None, True)


def test_the_starters_main_is_the_program_if_it_uses_the_students_work(tmp_path):
    text, main = (
        f"{AGENT}[submission]\nstarter = 's'\n{SMALL}{TWO_GAMES}",
        "from work import choose",
    )
    assignment = assignment_in(tmp_path, text, {"s/main.py": main, "s/work.py": CRASHES})
    files = {"main.py": main, "work.py": FIRST, "demo.py": "import work"}
    assert assignment.mark_one(class_in(tmp_path, files))
