import csv
import shlex
import sys

import pytest

from othello import OthelloError
from othello.teaching import grade_class
from support import posix_only, run_command, write_files
from teaching.mistakes import RIGHT, python, source_of

TEMPLATE = [sys.executable, "-S", "{}"]
RUNS_MAIN = "import runpy, sys; runpy.run_path(sys.argv[1] + '/main.py', run_name='__main__')"


def submit(folder, files):
    folder.mkdir()
    for name, source in files.items():
        (folder / name).write_text(source)
    return folder


def test_a_class_with_awkward_names_and_programs(tmp_path):
    files = {
        "=1+1.py": RIGHT,
        "007.py": source_of("unpadded"),
        "étudiant, {name} $x.py": "syntax error here",
        "student-01.py": RIGHT,
        ".DS_Store": "",
    }
    submit(tmp_path / "in", files)
    options = ["--class", "in", "--group", "formatting"]
    done = run_command("grade", *options, "--", *TEMPLATE, cwd=tmp_path)
    assert done.returncode == 0
    with open(tmp_path / "marks/marks.csv", encoding="utf-8-sig", newline="") as table:
        rows = [(row["name"], row["score"]) for row in csv.DictReader(table)]
    assert rows == [
        ("'007", "50"),
        ("'=1+1", "100"),
        ("student-01", "100"),
        ("étudiant, {name} $x", "0"),
    ]
    assert "not padded" in (tmp_path / "marks/reports/007.txt").read_text(encoding="utf-8")
    assert len(list((tmp_path / "marks/reports").iterdir())) == 4

    again = run_command("grade", *options, "--", *TEMPLATE, cwd=tmp_path)
    assert (again.returncode, "marks: already exists" in again.stderr) == (1, True)


def test_a_failed_build_stops_only_its_own_submission(tmp_path, capsys):
    folder = submit(tmp_path / "in", {"a.py": "def (", "b.py": RIGHT})
    # It takes long enough for the progress bar to appear.
    slow = "import py_compile, sys, time; time.sleep(0.5)"
    compiler = python(f"{slow}; py_compile.compile(*sys.argv[1:], doraise=True)")
    reports = grade_class(
        folder,
        [sys.executable, "{scratch}/{name}.pyc"],
        build=shlex.join([*compiler, "{}", "{scratch}/{name}.pyc"]),
        groups=["formatting"],
        progress=True,
    )
    assert [report.verdict for report in reports.values()] == ["not_run", "accepted"]
    assert "SyntaxError" in str(reports["a"])
    assert "builds/s" in capsys.readouterr().err


def test_builds_that_write_to_one_file_do_not_mix_up_the_marks(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = submit(tmp_path / "in", {"a.py": RIGHT, "b.py": ""})
    copy = python("import shutil, sys, time; shutil.copy(sys.argv[1], 'built'); time.sleep(0.3)")
    reports = grade_class(
        folder, [sys.executable, "built"], build=[*copy, "{}"], jobs=2, groups=["formatting"]
    )
    assert [report.verdict for report in reports.values()] == ["accepted", "wrong_answer"]


def test_a_command_that_never_starts_is_an_error(tmp_path):
    submit(tmp_path / "in", {"a.py": RIGHT})
    done = run_command("grade", "--class", "in", "--", "./no-such-program", "{}", cwd=tmp_path)
    assert (done.returncode, "commands may be wrong" in done.stderr) == (1, True)


def test_a_submission_named_like_a_module_harms_nobody(tmp_path):
    folder = submit(
        tmp_path / "in",
        {"a.py": f"import copy\n{RIGHT}", "copy.py": f"import copy\ncopy.copy\n{RIGHT}"},
    )
    reports = grade_class(folder, TEMPLATE, groups=["formatting"])
    assert [report.verdict for report in reports.values()] == ["accepted", "accepted"]


def test_a_command_that_crashes_for_everyone_is_pointed_out(tmp_path):
    submit(tmp_path / "in", {"a.py": RIGHT})
    command = python("import sys; sys.exit('no main.py\\n\\tin that folder')")
    done = run_command("grade", "--class=in", "--group=listing", "--", *command, "{}", cwd=tmp_path)
    assert (done.returncode, "commands may be wrong" in done.stderr) == (1, True)
    assert "no main.py" in done.stderr
    assert "\\t" not in (tmp_path / "marks/reports/a.txt").read_text(encoding="utf-8")


@posix_only
def test_a_command_finds_the_teachers_files_but_never_an_old_build(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, {"run.py": RUNS_MAIN, "built": RIGHT}))
    folder = write_files(tmp_path / "in", {"a/main.py": RIGHT, "b/main.py": "", "c/other.py": ""})
    for command, build in [
        ("run.py {}", None),
        ("{}/main.py", None),
        ("built", "cp {}/main.py built"),
    ]:
        reports = grade_class(
            folder, f"{sys.executable} {command}", build=build, groups="formatting"
        )
        assert [report.score for report in reports.values()] == [100, 0, 0]


def test_mistaken_calls(tmp_path):
    with pytest.raises(OthelloError, match="where the submission"):
        grade_class(tmp_path, "python3 solution.py")
    with pytest.raises(OthelloError, match="has no submissions"):
        grade_class(tmp_path, TEMPLATE)
