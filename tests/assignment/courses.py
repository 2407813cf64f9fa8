"""Small assignments and agents, for the tests of assignments."""

import shutil
import subprocess
import textwrap

import pytest

from othello.teaching import Assignment
from support import write_files


def can_isolate():
    """Some containers forbid what bubblewrap needs."""
    trial = ["bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"]
    return bool(shutil.which("bwrap")) and subprocess.call(trial, stderr=subprocess.DEVNULL) == 0


needs_isolation = pytest.mark.skipif(not can_isolate(), reason="needs a bubblewrap that works here")

FIRST = "def choose(position):\n    return position.legal_moves()[0]\n"
LAST = FIRST.replace("[0]", "[-1]")
CRASHES = "def choose(position):\n    return 1 / 0\n"
PERFECT = """\
from othello.search import solve
def choose(position):
    return solve(position, threads=1).move
"""
AGENT = 'task = "agent"\nisolate = false\n'
SMALL = "[limits]\nsize = 4\nseconds_per_move = 60\n"
TWO_GAMES = '[[marks]]\nagainst = "random"\ngames = 2\npoints = 10\n'


def assignment_in(folder, text, files=None):
    write_files(folder / "course", {"assignment.toml": textwrap.dedent(text), **(files or {})})
    return Assignment.load(folder / "course/assignment.toml")


def class_in(folder, files):
    return write_files(folder / "class", files)


def scores_of(reports):
    return {name: report.score for name, report in reports.items()}
