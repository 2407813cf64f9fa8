"""Small assignments and agents, for the tests of assignments."""

import textwrap

from othello.teaching import Assignment
from support import write_files

FIRST = "def choose(position):\n    return position.legal_moves()[0]\n"
LAST = FIRST.replace("[0]", "[-1]")
CRASHES = "def choose(position):\n    return 1 / 0\n"
PERFECT = """\
from othello.search import solve
def choose(position):
    return solve(position, threads=1).move
"""
AGENT = 'task = "agent"\nseed = 1\n'
SMALL = "[limits]\nsize = 4\nseconds_per_move = 60\n"
TWO_GAMES = '[[marks]]\nagainst = "random"\ngames = 2\npoints = 10\n'


def assignment_in(folder, text, files=None):
    write_files(folder / "course", {"assignment.toml": textwrap.dedent(text), **(files or {})})
    return Assignment.load(folder / "course/assignment.toml")


def class_in(folder, files):
    return write_files(folder / "class", files)


def against(students, baseline="random", *, games=1, size=4, **keys):
    """The reports of a class of agents, after some games against a baseline."""
    limits = {"size": size, "seconds_per_move": 60} | keys.pop("limits", {})
    marks = [{"against": baseline, "games": games, "points": 10}]
    return Assignment(task="agent", marks=marks, limits=limits, **{"seed": 1} | keys).mark(students)


def forfeits_in(reports):
    """The first forfeit of each student who has one."""
    games = (game for report in reports.values() for mark in report.marks for game in mark.games)
    return {one.player: one for game in reversed(list(games)) for one in game.forfeits}


def scores_of(reports):
    return {name: report.score for name, report in reports.items()}
