"""What isolation stops, tried only on files and a server that these tests make."""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

import othello
from assignment.courses import (
    FIRST,
    SMALL,
    TWO_GAMES,
    assignment_in,
    class_in,
    needs_isolation,
)
from othello import OthelloError
from othello.arena import tournament
from othello.teaching import export, grade_class, grade_submission
from support import ROOT, run_command, wait_for, write_files
from teaching.mistakes import RIGHT

pytestmark = pytest.mark.slow
QUICK = {"groups": ["formatting"], "time_limit": 30}
MODEL = Path(othello.__file__).parent / "teaching/package/solution.py"


@pytest.fixture
def server():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        yield listening.getsockname()


@needs_isolation
@pytest.mark.parametrize("is_agent", [False, True])
def test_work_that_needs_what_is_not_its_own_fails(is_agent, server, tmp_path, monkeypatch):
    monkeypatch.setenv("COURSE_TOKEN", "secret")
    needs = {
        "nothing": "open('own.txt', 'w'); import tempfile; tempfile.TemporaryFile()",
        "classmate": f"open({str(tmp_path / 'class/nothing.py')!r})",
        "teacher": f"open({str(tmp_path / 'answers.txt')!r})",
        "model": f"open({str(MODEL)!r})",
        "server": f"import socket; socket.create_connection({server!r})",
        "variable": "import os; os.environ['COURSE_TOKEN']",
        "process": f"import os; os.kill({os.getpid()}, 0)",
        "writing": f"import os; assert os.access({sys.prefix + '/lib'!r}, os.W_OK)",
    }
    write_files(tmp_path, {"answers.txt": ""})
    files = {
        f"{name}.py": f"{need}\n{FIRST if is_agent else RIGHT}" for name, need in needs.items()
    }
    students = class_in(tmp_path, files)

    def passing(isolate):
        if not is_agent:
            reports = grade_class(students, isolate=isolate, **QUICK)
            return {name for name in needs if reports[name]}
        result = tournament(students, against={"r": "random"}, games=1, size=4, isolate=isolate)
        return needs.keys() - {forfeit.player for forfeit in result.forfeits}

    assert (passing(False), passing(True)) == (set(needs), {"nothing"})


@needs_isolation
@pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
def test_a_build_and_a_link_cannot_reach_a_classmate(tmp_path):
    students = class_in(tmp_path, {"doe.cpp": (ROOT / "tests/bench/plain_judge.cpp").read_text()})
    write_files(students, {"includes.cpp": f'#include "{students / "doe.cpp"}"\n// main()'})
    (students / "links").mkdir()
    (students / "links/main.cpp").symlink_to(students / "doe.cpp")
    assert all(grade_class(students, **QUICK).values())
    reports = grade_class(students, isolate=True, **QUICK)
    assert [name for name in reports if reports[name]] == ["doe"]


@needs_isolation
def test_every_language_plays(tmp_path):
    starters = export(tmp_path / "starters", format="agent")
    files = {"function.py": FIRST, "program.py": (starters / "python/agent.py").read_text()}
    if shutil.which("g++"):
        files["cpp.cpp"] = (starters / "cpp/agent.cpp").read_text()
    if shutil.which("javac"):
        files["java/Agent.java"] = (starters / "java/Agent.java").read_text()
    files["numbers_too.py"] = f"import numpy\n{FIRST}"
    result = tournament(class_in(tmp_path, files), games=1, size=4, isolate=True)
    assert (len(result.players), result.forfeits, result.trouble) == (len(files), [], None)


@needs_isolation
@pytest.mark.parametrize(
    ("tool", "name", "source"),
    [
        ("gcc", "main.c", '#include <stdio.h>\nint main(void) { puts("hello"); }'),
        ("rustc", "main.rs", 'fn main() { println!("hello"); }'),
    ],
)
def test_c_and_rust_are_built_and_run(tool, name, source, tmp_path):
    if not shutil.which(tool):
        pytest.skip(f"needs {tool}")
    report = grade_submission(write_files(tmp_path, {name: source}) / name, isolate=True, **QUICK)
    assert report.failure.actual == "hello\n"


@needs_isolation
@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        ("while True: pass", "time_limit"),
        ("import time; time.sleep(600)", "time_limit"),
        ("import time; held = b'x' * 300_000_000; time.sleep(9)", "memory_limit"),
        ("while True: print('x' * 999)", "output_limit"),
        ("import os; os.abort()", "runtime_error"),
    ],
)
def test_limits_hold(source, verdict, tmp_path):
    limits = {"time_limit": 1, "memory_limit": 100, "groups": ["formatting"]}
    work = write_files(tmp_path, {"main.py": source})
    assert grade_submission(work, isolate=True, **limits).verdict == verdict


@needs_isolation
def test_what_an_agent_leaves_running_is_killed(tmp_path):
    command = ["sleep", f"600.{os.getpid()}"]
    agent = f"import subprocess\nsubprocess.Popen({command}, start_new_session=True)\n{FIRST}"
    assignment = assignment_in(tmp_path, "task = 'agent'\nisolate = true\n" + SMALL + TWO_GAMES)
    assert assignment.mark_one(class_in(tmp_path, {"doe.py": agent}))
    wait_for(
        lambda: command not in [one.info["cmdline"] for one in psutil.process_iter(["cmdline"])]
    )


@needs_isolation
def test_an_assignment_is_isolated_unless_it_says_not(tmp_path):
    work = class_in(tmp_path, {"doe.py": f"exec(open({str(MODEL)!r}).read())"}) / "doe.py"
    text = "task = 'judge'\n{}\n[[marks]]\ngroups = ['formatting']\npoints = 1"
    assert assignment_in(tmp_path, text.format("")).mark_one(work).score == 0
    assert assignment_in(tmp_path, text.format("isolate = false")).mark_one(work).score == 1


def test_without_bubblewrap_it_is_refused_or_missed(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    work = class_in(tmp_path, {"doe.py": FIRST})
    text = "task = 'agent'\n{}\n" + SMALL + TWO_GAMES
    with pytest.raises(OthelloError, match="cannot be isolated here"):
        assignment_in(tmp_path, text.format("isolate = true")).mark(work)
    with pytest.warns(RuntimeWarning, match="not isolated, and can do whatever you can"):
        assert assignment_in(tmp_path, text.format("")).mark(work)["doe"]
    done = run_command("grade", "--submission", work, "--isolate")
    assert (done.returncode, "cannot be isolated here" in done.stderr) == (1, True)


@needs_isolation
def test_python_may_be_started_by_a_roundabout_path(tmp_path):
    assignment_in(tmp_path, "task = 'agent'\nisolate = true\n" + SMALL + TWO_GAMES)
    class_in(tmp_path, {"doe.py": FIRST})
    python = os.path.relpath(sys.executable, tmp_path)
    words = [python, "-m", "othello", "assignment", "try", "course", "class"]
    assert subprocess.run(words, cwd=tmp_path, capture_output=True).returncode == 0
