"""Which of a student's files are marked, and with which tools."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from othello import OthelloError
from othello.teaching import grade, grade_class, grade_submission
from support import posix_only, write_files, zipped
from teaching.mistakes import RIGHT, python

pytestmark = pytest.mark.slow
QUICK = {"groups": ["formatting"], "time_limit": 30}
OLD = "print('old')"
NOT_CODE = "not source code, though the program can read it"


@pytest.mark.parametrize(
    ("beside", "left_out"),
    [
        (
            {"backup.zip": zipped({"main.py": OLD})},
            "backup.zip/main.py (another file has that name)",
        ),
        ({"v1.zip": zipped({"hw/main.py": OLD})}, "v1.zip/hw/main.py (another version)"),
        ({"old.zip": zipped({"solution.py": OLD})}, "old.zip/solution.py (a backup)"),
        ({"backup/main.py": OLD}, "backup/main.py (a backup)"),
        ({"v1/main.py": OLD}, "v1/main.py (another version)"),
        ({"main_old.py": OLD}, "main_old.py (not the program, and not used by it)"),
        ({"x.zip": zipped({"main.py/a": ""})}, "x.zip/main.py/a (another file has that name)"),
        ({"data.zip": "PK"}, "data.zip cannot be unpacked: File is not a zip file"),
        ({"test_main.py": "import main"}, "test_main.py (a test)"),
        ({"report.pdf": "%PDF"}, f"report.pdf ({NOT_CODE})"),
    ],
    ids=lambda value: next(iter(value)) if isinstance(value, dict) else "",
)
def test_what_lies_beside_good_work_costs_nothing_and_is_listed(beside, left_out, tmp_path):
    report = grade_submission(write_files(tmp_path, {"main.py": RIGHT, **beside}), **QUICK)
    assert (report.score, report.marked_files, report.left_out) == (100, ("main.py",), (left_out,))
    assert str(report).startswith(f"Marked: main.py\nLeft out: {left_out}\n")


@posix_only
def test_a_broken_link_costs_nothing(tmp_path):
    write_files(tmp_path, {"main.py": RIGHT})
    (tmp_path / "notes.py").symlink_to("nowhere")
    (tmp_path / "loop").symlink_to("loop")
    report = grade_submission(tmp_path, **QUICK)
    assert (report.score, report.left_out) == (
        100,
        ("loop cannot be read", "notes.py cannot be read"),
    )


def test_archives_still_supply_the_program_and_its_modules(tmp_path):
    files = {
        "backup.zip": zipped({"main.py": OLD, "rules.py": OLD}),
        "a.zip": zipped({"main.py": "import rules; rules.main()"}),
        "lib.zip": zipped({"rules.py": RIGHT}),
    }
    report = grade_submission(write_files(tmp_path, files), **QUICK)
    assert (report.score, report.marked_files) == (100, ("a.zip/main.py", "lib.zip/rules.py"))


@pytest.mark.skipif(not shutil.which("gcc"), reason="needs gcc")
def test_a_backup_is_not_compiled_in(tmp_path):
    word = 'char *word(void) {{ return "{}"; }}'.format
    main = "#include <stdio.h>\nchar *word(void);\nint main() { puts(word()); }"
    files = {"main.c": main, "w.c": word("new"), "old/v.c": word("old"), "v1/w.c": word("old")}
    assert grade_submission(write_files(tmp_path, files), **QUICK).failure.actual == "new\n"


@posix_only
@pytest.mark.parametrize("tool", ["javac", "java"])
def test_a_tool_that_is_there_but_does_not_work_is_no_mark(tool, tmp_path, monkeypatch):
    stubs = {"bin/javac": "#!/bin/sh\n", "bin/java": "#!/bin/sh\necho ready\n"}
    stubs[f"bin/{tool}"] = "#!/bin/sh\necho Unable to locate a Java Runtime. >&2; exit 1\n"
    write_files(tmp_path, {**stubs, "in/a.java": "class A { void main() {} }", "in/b.py": RIGHT})
    for stub in stubs:
        (tmp_path / stub).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")
    reports = grade_class(tmp_path / "in", **QUICK)
    assert [report.verdict for report in reports.values()] == ["unmarked", "accepted"]
    assert "Unable to locate a Java Runtime" in reports["a"].error


@pytest.mark.skipif(not shutil.which("gcc"), reason="needs gcc")
def test_a_teachers_build_may_need_more_than_the_tiny_program_has(tmp_path):
    files = {
        "in/main.c": '#include <stdio.h>\nint main() { puts("built"); }',
        "in/given.h": "",
        "l.toml": '[c]\nbuild = "gcc -include ./given.h -o {program} {sources}"',
    }
    write_files(tmp_path, files)
    report = grade_submission(tmp_path / "in", languages=tmp_path / "l.toml", **QUICK)
    assert report.failure.actual == "built\n"


@posix_only
@pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
def test_the_whole_library_header_is_supplied_where_the_compiler_lacks_it(tmp_path):
    listed = subprocess.check_output(["g++", "-M", "-xc++", "-"], input=b"#include <bits/stdc++.h>")
    headers = [Path(word) for word in listed.decode().split() if "/c++/" in word]
    (whole,) = (header for header in headers if header.name == "stdc++.h")
    if not whole.is_relative_to("/usr/include"):
        pytest.skip("needs GCC's library")
    library = next(header for header in headers if header.name == "vector").parent
    shutil.copytree(
        whole.parent.parent, tmp_path / "own", ignore=shutil.ignore_patterns("stdc++.h")
    )
    compiler = f"g++ -nostdinc++ -idirafter {tmp_path / 'own'} -isystem {library}"
    source = (
        '#include <bits/stdc++.h>\nint main() { std::map<int, int> m; std::cout << "built\\n"; }'
    )
    write_files(
        tmp_path,
        {"a.cpp": source, "l.toml": f'[cpp]\nbuild = "{compiler} -o {{program}} {{main}}"'},
    )
    alone = subprocess.run(
        [*compiler.split(), "-fsyntax-only", tmp_path / "a.cpp"], capture_output=True
    )
    assert b"bits/stdc++.h: No such file" in alone.stderr
    for languages in (tmp_path / "l.toml", None):
        report = grade_submission(tmp_path / "a.cpp", languages=languages, isolate=False, **QUICK)
        assert report.failure.actual == "built\n", report


def test_another_users_process_cannot_crash_the_grader(monkeypatch):
    """As on macOS, where asking for its environment can raise SystemError."""
    asked, real_pids, started = [], psutil.pids, []

    def refuse(process):
        asked.append(process)
        raise SystemError("returned a result with an exception set")

    def pids():
        started.append(True)  # Every run's first look misses this one, so it seems to be new.
        return [pid for pid in real_pids() if pid != os.getpid() or len(started) > 1]

    monkeypatch.setattr(psutil.Process, "environ", refuse)
    monkeypatch.setattr(psutil, "pids", pids)
    assert (grade(python(RIGHT), **QUICK).verdict, bool(asked)) == ("accepted", True)


def test_gradescopes_file_never_replaces_the_program(tmp_path):
    program = write_files(tmp_path, {"a.py": RIGHT}) / "a.py"
    with pytest.raises(OthelloError, match="which is being read"):
        grade_submission(program, gradescope=program)
    with pytest.raises(OthelloError, match="which is being read"):
        grade([sys.executable, program], gradescope=program)
    with pytest.raises(OthelloError, match="which is being read"):
        grade_submission(tmp_path, gradescope=program)
    assert program.read_text() == RIGHT


@pytest.mark.parametrize(
    "files",
    [
        {"Jisoo Bak.zip": zipped({"main.py": RIGHT}), "main_old.py": OLD},
        {"v9.zip": zipped({"main.py": OLD}), "v10.zip": zipped({"main.py": RIGHT})},
    ],
)
def test_the_current_version_is_marked(files, tmp_path):
    assert grade_submission(write_files(tmp_path, files), **QUICK)


def test_a_teachers_command_may_name_the_students_file(tmp_path):
    write_files(tmp_path, {"in/main.py": RIGHT, "l.toml": '[python]\nrun = "{python} main.py"'})
    assert grade_submission(tmp_path / "in", languages=tmp_path / "l.toml", **QUICK)
