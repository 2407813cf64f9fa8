"""Marks and feedback, going back to Canvas and Moodle."""

import warnings
import zipfile

import pytest

from assignment.courses import AGENT, CRASHES, FIRST, SMALL, assignment_in, class_in
from othello import OthelloError
from othello.teaching import grade_class
from othello.teaching._marking.exported import Exported
from support import csv_rows, run_command, write_files

CANVAS = """\
Student,ID,SIS User ID,Section,Quiz (41),Agents (42),Current Score
    Points Possible,,,,5.00,10.00,(read only)
"Doe, Jane",101,007,A,4.50,,90
"Roe, Zoë",102,008,A,EX,3.00,80
"Poe, Al",103,009,B,,,
"Moe, Bo",104,010,B,1,EX,20
"Loe, Cy",105,011,B,1,,20
"""
CANVAS_WORK = {
    "doejane_101_9001_agent.py": FIRST,
    "roezo_LATE_102_9002_agent.py": CRASHES,
    "moebo_104_9004_agent.py": FIRST,
    "loecy_105_9005_agent.c": "int main() {}",
    "stranger_199_9099_agent.py": FIRST,
}
MOODLE = """\
\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum Grade","Last modified (grade)"
"Participant 31","Jane Doe",jane@example.org,Submitted,,10.00,-
"Participant 32","Zoë Roe",zoe@example.org,Submitted,,10.00,-
"""
MOODLE_WORK = {
    "Jane Doe_31_assignsubmission_file/agent.py": FIRST,
    "Zoë Roe_32_assignsubmission_file/agent.py": CRASHES,
}
# An agent that moves at all finds the only move, and C cannot be marked.
TERMS = f"""title = "Agents"\n{AGENT}[submission]\nlanguages = "l.toml"\n{SMALL}
[[marks]]\npositions = "p.obf"\npoints = {{}}"""
FILES = {"l.toml": "[c]\nbuild = 'no-such-compiler'", "p.obf": "XO-------------- X;"}


def uploaded(tmp_path, exported, work, points=10, **options):
    """The filled gradebook, the names in the zip, and the warnings."""
    write_files(tmp_path, {"grades.csv": exported})
    assignment = assignment_in(tmp_path, TERMS.format(points), FILES)
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        options |= {"gradebook": tmp_path / "grades.csv"}
        assignment.mark(class_in(tmp_path, work), tmp_path / "out", **options)
    with zipfile.ZipFile(tmp_path / "out/feedback.zip") as feedback:
        names = sorted(feedback.namelist())
        assert b"Result: " in feedback.read(names[0])
    text = (tmp_path / "out/upload.csv").read_bytes().decode()
    return text, names, "\n".join(str(one.message) for one in said)


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_canvas_changes_only_in_the_marks(end, tmp_path):
    text, names, said = uploaded(tmp_path, CANVAS.replace("\n", end), CANVAS_WORK)
    assert text == CANVAS.replace("4.50,,", "4.50,10,").replace("3.00", "0").replace("\n", end)
    assert names == [
        "doejane_101_9001_report.txt",
        "moebo_104_9004_report.txt",
        "roezo_102_9002_report.txt",
    ]
    remarks = [
        "in the download but not in",
        "stranger (199)",
        "not in the download: Poe, Al (103)",
        "not marked, so left as they were: Loe, Cy (105)",
        "excused, so left as they were: Moe, Bo (104)",
        "in place of another: Roe, Zoë (102)",
    ]
    assert [remark for remark in remarks if remark not in said] == []


def test_moodle(tmp_path):
    text, names, said = uploaded(tmp_path, MOODLE, MOODLE_WORK)
    assert text == MOODLE.replace(",,", ",10,", 1).replace(",,", ",0,")
    assert names == [name.replace("agent.py", "report.txt") for name in MOODLE_WORK]
    assert not said


def test_moodle_in_german_needs_its_column_and_gets_its_commas(tmp_path):
    german = """\
ID,"Vollständiger Name",Status,Bewertung,Bestwertung
Teilnehmer/in31,"Jane Doe",Abgegeben,,"7,50"
Teilnehmer/in32,"Zoë Roe",Abgegeben,,"7,50"
"""
    with pytest.raises(OthelloError, match=r"give --column one of: .*Bewertung"):
        uploaded(tmp_path, german, MOODLE_WORK)
    text, _, said = uploaded(tmp_path, german, MOODLE_WORK, points=7.5, column="Bewertung")
    assert (text, said) == (german.replace(",,", ',"7,5",', 1).replace(",,", ",0,"), "")


def test_a_moodle_groups_mark_goes_to_its_members_and_not_to_its_number(tmp_path):
    exported = """\
Identifier,Full name,Group,Grade,Maximum Grade
Participant 31,Jane Doe,Reds,,10.00
Participant 32,Al Roe,Reds,,10.00
Participant 7,Bo Poe,Blues,,10.00
"""
    text, names, _ = uploaded(tmp_path, exported, {"Reds_7_assignsubmission_file/a.py": FIRST})
    assert (text, len(names)) == (exported.replace("Reds,,", "Reds,10,"), 2)


@pytest.mark.parametrize("maximum", ["1E+01", "1,0e1", "\uff11\uff10\uff0e\uff10"])
def test_a_maximum_in_any_digits(maximum, tmp_path):
    table = f"Student;ID;Agents (42)\nPoints Possible;;{maximum}\nDoe, Jane;1;\n"
    (tmp_path / "grades.csv").write_text(table, encoding="utf-8")
    assert Exported(tmp_path / "grades.csv", None).max_score == 10


def test_another_maximum_is_reported(tmp_path):
    assert "out of 20, but Grade" in uploaded(tmp_path, MOODLE, MOODLE_WORK, points=20)[2]


@pytest.mark.parametrize(
    ("exported", "options", "message"),
    [
        (MOODLE, {}, "is from Moodle, but the download has the canvas layout"),
        (MOODLE, {"column": "Full name"}, "line 2: Full name has 'Jane Doe', so it is no column"),
        ("name,score\nJane,\n", {}, "is neither Canvas's export"),
        (CANVAS.replace("Agents", "Essay"), {}, r"one of: Quiz \(41\); Essay \(42\)"),
        (CANVAS, {"column": "Current Score"}, "no column for marks called 'Current Score'"),
        (CANVAS.replace(",10", ",20"), {}, "none of the download's students"),
        (CANVAS + '"Noe, Di,106\n', {}, "line 8: a quote opens and does not close"),
    ],
)
def test_a_wrong_gradebook_is_refused_before_any_work(exported, options, message, tmp_path):
    with pytest.raises(OthelloError, match=message):
        uploaded(tmp_path, exported, CANVAS_WORK, **options)
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
def test_grade_and_tournament_fill_it_too_and_remember_it(tmp_path):
    exported = write_files(tmp_path, {"grades.csv": MOODLE.replace("10.00", "100")}) / "grades.csv"
    work = class_in(tmp_path, MOODLE_WORK)
    grade_class(work, output=tmp_path / "a", gradebook=exported, groups=["listing"])
    assert [row["Grade"] for row in csv_rows(tmp_path / "a/upload.csv")] == ["0", "0"]

    command = ["tournament", "--class", work, "--games", 2, "-o", tmp_path / "b", "--resume"]
    said = run_command(*command, "--gradebook", exported).stderr
    assert "The marks go under Grade" in said
    assert "upload.csv, feedback.zip" in said
    (tmp_path / "b/upload.csv").unlink()
    run_command(*command)
    assert [row["Grade"] for row in csv_rows(tmp_path / "b/upload.csv")] == ["100", "0"]
