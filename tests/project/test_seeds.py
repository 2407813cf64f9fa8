"""A test that forgets its seed still gives the same result every time."""

import numpy as np

from conftest import seed_everything
from othello import Position
from othello.arena import tournament
from othello.batch import playouts
from support import run_command


def test_a_call_without_a_seed_repeats():
    def drawn():
        seed_everything()
        seed = tournament({"a": 1, "b": 2}, games=1, size=4, processes=False).seed
        return seed, playouts(Position(), 9, seed=None).tolist(), np.random.default_rng().random()

    assert drawn() == drawn()


def test_a_command_without_a_seed_repeats():
    call = ["tournament", "random", "greedy", "--games=1", "--size=4"]
    assert run_command(*call).stderr == run_command(*call).stderr != ""
