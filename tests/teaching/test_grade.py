import json
import shutil
import subprocess

import pytest

from othello import OthelloError, run_judge
from othello.teaching import GROUPS, grade, validate
from support import ROOT, run_command
from teaching.mistakes import KNOWN, RIGHT, python, source_of

pytestmark = pytest.mark.slow

LAYOUT_ONLY = {"unpadded", "trailing space", "last blank line"}
GROUP_FOR = {"one direction": "flipping", "gap": "listing", "run of six": "listing"}


def test_a_right_python_solution_with_crlf_and_chatter():
    chatter = "import sys; sys.stdout.reconfigure(newline='\\r\\n')\nsys.stderr.write('x' * 5**9)\n"
    done = run_command("grade", "--json", "--", *python(chatter + RIGHT))
    result = json.loads(done.stdout)
    assert (done.returncode, result["verdict"], result["score"]) == (0, "accepted", 100)
    assert tuple(group["name"] for group in result["groups"]) == GROUPS
    assert "hint" not in result


@pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
def test_a_right_cpp_solution(tmp_path):
    program = tmp_path / "a solution"
    subprocess.run(["g++", "-o", program, ROOT / "tests/bench/plain_judge.cpp"], check=True)
    assert grade(program, seed=7)


@pytest.mark.parametrize("name", KNOWN)
def test_a_known_mistake_is_shrunk_and_named(name):
    report = grade(python(source_of(name)), groups=GROUP_FOR.get(name, "passing"))
    failure = report.failure
    assert report.verdict == ("presentation_error" if name in LAYOUT_ONLY else "wrong_answer")
    assert [other for other, (words, *_) in KNOWN.items() if words in failure.hint] == [name]
    assert str(validate(failure.input)) == "valid: 1 game"
    assert len(failure.input.splitlines()) <= 13
    assert sum(failure.position.counts) <= 8
    assert failure.actual != failure.expected == run_judge(failure.input)


def test_groups_are_marked_apart_and_written_for_gradescope(tmp_path):
    results = tmp_path / "results" / "results.json"
    options = ["--points", 10, "--group", "formatting", "--group", "passing"]
    command = python(source_of("pass needs L"))
    done = run_command("grade", *options, "--gradescope", results, "--", *command)
    assert done.returncode == 1
    assert "Black·-··" in done.stdout
    assert done.stdout.endswith("Result: wrong answer, score 5 of 10\n")
    written = json.loads(results.read_text())
    marks = [(test["name"], test["status"], test["score"]) for test in written["tests"]]
    assert marks == [("passing", "failed", 0), ("formatting", "passed", 5)]
    assert "Hint: " in written["tests"][0]["output"]


@pytest.mark.parametrize(
    ("name", "games"), [("pass flag outlives its game", 2), ("room for 1,000 games", 1001)]
)
def test_a_fault_that_needs_several_games_keeps_just_enough(name, games):
    report = grade(python(source_of(name)), groups="many-games")
    assert validate(report.failure.input).games == games
    assert "right alone" in report.hint
    assert len(str(report).splitlines()) < 90


def test_a_crash_that_an_earlier_game_causes_is_traced_to_that_game():
    report = grade(python(source_of("stops at a full board")), groups="flipping")
    assert (report.groups[0].verdict, report.verdict) == ("runtime_error", "wrong_answer")
    assert validate(report.failure.input).games == 1


def test_no_shell_reads_the_command(tmp_path):
    echo = python("import sys; print(sys.argv[1:])")
    report = grade([*echo, "$HOME", ";", "*"], groups="formatting", cwd=tmp_path)
    assert report.failure.actual == "['$HOME', ';', '*']\n"


def test_a_program_that_cannot_start(tmp_path):
    (tmp_path / "solution.py").write_text(RIGHT)
    done = run_command("grade", "--gradescope", "r.json", "--", "./solution.py", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert "put its interpreter first" in done.stderr
    assert json.loads((tmp_path / "r.json").read_text())["score"] == 0


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"command": []}, OthelloError),
        ({"command": "a 'b"}, OthelloError),
        ({"command": print}, TypeError),
        ({"time_limit": float("nan")}, OthelloError),
        ({"memory_limit": "1G"}, TypeError),
        ({"groups": []}, OthelloError),
    ],
)
def test_bad_arguments(arguments, error):
    with pytest.raises(error):
        grade(**{"command": ["a"], **arguments})


@pytest.mark.parametrize(
    "words",
    ["", "--time-limit 0 a", "--group x a", "--jobs 2 a", "--class . -j 0 {}", "--class . -- a"],
)
def test_a_wrong_call(words):
    assert run_command("grade", *words.split()).returncode == 2
