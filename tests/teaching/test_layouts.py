"""Whose each file of a download is: every name is used, is harmless, or stops the marking."""

import logging
import sys

import pytest

from othello import OthelloError
from othello.teaching import grade_class
from othello.teaching._marking.download import Download
from othello.teaching._marking.languages import load_languages
from support import csv_rows, run_command, zipped
from teaching.mistakes import RIGHT

UUID = "0b0e5f6c-1d2e-4f3a-8b9c-0d1e2f3a4b5c"
FIRST, SECOND = "attempt_2024-03-01-09-00-00", "attempt_2024-03-02-08-00-00"
RECEIPT = "Name: Jane Doe (j_doe)\nAssignment: Lab 3\n"


def students(tmp_path, names, layout=None):
    """`{(name, id, late): its files}`. Each file is a program, unless given as a pair."""
    files = dict(name if isinstance(name, tuple) else (name, f"print({name!r})") for name in names)
    (tmp_path / "download.zip").write_bytes(zipped(files))
    download = Download(tmp_path / "download.zip", layout, load_languages())
    return {
        (one.name, one.id, one.is_late): sorted(name.as_posix() for name, _ in one.files())
        for one in download.submissions(tmp_path / "scratch")
    }


ROE, ITS_FILES = "roe_102_9050_main.py", {("roe", "102", False): ["main.py"]}
CASES = {
    "anonymous": (
        ["anon_Ab3dE_9001_main.py", "anon_Ab3dE_9002_b.py", "LATE_anon_12345_9003_main.py"],
        {
            ("anon_Ab3dE", "Ab3dE", False): ["b.py", "main.py"],
            ("anon_12345", "12345", True): ["main.py"],
        },
    ),
    "ninth upload": (
        [f"doe_101_9001_rules-{UUID}.py", "doe_101_9002_work-7.tar.gz", ROE],
        {("doe", "101", False): ["rules.py", "work.tar.gz"], **ITS_FILES},
    ),
    "a group among students": (
        ["team_1_101_9001_main.py", "team_1_101_9002_b.py", ROE],
        {("team_1", "101", False): ["b.py", "main.py"], **ITS_FILES},
    ),
    "only groups": (
        ["team_1_101_9001_main.py", "team_2_LATE_102_9002_main.py", "team_3_103_9003_main.py"],
        {
            ("team_1", "101", False): ["main.py"],
            ("team_2", "102", True): ["main.py"],
            ("team_3", "103", False): ["main.py"],
        },
    ),
    "a name that starts with a number": (
        ["doe_101_9001_20240301_main.py", "poe_103_9002_220_main.py", ROE],
        {
            ("doe", "101", False): ["20240301_main.py"],
            ("poe", "103", False): ["220_main.py"],
            **ITS_FILES,
        },
    ),
    "two parts": (
        ["doe_101_9001_part-1.py", "doe_101_9002_part-2.py", ROE],
        {("doe", "101", False): ["part-1.py", "part-2.py"], **ITS_FILES},
    ),
    "a part that is included": (
        [("doe_101_9001_main.c", '#include "part-1.h"'), "doe_101_9002_part-1.h"],
        {("doe", "101", False): ["main.c", "part-1.h"]},
    ),
    "one student's program in two files": (
        [("doe_101_9001_game.py", "import rules"), "doe_101_9002_rules.py"],
        {("doe", "101", False): ["game.py", "rules.py"]},
    ),
    "work added by hand": (
        ["doe_101_9001_main.py", ROE, "ada.py"],
        {("doe", "101", False): ["main.py"], ("ada", "", None): ["ada.py"], **ITS_FILES},
    ),
    "Moodle's default group": (
        ["Default group_assignsubmission_file/main.py", "Group 1_7_assignsubmission_file/main.py"],
        {("Default group", "", None): ["main.py"], ("Group 1", "7", None): ["main.py"]},
    ),
    "Moodle's default group alone and flat": (
        ["Default group_assignsubmission_file_main.py"],
        {("Default group", "", None): ["main.py"]},
    ),
    "Blackboard": (
        [
            *(f"Lab_3_j_doe_{FIRST}_old.py", f"Lab_3_j_doe_{FIRST}.txt"),
            *(f"Lab_3_j_doe_{SECOND}_main.py", f"Lab_3_j_doe_{SECOND}_my_rules.py"),
            *(f"Lab_3_roe_{FIRST}_main.py", f"Lab_3_roe_{SECOND}.txt"),
        ],
        {("j_doe", "j_doe", None): ["main.py", "my_rules.py"], ("roe", "roe", None): ["main.py"]},
    ),
    "Blackboard, one student": (
        [f"Lab_3_j_doe_{FIRST}_main.py", (f"Lab_3_j_doe_{FIRST}.txt", RECEIPT)],
        {("j_doe", "j_doe", None): ["main.py"]},
    ),
    "Brightspace": (
        [
            "11-500 - Jane Doe - Mar 1, 2024 1230 AM/first.py",
            "11-500 - Jane Doe - Mar 1, 2024 900 AM/second.py",
            "11-500 - Jane Doe - Mar 1, 2024 1205 PM/last.py",
            "12-500 - Al Roe-Poe - Dec 31, 2023 1159 PM/first.py",
            "12-500 - Al Roe-Poe - Apr 2, 2024 100 PM/last.py",
            "index.html",
        ],
        {("Jane Doe", "11", None): ["last.py"], ("Al Roe-Poe", "12", None): ["last.py"]},
    ),
    "one student's folder": (
        ["ada/main.py", "ada/notes.txt"],
        {("ada", "", None): ["main.py", "notes.txt"]},
    ),
    "one student's project": (["ada/src/a.py"], {("ada", "", None): ["src/a.py"]}),
    "one student's modules": (
        [("ada/game.py", "import rules"), "ada/rules.py"],
        {("ada", "", None): ["game.py", "rules.py"]},
    ),
    "a folder around the class": (
        ["hw1/ada.py", "hw1/bob/main.py"],
        {("ada", "", None): ["ada.py"], ("bob", "", None): ["main.py"]},
    ),
    "a class with a model solution": (
        ["hw/ada.zip", "hw/bob.zip", "hw/solution.py"],
        {
            (file.partition(".")[0], "", None): [file]
            for file in ["ada.zip", "bob.zip", "solution.py"]
        },
    ),
    "a folder named as late": (["ada_late/main.py"], {("ada_late", "", None): ["main.py"]}),
    "a program and its test": (
        ["ada/game.py", ("ada/test_game.py", "import game")],
        {("ada", "", None): ["game.py", "test_game.py"]},
    ),
    "two later uploads": (
        ["doe_101_9001_main-1.py", "doe_101_9002_main-2.py", ROE],
        {("doe", "101", False): ["main.py"], **ITS_FILES},
    ),
    "groups with large numbers": (
        ["section_101_102_9002_main.py", "section_101_103_9003_main.py"],
        {("section_101", id, False): ["main.py"] for id in ("102", "103")},
    ),
    "a folder around a late student": (["late/ada/main.py"], {("ada", "", None): ["main.py"]}),
    "a folder around Canvas's files": ([f"hw1/{ROE}"], ITS_FILES),
}


@pytest.mark.parametrize("case", CASES)
def test_each_student_has_their_own_files(case, tmp_path):
    assert students(tmp_path, CASES[case][0]) == CASES[case][1]


@pytest.mark.parametrize(
    "names",
    [
        ["lab_3_1001_main.py", "lab_3_1002_main.py"],
        ["lab_3_1001_main.py", "lab_3_1002_bob.py"],
        ["lab_3_1001_ada/main.py", "lab_3_1002_bob/a.py"],
        ["uva_220_1001_ada.py", "uva_220_1002_bob.py"],
        ["uva_220_1001_ada.zip", "uva_220_1002_bob.zip"],
    ],
)
def test_names_that_could_mean_two_things_need_a_layout(names, tmp_path):
    with pytest.raises(OthelloError, match="add --layout canvas or --layout plain"):
        students(tmp_path, names)
    assert len(students(tmp_path, names, "plain")) == 2
    assert len(students(tmp_path, names, "canvas")) == 1


def test_a_lone_folder_that_could_be_the_class_needs_a_layout(tmp_path):
    with pytest.raises(OthelloError, match="only the folder hw1, which could be one student's"):
        students(tmp_path, ["hw1/ada.py"])
    assert list(students(tmp_path, ["hw1/ada.py"], "plain")) == [("hw1", "", None)]


@pytest.mark.parametrize(
    ("names", "layout", "words"),
    [
        (["ada.py"], "moodle", "not in the moodle layout: its first name is ada.py"),
        (["main.py", "notes.txt"], None, "does not say whose main.py is"),
        (["late/main.py"], None, "does not say whose main.py is"),
        (["ada/code/main.py", "ada/docs/a.txt"], None, "could be one student's work or"),
        (["hw/ada/a.py", "hw/bob/b.py", "hw/main.py"], None, "could be one student's work or"),
        (["Lab_3_1001_a.py", "lab_3_1002_b.py", "lab_3_1003_c.py"], None, "add --layout"),
        (["cs_101_1001_main.py", "cs_101_1002_b.py", "cs_101_1003_c.py"], None, "add --layout"),
        (["doe_101_9001_a.py", ROE, "roe_102_9050_main (1).py"], None, "add --layout"),
        (["ada.py"], "ilias", "layout is one of blackboard, brightspace, canvas, gradescope"),
        (
            ["1-5 - Zoé - 1 mars 2024 0900/a.py", "1-5 - Zoé - 2 avr. 2024 0900/a.py"],
            None,
            "cannot tell which of Zoé's attempts is the latest",
        ),
    ],
)
def test_what_does_not_fit_is_refused(names, layout, words, tmp_path):
    with pytest.raises(OthelloError, match=words):
        students(tmp_path, names, layout)


def test_the_layout_and_the_number_of_students_are_told(tmp_path, caplog):
    caplog.set_level(logging.INFO, "othello.download")
    students(tmp_path, ["doe_101_9001_main.py", ROE, "ada.py"])
    told = "has 2 students in the canvas layout and 1 student in the plain layout"
    assert caplog.messages[0].endswith(told)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "source"),
    [
        (["grade", "--group=formatting"], RIGHT),
        (["tournament", "--games=1", "--size=4"], "def choose(p): return p.legal_moves()[0]"),
    ],
    ids=["grade", "tournament"],
)
def test_the_commands_stop_before_marking_and_then_take_the_layout(command, source, tmp_path):
    (tmp_path / "in.zip").write_bytes(zipped({f"lab_3_100{n}_main.py": source for n in (1, 2)}))
    call = [*command, "--class=in.zip", "-o", "out"]
    done = run_command(*call, cwd=tmp_path)
    assert (done.returncode, "--layout" in done.stderr, (tmp_path / "out").exists()) == (
        1,
        True,
        False,
    )
    assert (
        "in.zip has 2 students in the plain layout"
        in run_command(*call, "--layout=plain", cwd=tmp_path).stderr
    )
    assert run_command(*call, "--resume", cwd=tmp_path).returncode == 0
    rows = csv_rows(tmp_path / "out/marks.csv")
    assert [(row["name"], row["late"]) for row in rows] == [
        (f"lab_3_100{n}_main", "") for n in (1, 2)
    ]
    assert (
        "Marked: lab_3_1001_main.py" in (tmp_path / "out/reports/lab_3_1001_main.txt").read_text()
    )


@pytest.mark.slow
def test_late_zips_add_students_and_replace_nobody(tmp_path):
    options = {
        "output": tmp_path / "out",
        "resume": True,
        "groups": ["formatting"],
        "time_limit": 30,
    }
    late = {
        "ada/main.py": RIGHT,
        "bob/main.py": "",
        "doe_101_9001_main.py": RIGHT,
        "doe_102_9002_main.py": "",
    }
    for name, source in late.items():
        (tmp_path / "late.zip").write_bytes(zipped({name: source}))
        reports = grade_class(tmp_path / "late.zip", **options)
    scores = {name: report.score for name, report in reports.items()}
    assert scores == {"ada": 100, "bob": 0, "doe (101)": 100, "doe (102)": 0}
    assert sorted(file.stem for file in (tmp_path / "out/reports").iterdir()) == list(scores)


@pytest.mark.slow
def test_a_command_is_given_the_latest_attempt(tmp_path):
    (tmp_path / f"Lab_ada_{FIRST}_main.py").write_text("")
    (tmp_path / f"Lab_ada_{SECOND}_main.py").write_text(RIGHT)
    reports = grade_class(
        tmp_path, [sys.executable, "{}"], layout="blackboard", groups="formatting"
    )
    assert (reports["ada"].score, reports["ada"].marked_files) == (100, ("main.py",))
    assert reports["ada"].left_out == (f"Lab_ada_{FIRST}_main.py (an earlier attempt)",)


@pytest.mark.slow
def test_an_id_alone_never_hands_one_students_mark_to_another(tmp_path):
    def resumed(name, source):
        (tmp_path / "in.zip").write_bytes(zipped({name: source}))
        options = {"output": tmp_path / "out", "resume": True, "groups": "formatting"}
        reports = grade_class(tmp_path / "in.zip", time_limit=30, **options)
        return {name: report.score for name, report in reports.items()}

    assert resumed("ada_2024_03_main.py", RIGHT) == {"ada": 100}
    assert resumed("adalee_2024_03_main.py", RIGHT) == {"adalee": 100}
    with pytest.warns(RuntimeWarning, match="and bob have the same id"):
        marks = resumed("bob_2024_04_main.py", "")
    assert (marks["bob"], sorted(marks.values())) == (0, [0, 100])


@pytest.mark.slow
def test_a_recalled_layout_lets_plain_late_work_in(tmp_path):
    options = {"output": tmp_path / "out", "resume": True, "groups": "formatting"}
    for name, layout in [(ROE, "canvas"), ("zed/main.py", None)]:
        (tmp_path / "in.zip").write_bytes(zipped({name: ""}))
        reports = grade_class(tmp_path / "in.zip", layout=layout, **options)
    assert list(reports) == ["roe", "zed"]


@pytest.mark.slow
def test_the_folder_of_results_is_never_a_student(tmp_path):
    (tmp_path / "ada.py").write_text("")
    options = {"output": tmp_path / "out", "resume": True, "groups": "formatting"}
    grade_class(tmp_path, **options)
    (tmp_path / "out/marks.xlsx").write_text("")
    assert list(grade_class(tmp_path, **options)) == ["ada"]
    with pytest.raises(OthelloError, match="both the class and the folder of results"):
        grade_class(tmp_path / "out", **options)


@pytest.mark.slow
def test_a_damaged_folder_is_refused(tmp_path):
    (tmp_path / "ada.py").write_text("")
    options = {"output": tmp_path / "out", "resume": True, "groups": "formatting"}
    grade_class(tmp_path, **options)
    with open(tmp_path / "out/progress.jsonl", "a") as journal:
        journal.write('\n{"key": "a", "result": {"report": 7}}')
    with pytest.raises(OthelloError, match=r"out is damaged: .*report"):
        grade_class(tmp_path, **options)
    (tmp_path / "out/options.json").write_text("[1]")
    with pytest.raises(OthelloError, match=r"options\.json is damaged"):
        grade_class(tmp_path, **options)
