"""`Mcts` and `Batch` on two threads against one, by the clock. It needs two free cores.

    python tests/bench/bench_threads.py [PYTHON]

PYTHON has version 0.2.0 installed, and is timed beside one thread of this version.
"""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from measure import best_of, race, report, seconds
from othello import Position
from othello.batch import Batch, Mcts, playouts

SIMULATIONS, PLIES, STEPS = 32, 12, 50


def simulation(games, **threads):
    """Its seconds. The network's answers are made beforehand, so only the trees are timed."""
    rng = np.random.default_rng(1)
    priors = rng.random((4, games, 65), np.float32)
    values = rng.uniform(-1, 1, (SIMULATIONS, games)).astype(np.float32)
    search = Mcts([Position()] * games, seed=1, **threads)

    def play_a_ply():
        for number, value in enumerate(values):
            search.leaves()
            search.update(priors[number % 4], value)
        search.advance(search.visits.argmax(axis=1))

    return sum([seconds(play_a_ply) for _ in range(2 + PLIES)][2:]) / (games * SIMULATIONS * PLIES)


def step(games, **threads):
    """Its seconds, with the planes and the mask."""
    _, moves = playouts(Position(), 2 * games, seed=1, moves=True)
    actions = np.ascontiguousarray(moves[moves[:, STEPS] >= 0][:games, :STEPS].T, np.int64)
    batch = Batch(games, **threads)

    def play():
        for chosen in actions:
            batch.step(chosen)
            _ = batch.observations, batch.legal_mask

    return seconds(play) / (games * STEPS)


def ceiling():
    """Two cores that share a cache or a physical core give less than twice the work of one."""
    work = partial(playouts, Position(), 100_000, seed=1, threads=1)
    with ThreadPoolExecutor(2) as pool:
        one, two = race(5, work, lambda: list(pool.map(lambda _: work(), range(2))))
    print(f"two threads that share nothing do {2 * one / two:.2f} times the work of one")


def released(python, work, games):
    return float(subprocess.check_output([python, __file__, work.__name__, str(games)]))


def main(python=None):
    ceiling()
    for work, games in [(simulation, 4096), (step, 4096), (step, 65536)]:
        times = best_of(5, *(partial(work, games, threads=count) for count in (2, 1)))
        report(f"a {work.__name__} of {games:,} games, two threads against one", *times, 1.7, "ns")
    cases = [(simulation, 4096, 1.5), (simulation, 16, 1), (step, 4096, 1), (step, 16, 1)]
    for work, games, target in cases if python else []:
        ours, theirs = partial(work, games, threads=1), partial(released, python, work, games)
        times = best_of(5 if games > 16 else 20, ours, theirs)
        report(f"a {work.__name__} of {games:,} games, against 0.2.0", *times, target, "ns")


if __name__ == "__main__":
    if sys.argv[2:]:
        timed = {"simulation": simulation, "step": step}[sys.argv[1]]
        print([timed(int(sys.argv[2])) for _ in range(2)][-1])  # The first warms up.
    else:
        main(*sys.argv[1:])
