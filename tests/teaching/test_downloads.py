"""A class as a learning platform hands it over, marked with no command."""

import json
import os
import shutil
import signal
import subprocess
import sys

import pytest

from othello import OthelloError
from othello.teaching import grade_class, grade_submission
from support import (
    CASES,
    OTHELLO,
    ROOT,
    code_when_nobody_reads,
    csv_rows,
    is_gone,
    posix_only,
    reset_stop_signals,
    run_command,
    wait_for,
    write_files,
    zipped,
)
from teaching.mistakes import RIGHT, python, source_of

pytestmark = pytest.mark.slow

QUICK = {"groups": ["formatting"], "time_limit": 20}
CPP = (ROOT / "tests/bench/plain_judge.cpp").read_text()
# Each prints one word, if it was built as a judge would build it.
GREETERS = {
    "gcc": {
        "src/MAIN.C": '#include <stdio.h>\n#include "w.h"\nint main() { puts(word()); }',
        "src/w.h": "char *word(void);",
        "src/w.c": '#ifdef ONLINE_JUDGE\nchar *word(void) { return "built"; }\n#endif',
    },
    "g++": {"-o a.cc": '#include <cstdio>\nint main() { puts("built"); }'.encode("utf-16")},
    "javac": {
        "Solution-1.java": "package a.b; // Zoé\npublic class Solution { static class Inner {}\n"
        "public static void main(String[] a) { System.out.println(Words.WORD); } }".encode(
            "cp1252"
        ),
        "Words.java": '\ufeffpackage a.b; class Words { static String WORD = "built"; }',
        "SolutionTest.java": "import org.junit.Test; class SolutionTest {}",
    },
    "rustc": {"Cargo.toml": "", "src/main.rs": 'fn main() { println!("built"); }'},
}


@pytest.mark.parametrize("tool", GREETERS)
def test_each_language_is_recognised_built_and_run(tool, tmp_path):
    if not shutil.which(tool):
        pytest.skip(f"needs {tool}")
    report = grade_submission(write_files(tmp_path, GREETERS[tool]), **QUICK)
    assert report.failure.actual == "built\n"


def test_canvass_zip(tmp_path):
    download = {
        "doejane_101_9001_main.py": "print('first try')",
        "doejane_101_9007_main-1.py": "import rules; rules.main()",
        "doejane_101_9002_rules.py": RIGHT,
        "doejane_101_9003_report.pdf": "%PDF",
        "doejane_102_9004_work.zip": zipped({"hw/in.zip": zipped({"../../A.PY": RIGHT})}),
        "roe_LATE_103_9005_othello.py": source_of("unpadded"),
        "poe_104_9006_essay.docx": "",
        "moe_105_9008_cheat.py": "import othello\nprint(othello.run_judge(open(0).read())[:-1])",
        "loe_106_9009_a.py": "print(1)",
        "loe_106_9010_b.py": "print(2)",
        "koe_107_9011_broken.zip": "PK",
    }
    write_files(tmp_path, {"class.zip": zipped(download)})
    done = run_command("grade", "--class", "class.zip", "--group=formatting", cwd=tmp_path)
    assert done.returncode == 0
    rows = csv_rows(tmp_path / "marks/marks.csv")
    assert [(row["name"], row["id"], row["score"], row["late"]) for row in rows] == [
        ("doejane", "101", "100", "no"),
        ("doejane", "102", "100", "no"),
        ("koe", "107", "0", "no"),
        ("loe", "106", "0", "no"),
        ("moe", "105", "0", "no"),
        ("poe", "104", "0", "no"),
        ("roe", "103", "50", "yes"),
    ]
    assert rows[2]["mistake"] == "It cannot be unpacked"
    assert "which file is the program: a.py, b.py" in done.stdout
    assert "found only essay.docx" in done.stdout
    assert "may not be used" in (tmp_path / "marks/reports/moe.txt").read_text(encoding="utf-8")
    assert sorted(os.listdir(tmp_path)) == ["class.zip", "marks"]
    assert grade_class(tmp_path / "class.zip", allow_othello=True, **QUICK)["moe"]


@pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
def test_moodles_zip_with_and_without_a_command(tmp_path):
    download = {
        "Zoé Doe_7_assignsubmission_file/hw/Sol.CPP": CPP,
        "Zoé Doe_7_assignsubmission_onlinetext/onlinetext.html": "Sorry",
        "Al Roe_8_assignsubmission_file_/main.py": f"open('out.txt', 'w')\n{RIGHT}",
    }
    path = write_files(tmp_path, {"class.zip": zipped(download)}) / "class.zip"
    reports = grade_class(path, **QUICK)
    facts = [(name, one.id, one.language, one.score) for name, one in reports.items()]
    assert facts == [("Al Roe", "8", "python", 100), ("Zoé Doe", "7", "cpp", 100)]
    assert not os.path.exists("out.txt")
    shows = python("import os, sys; print(*sorted(os.listdir(sys.argv[1])))")
    assert grade_class(path, [*shows, "{}"], **QUICK)["Al Roe"].failure.actual == "main.py\n"


def test_names_that_only_look_like_canvass_are_kept_apart(tmp_path):
    write_files(tmp_path, {"hw_1_2_ada.py": RIGHT, "hw_1_2_bob.py": ""})
    assert list(grade_class(tmp_path, **QUICK)) == ["hw_1_2_ada", "hw_1_2_bob"]


def test_an_archive_past_the_limits_is_refused(tmp_path):
    write_files(tmp_path, {"a.zip": zipped({"big.py": bytes(201 << 20)})})
    assert "limit of 200 MiB" in grade_submission(tmp_path / "a.zip").error


def test_a_missing_compiler_is_no_mark_and_resume_does_only_what_is_due(tmp_path):
    counted = f"open({str(tmp_path / 'runs')!r}, 'a').write('x')\n{RIGHT}"
    write_files(tmp_path, {"in/a.py": counted, "in/b.go": RIGHT, "in/c.py": ""})
    write_files(tmp_path, {"l.toml": '[go]\nendings = ["go"]\nrun = "no-such-tool {main}"'})
    call = ["grade", "--class=in", "--group=formatting", "--languages=l.toml", "--json"]
    call.append("--no-isolate")  # So that a program can count its runs.
    done = run_command(*call, cwd=tmp_path)
    assert (done.returncode, "no-such-tool is not installed" in done.stderr) == (1, True)
    assert [one["score"] for one in json.loads(done.stdout).values()] == [100, None, 0]
    assert [row["score"] for row in csv_rows(tmp_path / "marks/marks.csv")] == ["100", "", "0"]
    assert "--resume" in run_command(*call, cwd=tmp_path).stderr

    runs = (tmp_path / "runs").read_text()
    write_files(tmp_path, {"in/c.py": RIGHT, "in/d.py": RIGHT})
    write_files(tmp_path, {"l.toml": '[go]\nendings = ["go"]\nrun = "{python} {main}"'})
    assert run_command(*call, "--resume", cwd=tmp_path).returncode == 0
    assert [row["score"] for row in csv_rows(tmp_path / "marks/marks.csv")] == ["100"] * 4
    assert (tmp_path / "runs").read_text() == runs
    assert run_command(*call, "--resume", "--seed=1", cwd=tmp_path).returncode == 0
    assert (tmp_path / "runs").read_text() != runs


def test_a_mistake_in_the_file_of_languages_is_named(tmp_path):
    write_files(tmp_path, {"a.py": "", "l.toml": '[cpp]\ncompile = "g++"'})
    with pytest.raises(OthelloError, match=r"l\.toml: \[cpp\] has compile"):
        grade_submission(tmp_path / "a.py", languages=tmp_path / "l.toml")


@posix_only
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_marks_outlive_the_grader_and_nothing_else_does(tmp_path, stop):
    pid = tmp_path / "pid"
    stalls = f"import os; print(os.getpid(), file=open({str(pid)!r}, 'w')); sum(range(10**15))"
    write_files(tmp_path, {"in/a.py": RIGHT, "in/b.py": stalls, "tmp/.keep": ""})
    call = ["grade", "--class=in", "--group=formatting", "--time-limit=99", "-j1", "--no-isolate"]
    with subprocess.Popen(
        [*OTHELLO, *call],
        cwd=tmp_path,
        env={**os.environ, "TMPDIR": str(tmp_path / "tmp")},
        preexec_fn=reset_stop_signals,
    ) as grader:
        journal = tmp_path / "marks/progress.jsonl"
        wait_for(lambda: pid.exists() and pid.read_text() and journal.exists())
        wait_for(lambda: "accepted" in journal.read_text())
        grader.send_signal(getattr(signal, stop))
    wait_for(lambda: is_gone(int(pid.read_text())) and os.listdir(tmp_path / "tmp") == [".keep"])
    if stop != "SIGKILL":
        assert [row["score"] for row in csv_rows(tmp_path / "marks/marks.csv")] == ["100", ""]
    write_files(tmp_path, {"in/b.py": RIGHT})
    assert run_command(*call, "--resume", cwd=tmp_path).stdout.count("accepted") == 2
    assert len(journal.read_text().splitlines()) == 3


@posix_only
def test_a_shortage_of_descriptors_costs_no_marks(tmp_path):
    import resource

    write_files(tmp_path, {f"in/s{number}.py": RIGHT for number in range(24)})
    done = run_command(
        *("grade", "--class=in", "--group=formatting", "--time-limit=30", "-j20"),
        cwd=tmp_path,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (48, 48)),
    )
    assert (done.returncode, done.stdout.count("accepted")) == (0, 24)


def test_a_full_disk_is_no_mark(tmp_path, monkeypatch):
    usage = shutil.disk_usage(tmp_path)._replace(free=0)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    work = write_files(tmp_path, {"a.py": "raise OSError('it cannot write')"})
    assert not grade_class(work, **QUICK)["a"].is_marked


@posix_only
def test_a_closed_pipe_hides_no_failure():
    assert code_when_nobody_reads("grade", "--group=formatting", "--", *python("pass")) == 1
    assert code_when_nobody_reads("validate", CASES / "judge/bad/occupied.in") == 1


def test_a_resumed_marking_takes_its_settings_from_the_folder(tmp_path):
    write_files(tmp_path, {"in/a.src": RIGHT})
    flags = [
        "--seed=3",
        "--group=formatting",
        "--points=7",
        "--time-limit=33",
        "--memory-limit=999",
    ]
    assert (
        run_command(
            "grade", "--class=in", *flags, "--", sys.executable, "{}", cwd=tmp_path
        ).returncode
        == 0
    )
    write_files(tmp_path, {"in/b.src": RIGHT})
    assert run_command("grade", "--class=in", "--resume", cwd=tmp_path).returncode == 0
    assert [row["score"] for row in csv_rows(tmp_path / "marks/marks.csv")] == ["7", "7"]
    assert len((tmp_path / "marks/progress.jsonl").read_text().splitlines()) == 3


def test_folders_of_results_inside_a_class_are_no_students(tmp_path):
    write_files(tmp_path, {"a.py": RIGHT})
    for output in ("marks", "later/first", "later/second"):
        assert list(grade_class(tmp_path, output=tmp_path / output, **QUICK)) == ["a"]
