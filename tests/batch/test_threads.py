"""Large batches give the same results on any number of threads."""

import os

import numpy as np
import pytest

from othello import IllegalMoveError, OthelloError, Position
from othello.batch import Batch, Mcts, playouts, replay
from support import needs_threads, posix_only

pytestmark = needs_threads
START = Position(size=4)


def assert_alike(results):
    for arrays in zip(*results, strict=True):
        assert all(np.array_equal(array, arrays[0]) for array in arrays)


def test_a_batch():
    batches = [Batch(20_001, 4, threads=1), Batch.from_positions([START] * 20_001, threads=3)]
    rng, ended = np.random.default_rng(1), 0
    for _ in range(20):
        actions = (batches[0].legal_mask * (1 + rng.random((20_001, 17)))).argmax(axis=1)
        where = rng.random(20_001) < 0.9
        stepped = [batch.step(actions, where=where) for batch in batches]
        assert_alike(stepped)
        assert_alike((one.observations, one.legal_mask, one.final_observations) for one in batches)
        ended += stepped[0][1].sum()
    assert ended > 10_000


def test_a_search_with_noise_and_restarts():
    searches = [Mcts([START] * 1501, seed=1, threads=count) for count in (1, 2, 5)]
    rng, ended = np.random.default_rng(1), 0
    for _ in range(16):
        for _ in range(6):
            assert_alike(search.leaves() for search in searches)
            answer = rng.random((1501, 17)), rng.uniform(-1, 1, 1501)
            for search in searches:
                search.update(*answer)
        assert_alike((search.visits, search.values, search.nodes) for search in searches)
        advanced = [search.advance(search.visits.argmax(axis=1)) for search in searches]
        ended += advanced[0][1].sum()
    assert ended > 1000


def test_a_replay():
    _, moves = playouts(START, 2001, seed=1, moves=True)
    assert_alike(replay(moves, size=4, threads=count) for count in (1, 3))


def test_the_first_fault_is_named_and_nothing_changes():
    batch, actions = Batch(20_000, threads=3), np.full(20_000, 37)
    actions[[9000, 19_999]] = 0
    for attempt in (lambda: batch.step(actions), lambda: replay(actions[:, None], threads=3)):
        with pytest.raises(IllegalMoveError) as raised:
            attempt()
        assert raised.value.index == 9000
    assert not batch.turns.any()

    search, priors = Mcts([START] * 2000, seed=1, threads=3), np.ones((2000, 17))
    priors[[1500, 1999], 3] = np.nan
    search.leaves()
    with pytest.raises(OthelloError, match=r"priors\[1500, 3\]"):
        search.update(priors, np.zeros(2000))
    assert search.nodes == 2000


@posix_only
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forks_child_starts_threads_of_its_own():
    batch = Batch(20_000, threads=2)
    batch.step([37] * 20_000)
    if not (child := os.fork()):
        batch.step([43] * 20_000)
        os._exit(int(batch.turns.any()))
    assert os.waitpid(child, 0)[1] == 0
