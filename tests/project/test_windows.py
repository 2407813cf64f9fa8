"""What Windows does in its own way. All but the last test run everywhere."""

import io
import os
import subprocess
import sys
import zipfile

import pytest

from othello._base.streams import is_disk_file
from support import run_command
from teaching.mistakes import RIGHT


def test_a_pipe_gets_utf_8_and_line_feeds_whatever_the_code_page(tmp_path):
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    done = run_command("judge", "é棋.in", cwd=tmp_path, env=environment)
    assert done.stderr == "othello judge: é棋.in: No such file or directory\n"


def test_a_pattern_is_expanded_without_a_shell(tmp_path):
    (tmp_path / "a.txt").write_text("f5d6\n")
    (tmp_path / "b.txt").write_text("d3\n")
    done = run_command("convert", "*.txt", "-o", "-", "--to", "txt", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (0, "f5d6\nd3\n")


def test_a_pipe_is_not_taken_for_a_file(tmp_path):
    ends = os.pipe()
    with open(ends[0], "rb") as reader, open(ends[1], "wb") as writer:
        assert not is_disk_file(reader)
        assert not is_disk_file(writer)
    with open(tmp_path / "file", "wb") as file:
        assert is_disk_file(file)


def test_a_zip_is_read_from_a_pipe():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("games.txt", "f5d6\n" * 5000)
    done = run_command("convert", "-", "-o", "-", "--to", "txt", stdin=content.getvalue())
    assert (done.returncode, done.stdout) == (0, "f5d6\n" * 5000)


PRESS_CTRL_C = "import os, signal, time; os.kill(0, signal.CTRL_C_EVENT); time.sleep(2)\n"
RUN_AND_GRADE = """
import ctypes, signal, subprocess, sys
from othello.teaching import grade

ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)  # Our parent may have ignored Ctrl-C.
signal.signal(signal.SIGINT, lambda *_: None)
plain = subprocess.run([sys.executable, sys.argv[1]], input=b"0", capture_output=True)
report = grade([sys.executable, sys.argv[1]], groups="formatting", time_limit=60)
print(b"KeyboardInterrupt" in plain.stderr, report.verdict)
"""


@pytest.mark.skipif(sys.platform != "win32", reason="needs a Windows console")
def test_ctrl_c_stops_a_program_unless_it_is_being_graded(tmp_path):
    program = tmp_path / "program.py"
    program.write_text(PRESS_CTRL_C + RIGHT)
    printed = subprocess.check_output(
        [sys.executable, "-c", RUN_AND_GRADE, program],
        creationflags=subprocess.CREATE_NO_WINDOW,  # A console of its own, which pytest is not in.
    )
    assert printed.split() == [b"True", b"accepted"]
