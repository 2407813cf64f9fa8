"""Marks and feedback, going back to Canvas and Moodle."""

import csv
import warnings
import zipfile

import pytest

from assignment.courses import AGENT, CRASHES, FIRST, SMALL, assignment_in, class_in
from othello import OthelloError
from othello.teaching import grade_class
from othello.teaching._marking.gradebook import Gradebook
from support import csv_rows, run_command, write_files, zipped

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
        assert names[0].endswith("zip") or b"Result: " in feedback.read(names[0])
    text = (tmp_path / "out/upload.csv").read_bytes().decode()
    return text, names, "\n".join(str(one.message) for one in said)


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_canvas_gets_only_the_names_and_our_new_marks(end, tmp_path):
    text, names, said = uploaded(tmp_path, CANVAS.replace("\n", end), CANVAS_WORK)
    assert text.splitlines() == [
        "Student,ID,SIS User ID,Section,Agents (42)",
        '"Doe, Jane",101,007,A,10',
    ]
    assert names == ["doejane_101_9001_report.txt"]
    remarks = [
        "in the download but not in",
        "stranger (199)",
        "not in the download: Poe, Al (103)",
        "not marked, so left as they were: Loe, Cy (105)",
        "excused, so left as they were: Moe, Bo (104)",
        "only --overwrite replaces: Roe, Zoë (102), who has 3.00",
    ]
    assert [remark for remark in remarks if remark not in said] == []


def cells_in(text, column="Grade"):
    return [row[column] for row in csv.DictReader(text.removeprefix("\ufeff").splitlines())]


def test_overwrite_replaces_a_mark_but_not_an_excuse(tmp_path):
    text, _, _ = uploaded(tmp_path, CANVAS, CANVAS_WORK, overwrite=True)
    assert (cells_in(text, "ID"), cells_in(text, "Agents (42)")) == (["101", "102"], ["10", "0"])


def test_canvas_with_two_columns_of_names_and_a_zip_for_feedback(tmp_path):
    exported = "LastName,FirstName,ID,Section,Agents (42)\nPoints Possible,,,,10\n"
    exported += "Doe,Jane,101,A,\n"
    work = {"doejane_101_9001_work.zip": zipped({"agent.py": FIRST})}
    text, names, _ = uploaded(tmp_path, exported, work)
    assert text.splitlines() == [exported.splitlines()[0], "Doe,Jane,101,A,10"]
    with zipfile.ZipFile(tmp_path / "out/feedback.zip") as feedback:
        assert zipfile.ZipFile(feedback.open(names[0])).namelist() == ["report.txt"]


def test_moodle(tmp_path):
    text, names, said = uploaded(tmp_path, MOODLE, MOODLE_WORK)
    assert text.splitlines()[:2] == [
        "\ufeffIdentifier,Full name,Grade,Last modified (grade)",
        "Participant 31,Jane Doe,10,-",
    ]
    assert names == [name.replace("agent.py", "report.txt") for name in MOODLE_WORK]
    assert "some versions of Moodle skip, so check them: Zoë Roe" in said


def test_a_cell_may_hold_a_whole_program(tmp_path):
    pasted = MOODLE.replace("jane@example.org", '"{}"'.format("print()\n" * 600))
    gradebook = Gradebook(write_files(tmp_path, {"grades.csv": pasted}) / "grades.csv", None)
    assert [row.name for row in gradebook.students] == ["Jane Doe", "Zoë Roe"]


def test_moodles_drafts_and_late_work(tmp_path):
    exported = MOODLE.replace("Submitted", "Submitted - 2 days late", 1)
    text, _, _ = uploaded(
        tmp_path, exported.replace("Submitted,", "Draft (not submitted),"), MOODLE_WORK
    )
    assert cells_in(text, "Full name") == ["Jane Doe"]
    assert [(row["name"], row["late"]) for row in csv_rows(tmp_path / "out/marks.csv")] == [
        ("Jane Doe", "yes")
    ]


def test_moodle_in_german_needs_its_column_and_gets_its_commas(tmp_path):
    german = """\
ID,"Vollständiger Name",Status,Bewertung,Bestwertung
Teilnehmer/in31,"Jane Doe",Abgegeben,,"7,50"
Teilnehmer/in32,"Zoë Roe",Abgegeben,,"7,50"
"""
    with pytest.raises(OthelloError, match=r"give --column one of: .*Bewertung"):
        uploaded(tmp_path, german, MOODLE_WORK)
    text, _, _ = uploaded(tmp_path, german, MOODLE_WORK, points=7.5, column="Bewertung")
    assert cells_in(text, "Bewertung") == ["7,5", "0"]


def test_a_moodle_groups_mark_goes_to_its_members_and_not_to_its_number(tmp_path):
    exported = """\
Identifier,Full name,Group,Grade,Maximum Grade
Participant 31,Jane Doe,Bob's team,,10.00
Participant 32,Al Roe,Bob's team,,10.00
Participant 7,Bo Poe,Blues,,10.00
"""
    text, names, _ = uploaded(tmp_path, exported, {"Bobs team_7_assignsubmission_file/a.py": FIRST})
    assert (cells_in(text, "Full name"), len(names)) == (["Jane Doe", "Al Roe"], 2)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("has_worksheet", [True, False])
def test_a_group_with_a_folder_for_each_member_is_one_entrant(has_worksheet, tmp_path):
    members = {"A-One": (1, FIRST), "A-Two": (2, FIRST), "B-Six": (6, CRASHES)}
    work = {f"{name}_{id}_assignsubmission_file_/a.py": one for name, (id, one) in members.items()}
    rows = "".join(
        f"Participant {id},{name[2:]},{name[0]},,10\n" for name, (id, _) in members.items()
    )
    write_files(tmp_path, {"grades.csv": f"Identifier,Full name,Group,Grade,Maximum Grade\n{rows}"})
    assignment = assignment_in(tmp_path, f"{AGENT}{SMALL}[[marks]]\nrank = true\npoints = 10")
    gradebook = tmp_path / "grades.csv" if has_worksheet else None
    reports = assignment.mark(class_in(tmp_path, work), tmp_path / "out", gradebook=gradebook)
    assert {report.id: report.score for report in reports.values()} == {"1": 10, "2": 10, "6": 0}
    if has_worksheet:
        assert [row["Grade"] for row in csv_rows(tmp_path / "out/upload.csv")] == ["10", "10", "0"]


@pytest.mark.parametrize("name", ["doejane.py", "Jane Doe/agent.py", "101.py"])
def test_work_that_is_added_by_hand_replaces_that_students(name, tmp_path):
    work = {"doejane_101_9001_agent.py": CRASHES, name: FIRST, "poeal.py": FIRST}
    text, _, _ = uploaded(tmp_path, CANVAS, work)
    assert (cells_in(text, "ID"), cells_in(text, "Agents (42)")) == (["101", "103"], ["10", "10"])
    assert len(csv_rows(tmp_path / "out/marks.csv")) == 2


@pytest.mark.parametrize("name", ["doejane.py", "doe.py", "doejane_fixed.py"])
def test_work_by_hand_that_could_be_two_peoples_stops_the_run(name, tmp_path):
    work = {"doejane_101_9001_a.py": FIRST, "doejane_107_9007_a.py": FIRST, name: FIRST}
    with pytest.raises(
        OthelloError, match=r"could be the work of doejane \(101\) or doejane \(107"
    ):
        uploaded(tmp_path, CANVAS, work)


def test_a_later_download_does_not_undo_work_that_was_added_by_hand(tmp_path):
    uploaded(tmp_path, CANVAS, {"doejane_101_9001_agent.py": CRASHES, "101.py": FIRST})
    (tmp_path / "class/101.py").unlink()
    with pytest.raises(OthelloError, match="you replaced the work of doejane by hand"):
        uploaded(tmp_path, CANVAS, {}, resume=True)
    uploaded(tmp_path, CANVAS, {"101.py": CRASHES}, resume=True, overwrite=True)
    assert csv_rows(tmp_path / "out/marks.csv")[0]["score"] == "0"


def test_two_names_with_a_hyphen_are_no_group_if_the_worksheet_has_them(tmp_path):
    names = {31: "Jean-Luc Doe", 32: "Jean-Paul Roe"}
    exported = MOODLE.replace("Jane Doe", names[31]).replace("Zoë Roe", names[32])
    work = {f"{name}_{id}_assignsubmission_file/a.py": FIRST for id, name in names.items()}
    uploaded(tmp_path, exported, work)
    assert [row["name"] for row in csv_rows(tmp_path / "out/marks.csv")] == [*names.values()]


def test_an_adjustment_with_one_students_name_and_anothers_id_is_refused(tmp_path):
    write_files(tmp_path, {"a.csv": "name,id,change\nJane Doe,32,-1"})
    with pytest.raises(OthelloError, match="line 2: the id 32 is Zoë Roe's"):
        uploaded(tmp_path, MOODLE, MOODLE_WORK, adjustments=tmp_path / "a.csv")


def test_an_export_without_its_maximum_is_refused(tmp_path):
    with pytest.raises(OthelloError, match="does not say how many points"):
        uploaded(tmp_path, 'Student,ID,Agents (42)\n"Doe, Jane",101,\n', CANVAS_WORK)


@pytest.mark.parametrize("maximum", ["1E+01", "1,0e1", "\uff11\uff10\uff0e\uff10"])
def test_a_maximum_in_any_digits(maximum, tmp_path):
    table = f"Student;ID;Agents (42)\nPoints Possible;;{maximum}\nDoe, Jane;1;\n"
    (tmp_path / "grades.csv").write_text(table, encoding="utf-8")
    assert Gradebook(tmp_path / "grades.csv", None).max_score == 10


def test_marks_are_scaled_to_the_column(tmp_path):
    assert cells_in(uploaded(tmp_path, MOODLE, MOODLE_WORK, points=100)[0]) == ["10", "0"]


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
