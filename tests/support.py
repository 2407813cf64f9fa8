"""Paths, case tables and helpers that several test files share."""

import csv
import io
import os
import re
import signal
import subprocess
import sys
import textwrap
import time
import zipfile
from pathlib import Path

import pytest

from othello import othello, parse_square

ROOT = Path(__file__).resolve().parent.parent
CASES = ROOT / "tests" / "cases"
SHARED_DATA = ROOT.parent / "shared" / "data"
LESSONS = sorted(file.name for file in ROOT.glob("python/othello/teaching/_lessons/*.ipynb"))
assert LESSONS, "with none found, their tests would skip"
OTHELLO = [sys.executable, "-m", "othello"]
MARKS_OTHERS_WORK = re.compile("(mark|try)$|--class|--submission")

SAMPLE_IN = (CASES / "judge/valid/sample.in").read_text()
SAMPLE_OUT = (CASES / "judge/valid/sample.out").read_text()

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and pipes")
needs_threads = pytest.mark.skipif(sys.platform == "emscripten", reason="Pyodide has no threads")
needs_shared_data = pytest.mark.skipif(
    not SHARED_DATA.is_dir(), reason="other people's files, in ../shared/data, are absent"
)


def table(name):
    """The rows of a table in tests/cases, as dicts. The word `none` is an empty value."""
    header, *lines = (CASES / name).read_text(encoding="utf-8").rstrip("\n").split("\n")
    rows = [["" if cell == "none" else cell for cell in line.split("\t")] for line in lines]
    return [dict(zip(header.split("\t"), row, strict=True)) for row in rows]


def each_case(name):
    """Run a test once for each row of a table, as `case`."""
    return pytest.mark.parametrize("case", table(name), ids=lambda row: next(iter(row.values())))


def multiline(cell):
    """A cell of a table, in which `\\n` stands for a line end."""
    return cell.replace("\\n", "\n")


def moves(names):
    return [None if name == "pass" else parse_square(name) for name in names.split()]


def random_game(rng, size=8, empties=0, goal="most"):
    """A game of random moves, up to its end or until `empties` squares are left."""
    game = othello(size=size, goal=goal)
    while not game.is_over and size * size - sum(game.counts) > empties:
        game.play(rng.choice(game.legal_moves() or [None]))
    return game


def assert_no_traceback(stderr):
    """A student's traceback, which a report quotes, is indented. Ours starts a line."""
    assert not any(line.startswith("Traceback") for line in stderr.splitlines()), stderr


def run_command(*arguments, stdin=b"", **options):
    """Run `othello ARGUMENTS`, which must not end in a traceback."""
    given, words = stdin.encode() if isinstance(stdin, str) else stdin, list(map(str, arguments))
    if sys.platform == "win32" and any(map(MARKS_OTHERS_WORK.match, words)):
        words.insert(2 if words[0] == "assignment" else 1, "--no-isolate")
    done = subprocess.run([*OTHELLO, *words], input=given, capture_output=True, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert_no_traceback(done.stderr)
    return done


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def wait_until_at_work(pid):
    """Wait for a process to use some processor time, which a busy machine may be slow to give."""
    import psutil

    def seconds_used():
        process = psutil.Process(pid)
        # On Windows, a virtual environment's Python only starts the real one.
        return sum(one.cpu_times().user for one in [process, *process.children()])

    enough = seconds_used() + 0.2
    wait_for(lambda: seconds_used() > enough)


def is_gone(pid):
    import psutil

    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def zipped(members):
    """The bytes of a zip."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, member in members.items():
            archive.writestr(zipfile.ZipInfo(name), member, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def csv_rows(path):
    with open(path, encoding="utf-8-sig", newline="") as table:
        return list(csv.DictReader(table))


def code_when_nobody_reads(*arguments, **options):
    """The exit code of `othello ARGUMENTS` when its output is a closed pipe."""
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as closed:
        command = [*OTHELLO, *map(str, arguments)]
        done = subprocess.run(command, stdout=closed, stderr=subprocess.PIPE, **options)
    assert_no_traceback(done.stderr.decode())  # A crash exits with 1 too.
    return done.returncode


def reset_stop_signals():
    """A `preexec_fn`: under nohup or in the background, a command inherits these as ignored."""
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


def output_after_ctrl_c(call, setup="", when=None):
    """What a script prints when it is sent SIGINT during `call`: "stopped" if that raised.

    The signal goes once `when()` is true, or else once the call is at work.
    """
    script = textwrap.dedent(setup) + textwrap.dedent(f"""
        import signal
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            print("ready", flush=True)
            {call}
        except KeyboardInterrupt:
            print("stopped")
        """)
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline() == b"ready\n"
            if when:
                wait_for(when)
            else:
                wait_until_at_work(process.pid)
            process.send_signal(signal.SIGINT)
            return process.communicate(timeout=30)[0].decode().strip()
        finally:
            process.kill()
