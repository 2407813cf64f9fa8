import copy
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from othello import IllegalMoveError, OthelloError, Position
from othello.batch import Batch, from_action, to_action
from support import CASES, posix_only

LAST_MOVE = Position("BW--/----/----/----")


def random_actions(mask, rng):
    return (mask * (1 + rng.random(mask.shape))).argmax(axis=1)


def planes_of(position):
    cells = np.array([list(row) for row in position.render().split()])
    return [cells == position.turn, (cells != position.turn) & (cells != "-")]


@pytest.mark.parametrize("size", [4, 6, 8])
def test_against_position(size):
    rng, batch = np.random.default_rng(size), Batch(24, size)
    positions, rewards_seen, passes = [Position(size=size)] * 24, set(), 0
    for _ in range(200):
        mask = batch.legal_mask
        assert batch.positions == positions
        assert np.array_equal(batch.observations, [planes_of(one) for one in positions])
        assert batch.turns.tolist() == ["BW".index(one.turn) for one in positions]
        actions = random_actions(mask, rng)
        rewards, ended = batch.step(actions)
        finals, final_planes = batch.final_positions, batch.final_observations
        for index, before in enumerate(positions):
            legal = [size * (row - 1) + col - 1 for row, col in before.legal_moves()]
            assert np.flatnonzero(mask[index]).tolist() == (legal or [size * size])
            passes += not legal
            after = before.after(from_action(actions[index], size))
            assert (ended[index], finals[index]) == ((1, after) if after.is_over else (0, None))
            winner = after.outcome.winner if after.is_over else None
            assert rewards[index] == {None: 0, before.turn: 1, after.turn: -1}[winner]
            if after.is_over:
                assert np.array_equal(final_planes[index], planes_of(after))
                rewards_seen.add(rewards[index])
            positions[index] = Position(size=size) if after.is_over else after
        assert not final_planes[~ended].any()
    assert passes > 0
    assert rewards_seen == {-1, 0, 1}


def test_against_open_spiel():
    game = pytest.importorskip("pyspiel").load_game("othello")
    rng, batch, finished = np.random.default_rng(1), Batch(32), 0
    states = [game.new_initial_state() for _ in range(32)]
    for _ in range(200):
        mask = batch.legal_mask
        actions = random_actions(mask, rng)
        rewards, ended = batch.step(actions)
        for index, state in enumerate(states):
            assert np.flatnonzero(mask[index]).tolist() == state.legal_actions()
            mover = state.current_player()
            state.apply_action(actions[index])
            assert (ended[index], rewards[index]) == (state.is_terminal(), state.returns()[mover])
            if state.is_terminal():
                states[index], finished = game.new_initial_state(), finished + 1
    assert finished >= 96


@pytest.mark.parametrize(
    "actions",
    [
        *[np.array([37, 19], dtype) for dtype in ("i1", "u1", ">i2", "u4", "i8", ">u8", object)],
        np.array([19, 0, 37])[::-2],
        np.array([[37, 0], [19, 0]])[:, 0],
        [37, 19],
        (np.uint64(37), np.int8(19)),
        range(37, 18, -18),
    ],
    ids=repr,
)
def test_any_integers_are_actions(actions):
    batch = Batch(2)
    batch.step(actions)
    assert batch.positions == [Position().after("f5"), Position().after("d3")]


@pytest.mark.parametrize("action", [0, 27, 64, 65, -1, 37 + 256, 2**63, 2**64 + 37, -(2**70)])
def test_one_illegal_action_moves_no_game(action):
    batch = Batch(3)
    with pytest.raises(IllegalMoveError, match="index 2") as caught:
        batch.step([37, 19, action])
    assert pickle.loads(pickle.dumps(caught.value)).index == 2
    assert batch.positions == [Position()] * 3


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Batch(2).step([37.0, 19.0]), TypeError, "integers"),
        (lambda: Batch(2).step(np.ones(2)), TypeError, "integers"),
        (lambda: Batch(2).step([37, True]), TypeError, "index 1 is bool"),
        (lambda: Batch(2).step([37, None]), TypeError, "index 1 is NoneType"),
        (lambda: Batch(2).step([37]), OthelloError, "shape"),
        (lambda: Batch(2).step([[37], [19]]), OthelloError, "shape"),
        (lambda: Batch(0), OthelloError, "n must be from 1"),
        (lambda: Batch(10**12), OthelloError, "n must be from 1"),
        (lambda: Batch(True), TypeError, "whole number"),
        (lambda: Batch(1, 10), OthelloError, "up to 8x8"),
        (lambda: Batch.from_positions([]), OthelloError, "at least one"),
        (lambda: Batch.from_positions(Position()), TypeError, "many positions"),
        (lambda: Batch.from_positions([Position(), LAST_MOVE]), OthelloError, "index 1"),
        (lambda: Batch.from_positions([LAST_MOVE.after("c1")]), OthelloError, "finished"),
        (lambda: to_action("e5", 4), OthelloError, "off the board"),
        (lambda: from_action(17, 4), OthelloError, "from 0 to 16"),
    ],
)
def test_wrong_calls(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_arrays_and_the_batch_never_change_each_other():
    batch = Batch.from_positions([LAST_MOVE, Position(size=4)])
    handed = [*batch.step([2, 1]), batch.observations, batch.legal_mask, batch.final_observations]
    copies = [array.copy() for array in handed]
    batch.observations[:] = batch.legal_mask[:] = False
    assert np.array_equal(batch.observations, copies[2])
    batch.step(batch.legal_mask.argmax(axis=1))
    batch.reset()
    assert all(map(np.array_equal, handed, copies))
    assert batch.positions == [LAST_MOVE, Position(size=4)]
    assert batch.final_positions == [None, None]


def test_pickles_and_copies():
    stored = pickle.loads((CASES / "batch.v1.pickle").read_bytes())
    for batch in (copy.copy(stored), pickle.loads(pickle.dumps(stored)), stored):
        assert batch.positions == [LAST_MOVE, Position(size=4).after("b1")]
        assert batch.final_positions == [LAST_MOVE.after("c1"), None]
        batch.reset()
        assert batch.positions == [LAST_MOVE, Position(size=4)]


def test_threads_can_share_a_batch():
    batch = Batch.from_positions([LAST_MOVE] * 2000)
    with ThreadPoolExecutor(4) as pool:
        steps = pool.map(batch.step, [np.full(2000, 2)] * 100)
        assert all(rewards.sum() == ended.sum() == 2000 for rewards, ended in steps)


@pytest.mark.parametrize("call", ["import othello.batch", "records.to_arrays([])"])
def test_without_numpy(call):
    script = f"import sys; sys.modules['numpy'] = None; from othello import records; {call}"
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert printed.splitlines()[-1].startswith("ImportError")
    assert "pip install numpy" in printed.splitlines()[-1]


def test_a_mask_picks_the_games_that_step_and_reset():
    batch = Batch.from_positions([LAST_MOVE, LAST_MOVE, Position(size=4)])
    rewards, ended = batch.step([2, -1, 1], where=[True, False, True])
    assert (rewards.tolist(), ended.tolist()) == ([1, 0, 0], [True, False, False])
    assert batch.positions[1:] == [LAST_MOVE, Position(size=4).after("b1")]
    batch.reset(where=np.array([False, True, False]))
    assert (batch.final_positions[0], batch.turns[2]) == (LAST_MOVE.after("c1"), 1)
    batch.reset([True, False, True])
    assert (batch.final_positions[0], batch.positions[2]) == (None, Position(size=4))
    assert np.flatnonzero(batch.legal_mask[2]).tolist() == Position(size=4).legal_actions()
    with pytest.raises(TypeError, match="booleans"):
        batch.reset([0, 1, 2])
    with pytest.raises(OthelloError, match="shape"):
        batch.step([2, 2, 1], where=[True])


@posix_only
def test_a_child_can_use_a_batch_that_another_thread_was_using():
    script = """
import os, signal, threading
from othello.batch import Batch
batch = Batch(200_000)
def work():
    while True:
        batch.reset()
threading.Thread(target=work, daemon=True).start()
for _ in range(10):
    if (child := os.fork()) == 0:
        signal.alarm(20)
        os._exit(int(batch.turns.sum()))
    assert os.waitpid(child, 0)[1] == 0
print("done", flush=True)
os._exit(0)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "done\n"
