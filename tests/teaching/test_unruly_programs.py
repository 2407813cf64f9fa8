"""Programs that misbehave get a verdict and leave nothing running."""

import signal
import subprocess
import sys

import pytest

from othello import run_judge
from othello._sandbox.run import Program, Run
from othello.teaching import grade
from support import OTHELLO, is_gone, posix_only, reset_stop_signals, wait_for, write_files
from teaching.mistakes import RIGHT, python

pytestmark = pytest.mark.slow

# A short time limit goes only to a program that would never end. The others get this one.
AMPLE_SECONDS = 60
CASES = {
    "loops": ("input()\nwhile True: pass", "time_limit", "too slow"),
    "sleeps": ("import os, time; os.close(1); time.sleep(99)", "time_limit", "still running"),
    "floods": ("while True: print('x' * 999)", "output_limit", "more than 1 MiB"),
    "floods stderr": ("import os\nwhile 1: os.write(2, b'e' * 999)", "time_limit", "eee"),
    "raises": ("1 / 0", "runtime_error", "ZeroDivisionError"),
    "exits badly": (RIGHT + "raise SystemExit(3)", "runtime_error", "code 3"),
    "never reads": ("pass", "wrong_answer", "Nothing was printed"),
    "bad UTF-8": (r"import os; os.write(1, b'\xff\xfe')", "wrong_answer", "not valid UTF-8"),
    "backslash": (r"print(r'\xff')", "wrong_answer", r'You printed "\xff"'),
    "escapes": (r"print('\x1b[2J')", "wrong_answer", r"\x1b[2J"),
}


@pytest.mark.parametrize(("source", "verdict", "words"), CASES.values(), ids=CASES)
def test_verdicts(source, verdict, words):
    seconds = 0.3 if verdict == "time_limit" else AMPLE_SECONDS
    report = grade(python(source), groups="formatting", time_limit=seconds, output_limit=1)
    assert (report.verdict, report.score) == (verdict, 0)
    assert words in str(report)
    assert str(report).replace("\n", "").isprintable()
    assert len(report.failure.input.splitlines()) == 11


def test_memory():
    hog = "import time; kept = b'x' * 80_000_000; time.sleep(99)"
    report = grade(python(hog), groups="formatting", memory_limit=50, time_limit=AMPLE_SECONDS)
    assert (report.verdict, "50 MiB" in report.hint) == ("memory_limit", True)


@pytest.mark.parametrize(
    "source", ["open('input.txt')", "import os\nwhile not os.path.exists('in'): pass", "print(1)"]
)
def test_a_program_that_reads_a_file_is_told_so(source):
    hint = grade(python(source), groups="formatting", time_limit=0.5).hint
    assert ("never read its standard input" in hint, "loops for ever" in hint) == (True, False)


def test_slowness_costs_only_the_group_that_is_about_speed(monkeypatch):
    # "passing" has an input of 109 games, which is timed from a few of them. "many games" has one
    # of 2,500, which would end in time if that group were as patient.
    def run_a_right_but_slow_program(program, text):
        games = int(text.split()[0])
        seconds = 0 if games == 1 else 0.6 if games < 100 else 1.5 if games < 1000 else 20
        if seconds > program.limits.time:
            return Run(b"", "", 1, "time", program.limits.time, has_read=True)
        return Run(run_judge(text).encode(), "", 0, None, seconds, has_read=True)

    monkeypatch.setattr(Program, "run", run_a_right_but_slow_program)
    report = grade(python(RIGHT), groups=["passing", "many games"], time_limit=1)
    assert [group.verdict for group in report.groups] == ["accepted", "time_limit"]
    assert "too slow for long inputs" in report.hint


@posix_only
def test_a_crash_names_its_signal():
    report = grade(python("import os; os.kill(os.getpid(), 9)"), groups="formatting")
    assert (report.verdict, "SIGKILL" in report.hint) == ("runtime_error", True)


def test_a_loop_on_one_kind_of_input_is_shrunk():
    source = RIGHT.replace(
        'if command == "L":', 'while command == "M11": pass\n            if command == "L":'
    )
    report = grade(python(source), groups="flipping", time_limit=1)
    assert report.verdict == "time_limit"
    assert report.failure.input.endswith("M11\nQ\n")
    assert report.failure.input.startswith("1\n")


def survivors(pid_file):
    pids = list(map(int, pid_file.read_text().split()))
    assert pids
    return [pid for pid in pids if not is_gone(pid)]


@posix_only
@pytest.mark.parametrize("escape", ["pass", "os.setsid()"])
def test_children_that_hold_the_output_open_are_killed(tmp_path, escape):
    forks = (
        "import os, time\n"
        "hears, tells = os.pipe()\n"
        "if not (child := os.fork()):\n"
        f"    {escape}; os.write(tells, b'!'); time.sleep(99); os._exit(0)\n"
        "os.read(hears, 1); print(child, file=open('pids', 'a'))\n"
    )
    assert grade(python(forks + RIGHT), groups="formatting", cwd=tmp_path, time_limit=AMPLE_SECONDS)
    assert survivors(tmp_path / "pids") == []


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_an_orphan_with_its_own_session_and_environment_is_killed(tmp_path):
    source = (
        "import os, subprocess\n"
        "child = subprocess.Popen(['/bin/sleep', '60'], start_new_session=True, env={})\n"
        "print(child.pid, file=open('pids', 'a'), flush=True); os._exit(0)"
    )
    assert grade(python(source), groups="formatting", cwd=tmp_path).verdict == "wrong_answer"
    assert survivors(tmp_path / "pids") == []


@posix_only
@pytest.mark.parametrize(
    ("options", "stop"), [([], "SIGTERM"), (["--class=in", "--no-isolate"], "SIGINT")]
)
def test_stopping_the_grader_stops_the_program(tmp_path, options, stop):
    write_files(tmp_path, {"in/student-01.src": ""})
    pids = tmp_path / "pids"
    pids.touch()
    sleeper = python(
        f"import os, time; os.write(os.open({str(pids)!r}, 1), b'%d' % os.getpid()); time.sleep(60)"
    )
    with subprocess.Popen(
        [*OTHELLO, "grade", "--time-limit", "60", *options, "--", *sleeper, "{}"],
        cwd=tmp_path,
        preexec_fn=reset_stop_signals,
    ) as grader:
        wait_for(pids.read_text)
        grader.send_signal(getattr(signal, stop))
        assert grader.wait(30) == 128 + getattr(signal, stop)
    assert survivors(pids) == []
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in", "pids"]
