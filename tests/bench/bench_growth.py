"""How the processor time of large jobs grows with their size."""

import random
import time
import zipfile
from itertools import combinations

from measure import SCRATCH
from othello import records
from othello.arena import tournament
from othello.arena._ratings import ratings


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
    compare("the start of 10,000 games, and of 100,000", start, 10_000, 100_000, 10)
