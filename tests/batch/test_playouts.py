import numpy as np
import pytest

from othello import OthelloError, Position, othello
from othello.batch import from_action, playouts
from support import each_case, output_after_ctrl_c, posix_only


@each_case("playouts.tsv")
def test_each_seed_keeps_its_games(case):
    scores = playouts(Position(size=int(case["size"])), 1000, seed=int(case["seed"]))
    assert " ".join(map(str, scores[::111])) == case["every_111th_score"]


@each_case("positions.tsv")
def test_moves_replay_to_their_scores(case):
    start = Position(case["board"], case["turn"])
    scores, moves = playouts(start, 21, seed=7, moves=True)
    assert moves.shape == (21, (moves >= 0).sum(axis=1).max())
    for score, actions in zip(scores, moves, strict=True):
        end = start
        for action in np.trim_zeros(actions + 1, "b") - 1:
            end = end.after(from_action(action, start.size))
        assert score == end.outcome.black - end.outcome.white


def test_only_the_seed_decides():
    scores, moves = playouts(Position(), 1500, seed=3, threads=1, moves=True)
    assert np.array_equal(playouts(othello(), 1500, seed=3, threads=5, moves=True)[1], moves)
    assert np.array_equal(playouts(Position(), 301, seed=3), scores[:301])
    assert not np.array_equal(playouts(Position(), 1500, seed=4), scores)
    assert not np.array_equal(*[playouts(Position(), 100, seed=None) for _ in range(2)])
    assert len(np.unique(moves, axis=0)) == 1500


def test_scores_are_spread_as_uniform_play_spreads_them():
    chances, layer = np.zeros(33), {Position(size=4): 1.0}
    while layer:
        before, layer = layer, {}
        for position, chance in before.items():
            if position.is_over:
                chances[16 + position.outcome.black - position.outcome.white] += chance
            for _, child in (children := position.children()):
                layer[child] = layer.get(child, 0) + chance / len(children)
    counts = np.bincount(playouts(Position(size=4), 500_000, seed=1) + 16, minlength=33)
    assert (abs(counts - 500_000 * chances) <= 4 * np.sqrt(500_000 * chances)).all()


def test_no_games():
    scores, moves = playouts(Position(), 0, seed=1, moves=True)
    assert (scores.shape, moves.shape) == ((0,), (0, 0))


@pytest.mark.parametrize(
    "wrong", [{"n": -1}, {"n": 10**12}, {"seed": -1}, {"seed": 2**64}, {"threads": 0}]
)
def test_numbers_out_of_range(wrong):
    with pytest.raises(OthelloError, match=f"{next(iter(wrong))} must be from"):
        playouts(Position(), **{"n": 1, "seed": 1, **wrong})


@posix_only
def test_ctrl_c_stops_them():
    setup = "from othello import Position; from othello.batch import playouts"
    call = "playouts(Position(), 200_000_000, seed=1, threads=2)"
    assert output_after_ctrl_c(call, setup) == "stopped"
