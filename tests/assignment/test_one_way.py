"""A mark depends on the work and the assignment, and on nothing else."""

import json
import os
import shutil
import sys
import warnings
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from assignment.courses import (
    AGENT,
    CRASHES,
    FIRST,
    LAST,
    SMALL,
    TWO_GAMES,
    against,
    assignment_in,
    class_in,
    scores_of,
)
from othello import OthelloError
from othello.teaching import Assignment, grade_class, grade_submission
from support import ROOT, csv_rows, run_command, write_files, zipped
from teaching.mistakes import RIGHT, source_of

pytestmark = pytest.mark.slow
RANDOM = "import random\ndef choose(position):\n    return random.choice(position.legal_moves())\n"
AGENTS = {"ann.py": RANDOM, "bea.py": FIRST, "cat.py": LAST, "dot.py": CRASHES, "eve.rtf": ""}
ROUND_ROBIN = '[[marks]]\nagainst = "class"\ngames = 4\npoints = 100\n'


def table_in(folder):
    return {row["name"]: float(row["score"]) for row in csv_rows(folder / "marks.csv")}


def test_every_command_gives_a_class_of_programs_the_same_marks(tmp_path):
    wrong = {name: source_of(name) for name in ("unpadded", "one direction")}
    students = class_in(
        tmp_path, {f"{name}.py": one for name, one in {"a": RIGHT, **wrong}.items()}
    )
    options = {"seed": 5, "groups": ["flipping", "formatting"], "time_limit": 30}
    mark = {"groups": options["groups"], "points": 100}
    assignment = Assignment(task="judge", seed=5, limits={"time_limit": 30}, marks=[mark])
    expected = scores_of(assignment.mark(students, tmp_path / "a"))
    assert expected == {"a": 100, "unpadded": 50, "one direction": 50}

    assert scores_of(grade_class(students, **options)) == expected
    assert scores_of(grade_class(students, [sys.executable, "{}"], **options)) == expected
    assert grade_submission(students / "unpadded.py", **options).score == expected["unpadded"]
    flags = ["--seed=5", "--group=flipping", "--group=formatting", "--time-limit=30", "-j1"]
    run_command("grade", "--class", students, *flags, "-o", tmp_path / "b")
    assert (tmp_path / "a/marks.csv").read_text() == (tmp_path / "b/marks.csv").read_text()


@pytest.mark.parametrize(
    ("marks", "flags"),
    [
        (ROUND_ROBIN, []),
        ('[[marks]]\nagainst = "random"\ngames = 4\npoints = 100\n', ["--against", "random"]),
    ],
)
def test_every_command_gives_a_class_of_agents_the_same_marks(marks, flags, tmp_path):
    students = class_in(tmp_path, AGENTS)
    expected = scores_of(assignment_in(tmp_path, AGENT + SMALL + marks).mark(students, jobs=1))
    assert len(set(expected.values())) > 2
    run_command("assignment", "mark", "course", "class", "-j3", "-o", "a", cwd=tmp_path)
    flags = [*flags, "--seed=1", "--size=4", "--games=4", "--seconds-per-move=60", "-o", "b"]
    run_command("tournament", "--class=class", *flags, cwd=tmp_path)
    assert table_in(tmp_path / "a") == table_in(tmp_path / "b") == expected
    assert (tmp_path / "a/games.pgn").read_text() == (tmp_path / "b/games.pgn").read_text()


@pytest.mark.parametrize("games", [1, 4])
def test_identical_agents_are_level_whatever_their_names(games, tmp_path):
    students = class_in(tmp_path, {f"{name}.py": RANDOM for name in ("zoe", "abe", "random", "9")})
    marks = [{"against": "class", "points": 10}, {"against": "random", "points": 10}]
    limits = {"size": 6, "games": games, "seconds_per_move": 60}
    reports = Assignment(task="agent", seed=3, marks=marks, limits=limits).mark(students)
    assert {report.marks[0].score for report in reports.values()} == {5}
    assert len(set(scores_of(reports).values())) == 1


def test_a_new_name_or_a_late_namesake_costs_no_games(tmp_path):
    assignment, out = assignment_in(tmp_path, AGENT + SMALL + TWO_GAMES), tmp_path / "out"
    students = class_in(tmp_path, {"doe_102_9001_agent.py": RANDOM})
    (score,) = scores_of(assignment.mark(students, out)).values()
    (students / "doe_102_9001_agent.py").rename(students / "roe_102_9001_agent.py")
    class_in(tmp_path, {"roe_101_9002_agent.py": CRASHES})
    marks = scores_of(assignment.mark(students, out, resume=True))
    assert marks == {"roe (101)": 0, "roe (102)": score}
    assert sorted(file.stem for file in (out / "reports").iterdir()) == list(marks)
    assert len((out / "progress.jsonl").read_text().splitlines()) == 1 + 4


def test_a_round_robin_needs_the_earlier_work_only_for_new_games(tmp_path):
    assignment, out = assignment_in(tmp_path, AGENT + SMALL + ROUND_ROBIN), tmp_path / "out"
    students = class_in(tmp_path, {"a.py": FIRST, "b.py": LAST})
    first = scores_of(assignment.mark(students, out))
    (students / "b.py").unlink()
    assert scores_of(assignment.mark(students, out, resume=True)) == first
    class_in(tmp_path, {"c.py": RANDOM})
    with pytest.raises(OthelloError, match="b was in the earlier run, and the round robin needs"):
        assignment.mark(students, out, resume=True)
    assert table_in(out) == first


def test_without_a_seed_one_is_drawn_and_kept(tmp_path):
    assignment = assignment_in(tmp_path, "task = 'agent'\n" + SMALL + TWO_GAMES)
    students = class_in(tmp_path, {"doe.py": FIRST})
    first, again, other = (
        assignment.mark(students, tmp_path / out, resume=True)["doe"] for out in "aab"
    )
    assert first.seed == again.seed != other.seed
    assert str(first.seed) not in str(first) + (tmp_path / "a/gradescope/doe.json").read_text()
    seeds = {grade_submission(students, groups="listing").seed for _ in range(2)}
    assert len(seeds - {0}) == 2


def test_games_that_must_repeat_are_pointed_out(tmp_path):
    text = AGENT + SMALL + "opening_plies = 0\n[[marks]]\nagainst = '{}'\ngames = 6\npoints = 1"
    students = class_in(tmp_path, {"doe.py": FIRST})
    with pytest.warns(RuntimeWarning, match="against greedy has .* only 2 of doe's 6 differ"):
        assignment_in(tmp_path, text.format("greedy")).mark(students, tmp_path / "out")
    assert "repeat each other move for move" in (tmp_path / "out/index.html").read_text()
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        against(students, "greedy", games=6, size=8)


def test_one_students_oddities_stop_nobody(tmp_path):
    files = {
        "good.py": FIRST,
        "surrogate.py": "def choose(position):\n print('\\ud800')\n raise ValueError('\\udcff')",
        "long.zip": zipped({"agent.py": FIRST, "x" * 300: "", "agent.py/below": ""}),
        "pipe.py": "import os\nos.write(4, b'[' * 9999 + b'\\n')\n" + FIRST,
    }
    if sys.platform == "linux":
        files |= {os.fsdecode(b"Zo\xe9/\xe9l\xe8ve.py"): FIRST, os.fsdecode(b"Zo\xe8/\xe9.rtf"): ""}
    marks = TWO_GAMES + "[[marks]]\nrank = true\npoints = 1"
    reports = assignment_in(tmp_path, AGENT + SMALL + marks).mark(
        class_in(tmp_path, files), tmp_path / "out"
    )
    assert None not in table_in(tmp_path / "out").values()
    assert [name for name in reports if reports[name]] == ["Zo\\xe9", "good", "long"][
        -len(files) // 2 :
    ]
    assert "ValueError: \\udcff" in (tmp_path / "out/reports/surrogate.txt").read_text()


def test_our_own_bug_costs_only_the_student_who_met_it(tmp_path, monkeypatch):
    from othello.teaching._marking import prepare

    def recognise(work, *others, usual=prepare.recognise):
        return 1 / 0 if "odd.py" in str(work.origins) else usual(work, *others)

    monkeypatch.setattr(prepare, "recognise", recognise)
    reports = against(class_in(tmp_path, {"odd.py": FIRST, "good.py": FIRST}))
    assert (bool(reports["good"]), reports["odd"].score) == (True, None)
    assert "ZeroDivisionError" in reports["odd"].error


def test_a_table_that_is_open_in_a_spreadsheet_stops_nothing(tmp_path, monkeypatch):
    assignment, out = assignment_in(tmp_path, AGENT + SMALL + TWO_GAMES), tmp_path / "out"
    assignment.mark(class_in(tmp_path, {"a.py": FIRST}), out)
    students, replace = class_in(tmp_path, {"b.py": LAST}), os.replace

    def as_on_windows(new, old):
        if old.name == "marks.csv":
            raise PermissionError(13, "Access is denied")
        replace(new, old)

    with monkeypatch.context() as locked:
        locked.setattr(os, "replace", as_on_windows)
        with pytest.warns(RuntimeWarning, match="out of date; use marks.new.csv"):
            assignment.mark(students, out, resume=True)
    assert (len(csv_rows(out / "marks.new.csv")), (out / "reports/b.txt").exists()) == (2, True)
    assignment.mark(students, out, resume=True)
    assert (list(table_in(out)), (out / "marks.new.csv").exists()) == (["a", "b"], False)


def test_other_executors_give_the_same_marks(tmp_path):
    distributed = pytest.importorskip("distributed")
    marks = ROUND_ROBIN + TWO_GAMES.replace("random", "b.py")
    marks += "[[marks]]\ncheck = 'count_discs'\npoints = 1"
    assignment = assignment_in(tmp_path, AGENT + SMALL + marks, {"b.py": RANDOM})
    students = class_in(tmp_path, {"a.py": RANDOM, "b.py": FIRST, "c.rtf": ""})
    expected = {name: report.marks for name, report in assignment.mark(students).items()}
    cluster = distributed.LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address=None)
    with cluster, distributed.Client(cluster) as client:
        with distributed.get_task_stream(client) as tasks:
            reports = assignment.mark(students, tmp_path / "out", executor=client)
        assert (
            len(tasks.data) == len((tmp_path / "out/progress.jsonl").read_text().splitlines()) - 1
        )
    assert {name: report.marks for name, report in reports.items()} == expected
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert scores_of(assignment.mark(students, executor=pool)) == scores_of(reports)


EXAMPLES = {
    "line-protocol": None,
    "cpp-wrapper": "g++",
    "run-for-each-move": "javac",
    "fewest-discs": None,
}


@pytest.mark.parametrize("course", ["agent", "judge", "functions", *EXAMPLES])
def test_a_canvas_zip_becomes_an_upload(course, tmp_path):
    def assignment(*words):
        done = run_command("assignment", *words, cwd=tmp_path)
        assert done.returncode == 0, done.stderr

    if course not in EXAMPLES:
        assignment("new", "course", "--task", course)
    elif sys.platform == "win32" or not shutil.which(EXAMPLES[course] or sys.executable):
        pytest.skip("needs a shell and a compiler")
    else:
        shutil.copytree(ROOT / "examples/courses" / course, tmp_path / "course")
    assignment("handout", "course", "-o", "handout")
    work = {file.name: file.read_bytes() for file in (tmp_path / "handout/starter").iterdir()}
    changes = {"py": b"mine = 1", "cpp": b"class Mine {};", "java": b"class Mine {}"}
    work = {name: one + changes.get(name.partition(".")[2], b"") for name, one in work.items()}
    if course == "judge":
        work = {"solution.py": RIGHT}
    uploads = {"doe_101_9001_work.zip": zipped(work), "roe_102_9002_work.zip": zipped(work)}
    most = Assignment.load(tmp_path / "course").max_score
    grades = f"Student,ID,Section,Othello (7)\nPoints Possible,,,{most}\nDoe,101,A,\nRoe,102,A,\n"
    write_files(tmp_path, {"class.zip": zipped(uploads), "grades.csv": grades})
    assignment("mark", "course", "class.zip", "--gradebook=grades.csv")
    scores = [row["score"] for row in json.loads((tmp_path / "marks/marks.json").read_text())]
    assert [float(row["Othello (7)"]) for row in csv_rows(tmp_path / "marks/upload.csv")] == scores
    assert scores[0] == scores[1]


def test_another_assignment_cannot_take_a_folders_marks_or_its_drawn_seed(tmp_path):
    students, out = class_in(tmp_path, {"doe.py": FIRST}), tmp_path / "out"
    keys = {"task": "agent", "marks": [{"against": "random", "points": 1}], "limits": {"size": 4}}
    first = Assignment(**keys).mark(students, out)
    with pytest.raises(OthelloError, match='has marks for the task "agent"; give a new folder'):
        Assignment(task="judge", seed=1).mark(students, out, resume=True)
    assert Assignment(**keys, seed=1).mark(students, out, resume=True)["doe"].seed == 1
    assert Assignment(**keys).mark(students, out, resume=True) == first


def test_absent_work_that_needs_marking_again_does_not_stop_late_work(tmp_path):
    def mark(files, baseline):
        students = write_files(tmp_path / next(iter(files)), files)
        marks = [{"against": baseline, "games": 1, "points": 1}]
        assignment = Assignment(task="agent", seed=1, marks=marks, limits={"size": 4})
        return assignment.mark(students, tmp_path / "out", resume=True)

    before = mark({"doe.py": FIRST}, "random")["doe"]
    changed = mark({"roe.py": LAST}, "greedy")
    assert changed["roe"].score is not None
    assert "not in this download" in changed["doe"].error
    assert mark({"roe.py": LAST}, "random")["doe"] == before


@pytest.mark.parametrize(
    ("baseline", "advice"), [("Class", 'did you mean "class"'), (["random", "greedy"], "its own")]
)
def test_a_baseline_that_was_meant_otherwise(baseline, advice):
    with pytest.raises(OthelloError, match=advice):
        Assignment(task="agent", marks=[{"against": baseline, "points": 1}])
