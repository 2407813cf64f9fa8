"""How the processor time of large jobs grows with their size."""

import random
import tempfile
import time
import zipfile
from itertools import combinations

from measure import SCRATCH
from othello import records
from othello.arena import tournament
from othello.arena._ratings import ratings
from othello.teaching import grade_class


def compare(work, run, small, large, factor):
    """Time `run` on two inputs, of which the second is `factor` times the first."""
    run(small)  # The first call pays for imports.
    times = []
    for given in (small, large):
        started = time.process_time()
        run(given)
        times.append(time.process_time() - started)
    print(f"{work}: {times[0]:.3g} s, {times[1]:.3g} s: {times[1] / times[0]:.1f}x for {factor}x")


def wthor_zip(files):
    header = bytes([20, 26, 1, 1, 1, 0, 0, 0, 0, 0, 0xEA, 7, 8, 0, 22, 0])
    game = bytes([0, 0, 0, 0, 0, 0, 32, 32, 56, 64, 33]).ljust(68, b"\0")
    path = SCRATCH / f"{files}-files.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("WTHOR.JOU", header + b"A player".ljust(20, b"\0"))
        for number in range(files):
            archive.writestr(f"WTH_{number}.wtb", header + game)
    return path


def rate(players):
    rng = random.Random(1)
    pairs = combinations(range(players), 2)
    ratings(players, [(one, other, rng.choice([0, 1])) for one, other in pairs])


def canvas_zip(students):
    """Nobody has a program, so that all the time is bookkeeping."""
    path = SCRATCH / f"{students}-students.zip"
    with zipfile.ZipFile(path, "w") as archive:
        for number in range(students):
            archive.writestr(f"s{number}_{1000 + number}_{90_000 + number}_notes.txt", "Sorry")
    return path


def mark(download):
    with tempfile.TemporaryDirectory() as output:
        grade_class(download, output=output)


class StopAtFirstTask:
    def submit(self, *arguments, **options):
        raise KeyboardInterrupt


def start(games):
    players = {"a": "random", "b": "greedy"}
    assert tournament(players, games=games, executor=StopAtFirstTask(), progress=False).interrupted


if __name__ == "__main__":
    SCRATCH.mkdir(parents=True, exist_ok=True)
    zips = wthor_zip(200), wthor_zip(2000)
    compare("a zip of 200 WTHOR files, and of 2,000", lambda z: list(records.read(z)), *zips, 10)
    compare("ratings from the games of 100 players, and of 300", rate, 100, 300, 9)
    compare("marks for 150 students, and for 1,500", mark, canvas_zip(150), canvas_zip(1500), 10)
    compare("the start of 10,000 games, and of 100,000", start, 10_000, 100_000, 10)
