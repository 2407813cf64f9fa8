"""Batch steps against pgx, and playouts against rust-reversi, all on one core of the processor."""

import os
import random

import numpy as np

from measure import best_of, play_random_games_in_rust_reversi, race, report, seconds
from othello import Position
from othello.batch import Batch, playouts

GAMES = 4096
STEPS = 56


def keep_to_one_thread():
    os.environ["JAX_PLATFORMS"] = "cpu"
    os.environ["XLA_FLAGS"] = "--xla_cpu_multi_thread_eigen=false"
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def steps():
    """Both sides play the same actions, chosen beforehand, and make planes and masks each step."""
    import jax
    import pgx

    _, moves = playouts(Position(), 2 * GAMES, seed=1, moves=True)
    actions = np.ascontiguousarray(moves[moves[:, STEPS] >= 0][:GAMES, :STEPS].T, np.int32)
    environment = pgx.make("othello")
    start = jax.vmap(environment.init)(jax.random.split(jax.random.PRNGKey(0), GAMES))
    step, peer_actions = jax.jit(jax.vmap(environment.step)), [jax.device_put(a) for a in actions]
    batch = Batch(GAMES, threads=1)

    def ours():
        for chosen in actions:
            batch.step(chosen)
            shown = batch.observations, batch.legal_mask
        return shown

    def peer():
        state = start
        for chosen in peer_actions:
            state = step(state, chosen)
        return jax.block_until_ready((state.observation, state.legal_action_mask))

    (planes, mask), (peer_planes, peer_mask) = ours(), peer()
    assert np.array_equal(mask, peer_mask)
    assert np.array_equal(planes, np.moveaxis(peer_planes, -1, 1))

    def time_ours():
        batch.reset()
        return seconds(ours)

    times = best_of(5, time_ours, lambda: seconds(peer))
    report("a step with planes and mask", *[time / GAMES / STEPS for time in times], 25, "ns")


def random_games():
    ours, peer = race(
        9,
        lambda: playouts(Position(), 100_000, seed=1, threads=1),
        lambda: play_random_games_in_rust_reversi(2000, random.Random(1)),
    )
    report("a random playout", ours / 100_000, peer / 2000, 40, "us")


if __name__ == "__main__":
    keep_to_one_thread()
    steps()
    random_games()
