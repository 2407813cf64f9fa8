"""Reading assignment.toml."""

import json
import re

import pytest

from assignment.courses import FIRST, assignment_in
from othello import ArgumentError, OthelloError, Position
from othello._support.toml import read_toml
from othello.teaching import Assignment
from support import ROOT, run_command, write_files

FILES = {
    "adapter.py": FIRST,
    "broken.py": "def choose(position)\n",
    "start.obf": Position().obf(),
    "over.obf": Position("B" * 64).obf(),
}
AGENT = 'task = "agent"\n'
SUBMISSION, LIMITS, MARK = (
    AGENT + table for table in ("[submission]\n", "[limits]\n", "[[marks]]\n")
)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('title = "x"', ": task: it is missing"),
        (
            'task = "agents"',
            "line 1: task: it must be 'agent', 'judge' or 'functions', not 'agents'",
        ),
        (AGENT + "tittle = 'x'", "line 2: tittle: there is no such key; did you mean title?"),
        (AGENT + 'seed = "7"', "line 2: seed: it must be a valid integer, not '7'"),
        (AGENT + 'isolate = "yes"', "line 2: isolate: it must be a valid boolean"),
        (AGENT + "limits = 3", "line 2: limits: it must be a table"),
        (AGENT + "[marks]\npoints = 1", "line 2: marks: each must be a table, written [[marks]]"),
        (AGENT + "\ngoal = fewest", "line 3"),
        ('task = "judge"\ngoal = "fewest"', "line 2: goal: only the task"),
        (LIMITS + "# seed = 1\nseed = 2", "line 4: limits.seed: it belongs at the top"),
        (
            LIMITS + "seconds_per_move = 0",
            "line 3: limits.seconds_per_move: it must be greater than 0",
        ),
        (LIMITS + "memory_limit = nan", "line 3: limits.memory_limit: it must be"),
        (LIMITS + "size = 9", "line 3: limits.size: it must be 4, 6, 8, 10, 12, 14 or 16"),
        (LIMITS + "openings = 'over.obf'", "line 3: limits.openings: opening 1 is a finished"),
        (SUBMISSION + "starter = 'gone'", "line 3: submission.starter: there is no folder"),
        (SUBMISSION + "starter = '.'", "submission.starter: students are given that folder"),
        (SUBMISSION + "entry = '../ai.py'", "line 3: submission.entry: it must be FILE or"),
        (SUBMISSION + "entry = 'go.sh'", "submission.entry: go.sh is in no language"),
        (SUBMISSION + "entry = 'a.cpp:f'", "submission.entry: FILE:NAME is for a Python agent"),
        (SUBMISSION + "imports = 'some'", "submission.imports: it must be 'none', 'rules' or"),
        (SUBMISSION + "build = 'make'", "line 3: submission.build: it must write {program}"),
        (SUBMISSION + "build = 'g++ -o {prog} a.cpp'", "there is no placeholder {prog}"),
        (SUBMISSION + "build = 'g++ -o {program} *.cpp'", "no shell reads it, so *.cpp"),
        (SUBMISSION + "run = 'cd a && ./b'", "submission.run: no shell reads it, so &&"),
        (SUBMISSION + "adapter = 'gone.py'", "line 3: submission.adapter: there is no file"),
        (SUBMISSION + "adapter = 'adapter.py:chose'", "has no function or class called chose"),
        (SUBMISSION + "adapter = 'broken.py'", "(broken.py, line 1)"),
        (MARK + "against = 'random'", "line 2: marks.points: it is missing"),
        (MARK + "points = 1", "line 3: marks.points: say what they are for"),
        (MARK + "points = 1\nagainst = 'randon'", "line 4: marks.against: 'randon' is no built-in"),
        (MARK + "points = 1\nagainst = 'gone.py'", "line 4: marks.against: "),
        (MARK + "points = 1\nagainst = 3\ngames = 2\nwins = 3", "line 6: marks.wins: it must be"),
        (
            MARK + "points = 1\nrank = true\nwins = 3",
            "marks.wins: it does not go with the other keys",
        ),
        (
            MARK + "points = 1\nrank = true\ncheck = 'flips'",
            "line 5: marks.check: it does not go with",
        ),
        (MARK + "points = 1\nrank = true\n[[marks]]\nrank = true\npoints = -1", "line 7: marks."),
        (MARK + "points = 1\ncheck = 'flip'", "marks.check: it must be one of count_discs, flips"),
        (MARK + "points = 1\npositions = 'start.obf'", "position 1 of start.obf has 60 empty"),
        (MARK + "points = 1\npositions = 'over.obf'", "position 1 of over.obf has no move"),
        (
            'task = "judge"\n[[marks]]\nrank = true\npoints = 1',
            'line 3: marks.rank: it is for the task "agent"',
        ),
    ],
)
def test_a_mistake_names_its_key_and_line(text, message, tmp_path):
    with pytest.raises(OthelloError, match=re.escape(message)) as raised:
        assignment_in(tmp_path, text, FILES)
    assert "assignment.toml" in str(raised.value)


@pytest.mark.parametrize("variant", ["goal = 'fewest'", "limits.size = 10"])
def test_another_engine_is_refused_as_a_baseline_in_a_variant(variant, tmp_path):
    text = f"{variant}\n{MARK}points = 1\nagainst = 'gtp:engine'"
    with pytest.raises(OthelloError, match=r"line 5: marks\.against: .* only for the most discs"):
        assignment_in(tmp_path, text)


@pytest.mark.parametrize("task", ["agent", "judge", "functions"])
def test_only_the_task_is_needed(task, tmp_path):
    assignment = assignment_in(tmp_path, f"task = '{task}'")
    assert (assignment.task, assignment.max_score) == (task, 100)


def test_a_limit_that_nothing_uses_is_reported(tmp_path):
    with pytest.warns(RuntimeWarning, match="line 3: limits.time_limit: none of the marks uses it"):
        assignment_in(tmp_path, LIMITS + "time_limit = 3")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_windows_saves_it(encoding, tmp_path):
    text = 'title = "Agents à la française, pour les élèves"\r\ntask = "agent"\r\n'
    write_files(tmp_path, {"assignment.toml": text.encode(encoding)})
    assert Assignment.load(tmp_path).title == "Agents à la française, pour les élèves"


def test_the_command_reports_a_mistake_before_it_makes_a_folder(tmp_path):
    write_files(tmp_path, {"a.toml": LIMITS + "size = 5", "class/doe.py": FIRST})
    done = run_command("assignment", "mark", "a.toml", "class", cwd=tmp_path)
    assert (done.returncode, (tmp_path / "marks").exists()) == (1, False)
    assert done.stderr.startswith("othello assignment: a.toml, line 3: limits.size: ")


def test_keywords_are_the_keys_of_the_file(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, FILES))
    marks = ({"against": tmp_path / "adapter.py", "points": 2}, {"against": len, "points": 3})
    assignment = Assignment(task="agent", marks=marks, limits={"seconds_per_move": None})
    assert assignment.max_score == 5
    written = (assignment.handout("handout") / "assignment.toml").read_text()
    assert ("seconds_per_move = inf" in written, written.count("withheld = true")) == (True, 2)
    with pytest.raises(ArgumentError, match=r"^marks\[1\]\.game: .* did you mean games\?"):
        Assignment(task="agent", marks=[marks[0], {"against": 1, "game": 2, "points": 1}])


def test_load_changes_keys(tmp_path):
    write_files(tmp_path, {"assignment.toml": "title = 'a'\n" + LIMITS + "size = 4"})
    changed = Assignment.load(tmp_path, title="b", limits={"games": 2})
    assert changed.title == "b"
    assert (
        "size = 4\ngames = 2" in (changed.handout(tmp_path / "h") / "assignment.toml").read_text()
    )


def test_the_schema_takes_our_files_and_refuses_mistakes(tmp_path):
    jsonschema = pytest.importorskip("jsonschema")
    checker = jsonschema.Draft202012Validator(
        json.loads(run_command("assignment", "schema").stdout)
    )
    checker.check_schema(checker.schema)
    for task in ("agent", "judge", "functions"):
        Assignment.new(tmp_path / task, task)
    for file in [*ROOT.glob("examples/courses/*/assignment.toml"), *tmp_path.glob("*/*.toml")]:
        checker.validate(read_toml(file))
    assert checker.is_valid({"task": "agent", "marks": [{"against": "class", "points": 1}]})
    for wrong in [
        {"tittle": ""},
        {"limits": {"size": 5}},
        {"marks": [{"check": "x", "points": 1}]},
    ]:
        assert not checker.is_valid({"task": "agent", **wrong})
