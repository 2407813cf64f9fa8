import copy
import pickle

import numpy as np
import pytest

from bench.plain_tree import PlainSearch
from othello import IllegalMoveError, OthelloError, Position
from othello.batch import Batch, Mcts, from_action
from othello.search import analyse
from support import CASES


def simulate(search, times):
    for _ in range(times):
        search.update(search.leaves()[1], np.zeros(len(search)))
    return search


@pytest.mark.parametrize(("size", "plies"), [(4, 30), (6, 40), (8, 66)])
def test_against_a_plain_tree(size, plies):
    rng, starts = np.random.default_rng(size), [Position(size=size)] * 6
    search, plain = Mcts(starts, seed=1, noise=0, exploration=2), PlainSearch(starts, 2)
    batch, passes, endings = Batch.from_positions(starts), 0, 0
    for _ in range(plies):
        for _ in range(25):
            for ours, plains in zip(search.leaves(), plain.leaves(), strict=True):
                assert np.array_equal(ours, plains)
            # Many are zero, so that at times every legal action's is.
            priors = (rng.random((6, size * size + 1), np.float32) - 0.3).clip(0)
            values = rng.uniform(-1, 1, 6).astype(np.float32)
            search.update(priors, values)
            plain.update(priors, values)
        assert np.array_equal(search.visits, plain.visits)
        assert np.allclose(search.values, [-root.total / root.visits for root in plain.roots])
        actions = (batch.legal_mask * (1 + rng.random(priors.shape))).argmax(axis=1)
        plain.advance(actions)
        rewards, ended = batch.step(actions)
        assert np.array_equal(search.advance(actions), (rewards, ended))
        assert np.array_equal(search.visits, plain.visits)
        assert search.positions == batch.positions
        assert np.array_equal(search.observations, batch.observations)
        passes, endings = passes + (actions == size * size).sum(), endings + ended.sum()
    assert passes > 0
    assert endings > 0


def test_endings_alone_find_the_one_winning_move():
    position = Position(size=4).after("b1")
    scores = analyse(position)
    search = simulate(Mcts([position], seed=1, noise=0), 5000)
    assert [move for move in scores if scores[move] > 0] == [from_action(search.visits.argmax(), 4)]
    assert search.values[0] > 0.5


def test_the_seed_alone_decides_the_noise_at_every_root():
    def visits(seed, noise):
        search = simulate(Mcts([Position()] * 20, seed=seed, noise=noise, alpha=0.3), 30)
        first = search.visits
        search.advance([37] * 20)
        kept = search.visits
        return first, simulate(search, 60).visits - kept

    assert np.array_equal(visits(1, 0.5), visits(1, 0.5))
    assert not np.array_equal(visits(1, 0.5), visits(2, 0.5))
    assert [len(np.unique(each, axis=0)) for each in visits(1, 0)] == [1, 1]
    assert all(len(np.unique(each, axis=0)) > 10 for each in visits(1, 1))


def test_a_tiny_alpha_is_still_a_distribution():
    visits = simulate(Mcts([Position()] * 200, seed=1, noise=1, alpha=1e-9), 20).visits
    assert (visits.sum(axis=1) == 19).all()
    assert not visits[~Batch(200).legal_mask].any()


def test_memory_is_bounded_and_advancing_frees_it():
    search = simulate(Mcts([Position()] * 3, seed=1, max_nodes=600), 1000)
    assert 550 < search.nodes <= 600
    assert search.visits.sum(axis=1).tolist() == [999] * 3
    search.advance([37] * 3)
    assert search.nodes < 400


def test_advancing_before_any_search():
    search = Mcts([Position()], seed=1)
    search.advance([37])
    assert (search.positions, search.nodes, search.visits.sum()) == ([Position().after("f5")], 1, 0)


def with_entry(array, place, number):
    array[place] = number
    return array


@pytest.mark.parametrize(
    ("priors", "values", "words"),
    [
        (np.ones((2, 64)), [0, 0], r"priors must have shape \(2, 65\)"),
        (np.ones((2, 65)), [[0], [0]], r"values must have shape \(2,\)"),
        (with_entry(np.ones((2, 65)), (1, 7), np.nan), [0, 0], r"priors\[1, 7\] is NaN"),
        (with_entry(np.ones((2, 65)), (1, 7), 1e300), [0, 0], r"priors\[1, 7\] is inf"),
        (with_entry(np.ones((2, 65)), (1, 7), -2), [0, 0], "softmax"),
        (np.ones((2, 65)), [0, np.nan], r"values\[1\] is NaN"),
        (np.ones((2, 65)), [0, 12], r"values\[1\] is 12"),
        (np.ones((2, 65)), ["a", "b"], "numbers"),
    ],
)
def test_a_bad_answer_changes_nothing(priors, values, words):
    search, twin = (simulate(Mcts([Position()] * 2, seed=1), 5) for _ in range(2))
    search.leaves()
    with pytest.raises((OthelloError, TypeError), match=words):
        search.update(priors, values)
    with pytest.raises(IllegalMoveError, match="index 1"):
        search.advance([37, 0])
    assert np.array_equal(simulate(search, 40).visits, simulate(twin, 40).visits)


@pytest.mark.parametrize(
    ("positions", "options", "words"),
    [
        (Position(), {}, "many positions"),
        ([], {}, "at least one"),
        ([Position("B" * 16)], {}, "finished"),
        ([Position()], {"noise": 2}, "noise must be from 0 to 1"),
        ([Position()], {"noise": float("nan")}, "noise must be from 0 to 1"),
        ([Position()], {"alpha": 0}, "alpha must be above 0"),
        ([Position()] * 2, {"max_nodes": 100}, "at least 128"),
    ],
)
def test_wrong_calls(positions, options, words):
    with pytest.raises((OthelloError, TypeError), match=words):
        Mcts(positions, seed=1, **options)


def played_on(search, plies):
    """Everything that it shows, through noise and through games that end and restart."""
    shown = []
    for _ in range(plies):
        shown += [array.tolist() for array in (*search.leaves(), search.visits, search.values)]
        search.advance(simulate(search, 7).visits.argmax(axis=1))
    return shown, search.positions, search.nodes


def checkpoint():
    search = Mcts([Position(size=4), Position(size=4).after("b1")], seed=3, max_nodes=300)
    played_on(search, 5)
    return simulate(search, 4)


def test_copies_and_pickles_go_on_exactly_as_the_original_would():
    search = checkpoint()
    stored = pickle.loads((CASES / "mcts.v1.pickle").read_bytes())
    copies = [copy.copy(search), copy.deepcopy(search), pickle.loads(pickle.dumps(search)), stored]
    expected = played_on(search, 25)
    assert [played_on(one, 25) == expected for one in copies] == [True] * 4


def test_a_damaged_or_later_pickle_is_refused():
    version, starts, (positions, nodes, drawn), attributes = checkpoint().__getstate__()
    for state, words in [
        ((version, starts, (positions, nodes[:-1], drawn), attributes), "damaged"),
        ((version + 1,), "upgrade"),
    ]:
        with pytest.raises(OthelloError, match=words):
            Mcts.__new__(Mcts).__setstate__(state)


def test_an_answer_to_earlier_leaves_is_refused():
    search = simulate(Mcts([Position()], seed=1), 5)
    _, mask = search.leaves()
    search.advance([37])
    visits = search.visits
    with pytest.raises(OthelloError, match="not for the present leaves"):
        search.update(mask, [0])
    assert (search.visits == visits).all()
    _, mask = search.leaves()
    search.update(mask, [0])
    with pytest.raises(OthelloError, match="not for the present leaves"):
        search.update(mask, [0])
