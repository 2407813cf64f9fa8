"""The speed of the solver, of two threads, and of `score_many`.

    python tests/bench/bench_search.py [solver | threads | many ...]
        [--zebra COMMAND --folder FOLDER]

COMMAND is Zebra's `scrzebra` with its options.
"""

import argparse
import os
import shlex
import subprocess
import time
from functools import partial

import real_games
from measure import SCRATCH, SHARED_DATA, report
from othello.players import EnginePlayer
from othello.records import read_positions
from othello.search import analyse, score_many, solve


def timed(work):
    """The processor time of `work`, and its result."""
    started = time.process_time()
    result = work()
    return time.process_time() - started, result


def zebra(position, arguments):
    """Zebra's processor time, and its score for the side to move."""
    SCRATCH.mkdir(parents=True, exist_ok=True)
    problem, answer = SCRATCH / "zebra.in", SCRATCH / "zebra.out"
    problem.write_text(position.obf() + "\n")
    command = [*shlex.split(arguments.zebra), "-script", problem, answer]
    before = sum(os.times()[2:4])
    subprocess.run(command, cwd=arguments.folder, stdout=subprocess.DEVNULL, check=True)
    seconds = sum(os.times()[2:4]) - before
    black, _, white = answer.read_text().split()[:3]
    return seconds, (int(black) - int(white)) * (1 if position.turn == "B" else -1)


def solver(arguments):
    ffo = [position for position, _ in read_positions(SHARED_DATA / "obf/fforum-40-59.obf")][:5]
    from_games = real_games.positions(range(12, 23), arguments.each)
    for title, positions in [("FFO 40-44", ffo), ("12 to 22 empties, from games", from_games)]:
        ours = theirs = nodes = 0
        # Zebra's start is timed on a position with nothing to solve, and taken off.
        trivial = real_games.positions([2], 1)[0]
        start = zebra(trivial, arguments)[0] if arguments.zebra else 0
        for position in positions:
            seconds, solution = timed(lambda at=position: solve(at, threads=1))
            ours, nodes = ours + seconds, nodes + solution.nodes
            if arguments.zebra:
                seconds, score = zebra(position, arguments)
                assert score == solution.score, position
                theirs += seconds - start
        print(f"{title}: {len(positions)} positions, {ours:.2f} s, {nodes:,} nodes", flush=True)
        if arguments.zebra:
            report(f"{title}, against Zebra", ours, theirs, 5)


def threads(_):
    """By the clock, which needs both cores free, and by each thread's share of processor time."""
    middle, late = real_games.positions(range(34, 46), 1), real_games.positions([21, 22], 3)
    early = real_games.positions([42], 8)
    works = {
        "depth 20": lambda n: [EnginePlayer(depth=20, threads=n).think(at) for at in middle],
        "depth 27": lambda n: [EnginePlayer(depth=27, threads=n).think(at) for at in early],
        "solving": lambda n: [solve(at, threads=n) for at in late],
    }
    for title, work in works.items():
        clock, processor = {1: [], 2: []}, {1: [], 2: []}
        for count in [1, 2] * 3:
            started = time.perf_counter()
            processor[count].append(timed(partial(work, count))[0] / count)
            clock[count].append(time.perf_counter() - started)
        for kind, times in [("the clock", clock), ("processor time", processor)]:
            report(
                f"{title}, two threads against one, by {kind}", min(times[2]), min(times[1]), 1.6
            )


def many(_):
    for depth, each in [(2, 200), (4, 50), (6, 20), (8, 5)]:
        positions = real_games.positions(range(20, 52), each)
        ours, _ = timed(lambda at=positions, depth=depth: score_many(at, depth=depth, threads=1))
        print(f"score_many, depth {depth}: {len(positions) / ours:,.0f} positions a second")
        loop, _ = timed(lambda at=positions, depth=depth: [analyse(one, depth=depth) for one in at])
        report("against a loop over analyse", ours, loop, 2)


def main():
    parts = {"solver": solver, "threads": threads, "many": many}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--zebra", metavar="COMMAND")
    parser.add_argument("--folder", help="where Zebra runs")
    parser.add_argument("--each", type=int, default=4, help="positions of each size to solve")
    arguments = parser.parse_args()
    real_games.games()
    for name in arguments.parts or parts:
        parts[name](arguments)


if __name__ == "__main__":
    main()
