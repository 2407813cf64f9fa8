"""The explorer against a Python dict, in processor time.

    python tests/bench/bench_explorer.py [GAMES]

GAMES is a file or folder of games; the default is the WTHOR files in ../shared/data.
"""

import random
import statistics
import sys
import time
from collections import Counter, defaultdict

import psutil

from measure import SHARED_DATA, report
from othello import Position, records, transform_move
from othello.explorer import Database


def python_index(source):
    """For each canonical position, the games that reach it and what they play."""
    index = defaultdict(list)
    for record in records.read(source):
        for position, move in zip(record.positions(), record.history, strict=False):
            symmetry = position.canonical_symmetry
            index[position.transformed(symmetry)].append((record, transform_move(move, symmetry)))
    return index


def measured(work):
    """The result of `work`, its processor seconds, and the megabytes that the process grew by."""
    process = psutil.Process()
    before, started = process.memory_info().rss, time.process_time()
    result = work()
    return result, time.process_time() - started, (process.memory_info().rss - before) / 1e6


def query_seconds(database, position, repeats=20):
    started = time.process_time()
    for _ in range(repeats):
        database.moves(position)
    return (time.process_time() - started) / repeats


def main(source):
    database, ours, our_size = measured(lambda: Database(source))
    games = random.Random(1).sample(database.games(Position()), 300)
    asked = [game.positions()[min(n % 30, len(game.history))] for n, game in enumerate(games)]
    times = [1e3 * query_seconds(database, position) for position in asked]
    index, peers, peer_size = measured(lambda: python_index(source))
    for position in asked:
        played = Counter(move for _, move in index[position.canonical()])
        assert sum(row.games for row in database.moves(position)) == played.total()

    report(f"reading and indexing {len(database):,} games", ours, peers, 10)
    print(f"memory, records included: {our_size:.0f} MB, peer {peer_size:.0f} MB")
    print(
        f"a query in the first 30 plies: median {statistics.median(times):.3f} ms,"
        f" slowest {max(times):.3f} ms (target 1 ms)"
    )


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else SHARED_DATA / "wthor")
