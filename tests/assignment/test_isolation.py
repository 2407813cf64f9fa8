"""What isolation stops, tried only on files, processes and servers that these tests make."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil
import pytest

import othello
from assignment.courses import (
    FIRST,
    SMALL,
    TWO_GAMES,
    against,
    assignment_in,
    class_in,
    forfeits_in,
)
from othello import OthelloError
from othello._sandbox import bubblewrap, isolation
from othello._sandbox.landlock import Landlock
from othello.teaching import export, grade_class, grade_submission
from support import ROOT, posix_only, run_command, wait_for, write_files
from teaching.mistakes import RIGHT

pytestmark = pytest.mark.slow
QUICK = {"groups": ["formatting"], "time_limit": 30}
MODEL = Path(othello.__file__).parent / "teaching/package/solution.py"


@pytest.fixture
def servers():
    """The addresses of a listener on the network, and of a local one."""
    with (
        socket.create_server(("127.0.0.1", 0)) as network,
        tempfile.TemporaryDirectory() as folder,  # A socket's path must be short.
        socket.socket(socket.AF_UNIX) as local,
    ):
        local.bind(f"{folder}/socket")
        local.listen()
        yield network.getsockname(), local.getsockname()


@pytest.mark.parametrize("is_agent", [False, True])
def test_work_that_needs_what_is_not_its_own_fails(is_agent, means, servers, tmp_path, monkeypatch):
    monkeypatch.setenv("COURSE_TOKEN", "secret")
    answers = write_files(tmp_path, {"answers.txt": ""}) / "answers.txt"
    needs = {
        "nothing": "open('own.txt', 'w'); import tempfile; tempfile.TemporaryFile()",
        "classmate": f"open({str(tmp_path / 'class/nothing.py')!r})",
        "teacher": f"open({str(answers)!r})",
        "model": f"open({str(MODEL)!r})",
        "server": f"import socket; socket.create_connection({servers[0]!r})",
        "local server": f"import socket; socket.socket(socket.AF_UNIX).connect({servers[1]!r})",
        "variable": "import os; os.environ['COURSE_TOKEN']",
        "writing": f"open({str(tmp_path / 'marks.csv')!r}, 'w'); open({str(answers)!r}, 'a')",
    }
    if sys.platform == "linux":
        needs["command line"] = f"open('/proc/{os.getpid()}/cmdline')"
    if means != "Landlock" or tuple(map(int, os.uname().release.split(".")[:2])) >= (6, 12):
        needs["process"] = f"import os; os.kill({os.getpid()}, 0)"
    solution = FIRST if is_agent else RIGHT
    students = class_in(
        tmp_path, {f"{name}.py": f"{one}\n{solution}" for name, one in needs.items()}
    )

    def passing(**isolate):
        mark = against if is_agent else grade_class
        reports = mark(students, **isolate, **{} if is_agent else QUICK)
        return {name for name in needs if reports[name]}

    assert (passing(isolate=False), passing()) == (set(needs), {"nothing"})


def test_work_cannot_lock_the_teacher_out_of_a_file(means, tmp_path):
    answers = write_files(tmp_path, {"answers.txt": ""}) / "answers.txt"
    before = answers.stat()
    changes = [f"os.chmod({str(answers)!r}, 0)", f"os.utime({str(answers)!r}, (0, 0))"]
    against(class_in(tmp_path, {f"{n}.py": f"import os\n{one}" for n, one in enumerate(changes)}))
    assert answers.stat() == before


def test_a_private_folder_is_hidden_even_among_installed_packages(means, tmp_path, monkeypatch):
    write_files(tmp_path, {"tools/bin/tool": "#!/bin/sh\n", "tools/lib/public.txt": ""})
    (tmp_path / "tools/bin/tool").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path / 'tools/bin'}{os.pathsep}{os.environ['PATH']}")
    home = tmp_path / "tools/lib"
    write_files(home, {"l.toml": '[odd]\nendings = ["odd"]\nrun = "tool"'})
    reads = {"public": home / "public.txt", "classmate": home / "class/public.py"}
    files = {f"{name}.py": f"open({str(file)!r})\n{FIRST}" for name, file in reads.items()}
    reports = against(class_in(home, files), submission={"languages": home / "l.toml"})
    assert list(forfeits_in(reports)) == ["classmate"]


@pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
def test_a_build_and_a_link_cannot_reach_a_classmate(means, tmp_path):
    students = class_in(tmp_path, {"doe.cpp": (ROOT / "tests/bench/plain_judge.cpp").read_text()})
    write_files(students, {"includes.cpp": f'#include "{students / "doe.cpp"}"\n// main()'})
    (students / "links").mkdir()
    (students / "links/main.cpp").symlink_to(students / "doe.cpp")
    assert grade_submission(students / "includes.cpp", isolate=False, **QUICK)
    reports = grade_class(students, **QUICK)
    assert [name for name in reports if reports[name]] == ["doe"]


def test_every_language_plays(means, tmp_path):
    starters = export(tmp_path / "starters", format="agent")
    files = {
        "function.py": FIRST,
        "program.py": (starters / "python/agent.py").read_text() + "mine = 1",
    }
    if shutil.which("g++"):
        files["cpp.cpp"] = (starters / "cpp/agent.cpp").read_text() + "int mine;"
    if shutil.which("javac"):
        files["java/Agent.java"] = (starters / "java/Agent.java").read_text() + "class Mine {}"
    files["numbers_too.py"] = f"import numpy\n{FIRST}"
    reports = against(class_in(tmp_path, files))
    assert [name for name in reports if not reports[name]] == []


@pytest.mark.parametrize(
    ("tool", "name", "source"),
    [
        ("gcc", "main.c", '#include <stdio.h>\nint main(void) { puts("hello"); }'),
        ("rustc", "main.rs", 'fn main() { println!("hello"); }'),
    ],
)
def test_c_and_rust_are_built_and_run(tool, name, source, means, tmp_path):
    if not shutil.which(tool):
        pytest.skip(f"needs {tool}")
    report = grade_submission(write_files(tmp_path, {name: source}) / name, **QUICK)
    assert report.failure.actual == "hello\n"


def test_limits_hold(means, tmp_path):
    sources = {
        "time_limit": "while True: pass",
        "time_limit asleep": "import time; time.sleep(600)",
        "memory_limit": "import time; held = b'x' * 300_000_000; time.sleep(9)",
        "output_limit": "while True: print('x' * 999)",
        "runtime_error": "import os; os.abort()",
    }
    students = class_in(tmp_path, {f"{name}.py": source for name, source in sources.items()})
    reports = grade_class(students, time_limit=0.6, memory_limit=100, groups="formatting")
    assert [name for name, report in reports.items() if report.verdict not in name] == []
    assert "SIGABRT" in str(reports["runtime_error"])


def test_what_an_agent_leaves_running_is_killed(means, tmp_path):
    command = ["sleep", f"600.{os.getpid()}"]
    escapes = f"""import os, subprocess
if not os.fork():
    quiet = subprocess.DEVNULL
    subprocess.Popen({command}, start_new_session=True, env={{}}, stdout=quiet, stderr=quiet)
    os._exit(0)
os.wait()
"""
    assert against(class_in(tmp_path, {"doe.py": escapes + FIRST}))["doe"]
    wait_for(
        lambda: command not in [one.info["cmdline"] for one in psutil.process_iter(["cmdline"])]
    )


def test_the_results_say_which_means_was_used(means, tmp_path):
    assignment = assignment_in(tmp_path, "task = 'agent'\n" + SMALL + TWO_GAMES)
    students, out = class_in(tmp_path, {"doe.py": FIRST}), tmp_path / "out"
    for isolate, name in [(False, "none"), (None, means)]:
        assignment.mark(students, out, resume=True, isolate=isolate)
        assert json.loads((out / "options.json").read_text())["isolation"] == [name]
        assert f"Isolation: {name}." in (out / "index.html").read_text()


def test_without_isolation_nothing_runs_but_ones_own_work(tmp_path, monkeypatch):
    monkeypatch.setenv("OTHELLO_ISOLATION", "nothing")
    ran = tmp_path / "ran"
    class_in(tmp_path, {"doe.py": f"open({str(ran)!r}, 'w')\n{FIRST}"})
    assignment = assignment_in(tmp_path, "task = 'agent'\n" + SMALL + TWO_GAMES)
    commands = [
        ["assignment", "mark", "course", "class"],
        ["tournament", "--class=class", "--against=random", "--games=1", "-o", "played"],
        ["grade", "--class=class", "--group=listing", "-o", "graded"],
        ["grade", "--submission=class", "--group=listing"],
    ]
    for command in [*commands, ["assignment", "try", "course", "class", "--isolate"]]:
        done = run_command(*command, cwd=tmp_path)
        assert (done.returncode, "Or add --no-isolate" in done.stderr) == (1, True)
    assert sorted(os.listdir(tmp_path)) == ["class", "course"]
    for command in commands:
        run_command(*command, "--no-isolate", cwd=tmp_path)
        ran.unlink()
    assert assignment.mark_one(tmp_path / "class")
    with pytest.raises(OthelloError, match="cannot be isolated here"):
        assignment_in(tmp_path, "task = 'agent'\nisolate = true").mark_one(tmp_path / "class")


@pytest.mark.skipif(sys.platform != "linux", reason="these means are Linux's")
@pytest.mark.parametrize(
    ("script", "flaw"),
    [
        ("echo not permitted >&2; exit 1", "not permitted"),
        ('while [ "$1" != -- ]; do shift; done; shift; exec "$@"', "read a private file"),
    ],
)
def test_a_bubblewrap_that_fails_or_stops_nothing_is_not_used(script, flaw, tmp_path, monkeypatch):
    (write_files(tmp_path, {"bwrap": f"#!/bin/sh\n{script}"}) / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.delenv("OTHELLO_ISOLATION", raising=False)
    if not isolation._flaw_of(Landlock()):
        assert isolation.best_means() == Landlock()
    monkeypatch.setenv("OTHELLO_ISOLATION", "bubblewrap")
    with pytest.raises(OthelloError, match=f"bubblewrap fails: .*{flaw}"):
        isolation.best_means()


@posix_only
def test_python_may_be_started_by_a_roundabout_path(means, tmp_path):
    assignment_in(tmp_path, "task = 'agent'\nisolate = true\n" + SMALL + TWO_GAMES)
    class_in(tmp_path, {"doe.py": FIRST})
    python = os.path.relpath(sys.executable, tmp_path)
    words = [python, "-m", "othello", "assignment", "try", "course", "class"]
    assert subprocess.run(words, cwd=tmp_path, capture_output=True).returncode == 0


@pytest.mark.parametrize("means", ["bubblewrap"], indirect=True)
def test_a_fault_of_the_isolation_itself_is_nobodys_mark(means, tmp_path, monkeypatch):
    mounts = bubblewrap._mounts_of
    missing = ["--bind", tmp_path / "missing", "/missing"]
    monkeypatch.setattr(bubblewrap, "_mounts_of", lambda view: mounts(view) + missing)
    with pytest.raises(OthelloError, match=r"bubblewrap cannot be set up: .*missing"):
        against(class_in(tmp_path, {"doe.py": FIRST}))
