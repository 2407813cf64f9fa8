import random

import numpy as np
import pytest

from othello import OthelloError, Position
from othello.batch import (
    Batch,
    from_action,
    from_planes,
    symmetries,
    to_action,
    to_planes,
    transform,
)
from support import random_game

each_size = pytest.mark.parametrize("size", [4, 6, 8])


def positions(size):
    rng = random.Random(size)
    found = [random_game(rng, size, size * size - 7 - index % 3).position for index in range(8)]
    return [position for position in found if not position.is_over]


@each_size
def test_planes_and_actions_convert_both_ways(size):
    for position in positions(size):
        assert from_planes(to_planes(position), position.turn) == position
        assert from_planes(to_planes(position).astype(float).tolist(), position.turn) == position
    actions = list(range(size * size + 1))
    assert [to_action(from_action(action, size), size) for action in actions] == actions


@each_size
def test_symmetries_agree_with_those_of_position(size):
    batch = Batch.from_positions(positions(size))
    planes, masks = symmetries(batch.observations, batch.legal_mask)
    for index in range(8):
        images = Batch.from_positions(one.symmetries()[index] for one in batch.positions)
        assert np.array_equal(planes[index], images.observations)
        assert np.array_equal(masks[index], images.legal_mask)


def test_each_sample_can_have_its_own_symmetry():
    rng = np.random.default_rng(1)
    planes, policies = rng.random((8, 3, 6, 6), np.float32), rng.random((8, 37))
    every_plane, every_policy = symmetries(planes, policies)
    assert (every_policy[..., -1] == policies[:, -1]).all()
    turned = transform(planes, policies, np.arange(8))
    assert (turned[0].dtype, turned[1].dtype) == (np.float32, np.float64)
    for index in range(8):
        expected = every_plane[index, index], every_policy[index, index]
        assert all(map(np.array_equal, (turned[0][index], turned[1][index]), expected))
        assert all(map(np.array_equal, transform(planes[index], policies[index], index), expected))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: from_planes(np.zeros((8, 8, 2))), "shape"),
        (lambda: from_planes(np.full((2, 4, 4), 0.5)), "only 0 and 1"),
        (lambda: from_planes(np.ones((2, 4, 4))), r"both planes have a disc on \(1,1\)"),
        (lambda: transform(np.zeros((2, 8, 8)), np.zeros(64), 0), r"shape \(65,\)"),
        (lambda: transform(np.zeros((2, 8, 8)), np.zeros(65), -1), "from 0 to 7"),
        (lambda: transform(np.zeros((2, 8, 8)), np.zeros(65), [1, 2]), "one number"),
        (lambda: symmetries(np.zeros((5, 8, 8, 2)), np.zeros((5, 65))), "observations must"),
    ],
)
def test_wrong_arrays(call, words):
    with pytest.raises(OthelloError, match=words):
        call()


def test_a_list_of_positions_is_many_and_a_list_of_rows_is_one():
    positions = [Position(size=4), Position(size=4).after("b1")]
    assert np.array_equal(to_planes(positions), [to_planes(one) for one in positions])
    assert to_planes(positions[0].render().split()).shape == (2, 4, 4)
    with pytest.raises(OthelloError, match="index 2 has another size"):
        to_planes([*positions, Position()])
