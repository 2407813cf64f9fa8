"""`replay` against a loop over a Batch, and `Mcts` against a Python tree.

    python tests/bench/bench_learning.py [GAMES]

GAMES is how many are replayed at once; each takes 13 kB.
"""

import sys
import time

import numpy as np

from measure import best_of, report, seconds
from othello import Position
from othello.batch import Batch, Mcts, playouts, replay
from plain_tree import PlainSearch


def processor_seconds(work):
    started = time.process_time()
    work()
    return time.process_time() - started


def replay_through_a_batch(moves):
    """Games that have ended are given dummy moves, and their frames are blanked."""
    games, plies = moves.shape
    boards = np.zeros((games, plies, 8, 8), np.int8)
    legal_mask = np.zeros((games, plies, 65), bool)
    flipped = np.zeros((games, plies, 8, 8), bool)
    batch = Batch(games, threads=1)
    before, mask = np.array(Position().grid(), np.int8), batch.legal_mask
    for ply in range(plies):
        is_real = moves[:, ply] >= 0
        _, ended = batch.step(np.where(is_real, moves[:, ply], mask.argmax(axis=1)))
        planes, mask = batch.observations, batch.legal_mask
        planes[ended] = batch.final_observations[ended]
        next_side = np.int8(-1 if ply % 2 == 0 else 1)
        board = (planes[:, 0].view(np.int8) - planes[:, 1].view(np.int8)) * next_side
        board[~is_real] = 0
        boards[:, ply], flipped[:, ply] = board, board * before < 0
        legal_mask[:, ply] = mask & (is_real & ~ended)[:, None]
        before = board
    return boards, legal_mask, flipped


def replays(games):
    _, moves = playouts(Position(), games, seed=1, moves=True)
    for ours, peers in zip(replay(moves[:999]), replay_through_a_batch(moves[:999]), strict=False):
        assert np.array_equal(ours, peers)
    times = best_of(
        3,
        lambda: seconds(lambda: replay(moves)),
        lambda: seconds(lambda: replay(moves, threads=1)),
        lambda: seconds(lambda: replay_through_a_batch(moves)),
    )
    for threads, ours in zip(["every core", "one thread"], times, strict=False):
        report(f"boards, masks and flips of {games:,} games, on {threads}", ours, times[2], 10)
    floor = min(processor_seconds(lambda: np.ones(moves.size * 194, np.int8)) for _ in range(3))
    print(f"only filling as much fresh memory: {floor:.3g} s", flush=True)


def searches(games=256, simulations=100, plies=8):
    """The network's answers are made beforehand, so only the trees are timed."""
    rng = np.random.default_rng(1)
    priors = rng.random((simulations, games, 65), np.float32)
    values = rng.uniform(-1, 1, (simulations, games)).astype(np.float32)
    played = []

    def self_play(search):
        for _ in range(plies):
            for answer in zip(priors, values, strict=True):
                search.leaves()
                search.update(*answer)
            visits = search.visits
            search.advance(visits.argmax(axis=1))
        played.append(visits)

    starts = [Position()] * games
    times = best_of(
        2,
        lambda: processor_seconds(lambda: self_play(Mcts(starts, seed=1, noise=0, threads=1))),
        lambda: processor_seconds(lambda: self_play(PlainSearch(starts))),
    )
    assert all(np.array_equal(visits, played[0]) for visits in played)
    report("a simulation", *[time / games / simulations / plies for time in times], 30, "ns")


if __name__ == "__main__":
    replays(int(sys.argv[1]) if sys.argv[1:] else 100_000)
    searches()
