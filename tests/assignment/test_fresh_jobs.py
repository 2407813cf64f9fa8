"""Honest work gets its mark however it is written, and however busy the machine is."""

import os
import signal
import subprocess
import sys

import pytest

from assignment.courses import (
    AGENT,
    FIRST,
    SMALL,
    TWO_GAMES,
    against,
    assignment_in,
    class_in,
    forfeits_in,
    scores_of,
)
from othello.teaching import Assignment, grade_class
from support import CASES, OTHELLO, csv_rows, posix_only, wait_for, zipped
from teaching.mistakes import RIGHT

pytestmark = pytest.mark.slow
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells this exactly")
THINKS = """
import threading, time
def think(clock, until):
    while clock() < until:
        pass
def choose(position, clock):
    {}
    return position.legal_moves()[0]
"""
BY_THE_PROCESSOR = "think(time.process_time, time.process_time() + {} * clock.move)"
BY_THE_CLOCK = "think(time.monotonic, time.monotonic() + {} * clock.move)"
ON_THREADS = """until = time.monotonic() + clock.move
    import hashlib
    hash = lambda: hashlib.sha256(bytes(99999)).digest() and time.monotonic()
    threads = [threading.Thread(target=think, args=(hash, until)) for _ in range(3)]
    [thread.start() for thread in threads], [thread.join() for thread in threads]"""


def test_a_sloppy_class_gets_the_mark_of_its_plain_member(means):
    course = CASES / "marking/sloppy"
    reports = Assignment.load(course).mark(course / "class")
    assert (forfeits_in(reports), len(reports)) == ({}, 7)
    assert set(scores_of(reports).values()) == {reports["plain"].score}


def test_a_students_modules_win_as_they_do_for_a_script(means, tmp_path):
    names = ["random", "json", "inspect", "traceback", "typing", "subprocess", "signal", "othello"]
    agent = (
        "import {0}\ndef choose(position, clock):\n    assert {0}.MINE and clock.move\n"
        "    try: position.after('b2')\n    except ValueError: assert position.counts.black\n"
        "    return {1}"
    )
    files = {f"{name}/{name}.py": "MINE = True" for name in names}
    files |= {f"{name}/agent.py": agent.format(name, "position.legal_moves()[0]") for name in names}
    files |= {f"raises/{name}.py": "MINE = True" for name in names}
    files["raises/agent.py"] = agent.format("othello", "1 / 0")
    forfeits = forfeits_in(against(class_in(tmp_path, files)))
    assert {name: one.raised for name, one in forfeits.items()} == {"raises": "ZeroDivisionError"}
    assert "return 1 / 0" in forfeits["raises"].traceback


@posix_only
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_an_agent_may_give_its_own_functions_to_a_pool(method, means, tmp_path):
    agent = f"""import multiprocessing
def first(position):
    return position.legal_moves()[0]
def choose(position):
    with multiprocessing.get_context({method!r}).Pool(2) as pool:
        return pool.map(first, [position])[0]
"""
    assert forfeits_in(against(class_in(tmp_path, {"doe/agent.py": agent}))) == {}


def test_no_job_meets_what_another_has_left(means, tmp_path):
    leaves = """import os, tempfile
for file in ["left", os.path.join(tempfile.gettempdir(), "left")]:
    open(file, "x")
"""
    agents = against(class_in(tmp_path, {"doe.py": leaves + FIRST}), games=3)
    reads = "import sys; sys.stdin = open('/dev/stdin')\n"
    programs = class_in(tmp_path, {"doe.py": leaves + reads + RIGHT})
    assert (forfeits_in(agents), grade_class(programs, groups="formatting")["doe"].score) == (
        {},
        100,
    )


def test_a_program_that_draws_on_random_repeats(tmp_path):
    program = "import random\nfrom othello import Position\nwhile True:\n"
    program += "    print(*random.choice(Position(*input().split()[:2]).legal_moves()))"
    reports = against(class_in(tmp_path, {"a.py": program, "b.py": program}), size=8)
    assert len({report.marks[0].games[0].transcript for report in reports.values()}) == 1
    assert forfeits_in(reports) == {}


@pytest.mark.parametrize("folder", [".venv", "hw/venv", "env/lib/site-packages", ".git"])
def test_a_tools_folder_is_left_out_before_files_are_counted(folder, tmp_path):
    work = zipped({"agent.py": FIRST} | {f"{folder}/{number}.py": "" for number in range(5001)})
    report = against(class_in(tmp_path, {"doe.zip": work}))["doe"]
    assert (bool(report), report.files) == (True, "Marked: doe.zip/agent.py")


@linux_only
def test_agents_that_keep_within_their_time_get_the_same_marks_on_a_busy_machine(tmp_path):
    ways = {
        "processor": BY_THE_PROCESSOR.format(0.8),
        "clock": BY_THE_CLOCK.format(1),
        "sleep": "time.sleep(0.8 * clock.move)",
        "threads": ON_THREADS,
        "too slow": BY_THE_PROCESSOR.format(1.5),
    }
    students = class_in(tmp_path, {f"{name}.py": THINKS.format(way) for name, way in ways.items()})
    assignment = assignment_in(tmp_path, AGENT + SMALL.replace("60", "0.2") + TWO_GAMES)

    def marks(jobs):
        reports = assignment.mark(students, jobs=jobs)
        assert list(forfeits_in(reports)) == ["too slow"]
        return scores_of(reports)

    quiet = marks(jobs=None)
    loops = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(6)]
    try:
        assert marks(jobs=10) == quiet
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()


@linux_only
def test_the_time_of_children_counts_and_work_has_one_core(means, tmp_path):
    child = "import time\nwhile time.process_time() < 0.1: pass"
    ways = {
        "children": f"import subprocess, sys; [subprocess.run([sys.executable, '-c', {child!r}]) "
        "for _ in range(9)]",
        "blocks": "threading.Event().wait()",
        "wakes": "while True: time.sleep(0.02)",
        "core": "import os; assert len(os.sched_getaffinity(0)) == 1",
    }
    students = class_in(tmp_path, {f"{name}.py": THINKS.format(way) for name, way in ways.items()})
    forfeits = forfeits_in(against(students, limits={"seconds_per_move": 0.4}))
    kinds = {name: forfeit.kind for name, forfeit in forfeits.items()}
    assert kinds == dict.fromkeys(["children", "blocks", "wakes"], "timeout")


@posix_only
def test_suspending_the_marking_costs_nobody_a_game(tmp_path):
    """The agent stops the marking for longer than any limit, in the middle of a move."""
    wakes = f"import os, time; time.sleep(2); os.kill(%d, {int(signal.SIGCONT)})"
    stops = f"""import os, subprocess, sys
    if sum(position.counts) < 8:
        marker = int(open({str(tmp_path / "pid")!r}).read())
        subprocess.Popen([sys.executable, "-c", {wakes!r} % marker])
        os.kill(marker, {int(signal.SIGSTOP)})
    {BY_THE_PROCESSOR.format(0.5)}"""
    assignment_in(tmp_path, AGENT + SMALL.replace("60", "0.5") + TWO_GAMES.replace("2", "1"))
    class_in(tmp_path, {"doe.py": THINKS.format(stops)})
    command = [*OTHELLO, "assignment", "mark", "course", "class", "--no-isolate"]
    with subprocess.Popen(command, cwd=tmp_path) as marker:
        (tmp_path / "pid").write_text(str(marker.pid))
        wait_for(lambda: marker.poll() is not None)
    assert (marker.returncode, csv_rows(tmp_path / "marks/marks.csv")[0]["mistake"]) == (0, "")


@pytest.mark.parametrize(
    "failure", ["while True: pass", "held = b'x' * (300 << 20); time.sleep(9)"]
)
def test_a_failure_for_time_or_memory_is_tried_again_alone(failure, tmp_path):
    log = tmp_path / "log"
    source = "import os, time\nprint({0!r}, file=open({1!r}, 'a'), flush=True)\n"
    once = f"def choose(position):\n    if open({str(log)!r}).read().count('once') == 1:\n"
    once += f"        {failure}\n    return position.legal_moves()[0]"
    files = {f"z{number}.py": source.format("other", str(log)) + FIRST for number in range(3)}
    students = class_in(tmp_path, files | {"a.py": source.format("once", str(log)) + once})
    limits = {"seconds_per_move": 2, "memory_limit": 100}
    assert forfeits_in(against(students, isolate=False, limits=limits)) == {}
    starts = log.read_text().split()
    assert (len(starts), starts.count("once"), starts[-1]) == (5, 2, "once")


@linux_only
def test_memory_files_and_threads_have_limits(means, tmp_path):
    fills = "for _ in range({}): file.write(bytes(1 << 20))\nfile.flush(); time.sleep(0.5)\n"
    shared = f"/dev/shm/othello-test-{os.getpid()}"
    ways = {
        "temporary": "file = open(tempfile.gettempdir() + '/a', 'wb')\n" + fills.format(600),
        "unnamed": "file = tempfile.TemporaryFile()\n" + fills.format(600),
        "memfd": "file = open(os.memfd_create('a'), 'wb')\n" + fills.format(600),
        "shm": f"file = open({shared!r}, 'wb')\n" + fills.format(600),
        "disk": "file = open('a', 'wb'); file.truncate(600 << 20); time.sleep(0.5)\n",
        "threads": "for _ in range(600): threading.Thread(target=time.sleep, args=[9]).start()\n"
        "time.sleep(0.5)\n",
        "fine on disk": "file = open('a', 'wb')\n" + fills.format(200),
        "fine if shared": "from multiprocessing.shared_memory import SharedMemory\n"
        "table = SharedMemory(create=True, size=80 << 20)\n"
        "for at in range(0, 80 << 20, 4096): table.buf[at] = 1\ntime.sleep(0.5); table.unlink()\n",
    }
    start = "import os, tempfile, threading, time\n"
    students = class_in(tmp_path, {f"{name}.py": start + way + FIRST for name, way in ways.items()})
    forfeits = forfeits_in(against(students, limits={"memory_limit": 128}))
    in_files = "used over 128 MiB of memory, counting its temporary files"
    assert {name: forfeit.reason for name, forfeit in forfeits.items()} == {
        **dict.fromkeys(["temporary", "unnamed", "memfd", "shm"], in_files),
        "disk": "filled its folder with over 512 MiB",
        "threads": "had over 512 processes and threads",
    }
    assert not os.path.exists(shared)


def test_a_python_program_has_utf_8_whatever_the_machines_encoding(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    work = {"a/main.py": "input(); print(open('word.txt').read())", "a/word.txt": "棋"}
    report = grade_class(class_in(tmp_path, work), groups="formatting", isolate=False)["a"]
    assert report.failure.actual == "棋\n"


def test_a_program_is_found_in_the_students_folder(tmp_path):
    """On Windows it is player.exe, which Windows itself would look for in our folder."""
    if sys.platform == "win32":
        name, program = "player.exe", open(os.environ["COMSPEC"], "rb").read()  # noqa: SIM115
    else:
        name, program = "player", b"#!/bin/sh\necho $3\n"
    keys = {"submission": {"entry": name, "run": [f"./{name}", "/c", "echo", "found"]}}
    assignment = Assignment(task="judge", marks=[{"groups": "listing", "points": 1}], **keys)
    report = assignment.mark_one(class_in(tmp_path, {name: program}))
    assert report.marks[0].report.failure.actual == "found\n"
