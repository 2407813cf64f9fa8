import pickle
import random

import pytest

from othello import OthelloError, Position, othello
from othello.players import Clock, EnginePlayer, GreedyPlayer, RandomPlayer, named
from othello.players._time import thinking_time
from othello.search import analyse
from support import random_game


def played_out(black, white, size=8):
    game = othello(size=size)
    while not game.is_over:
        player = black if game.turn == "B" else white
        game.play(None if game.must_pass else player(game.position))
    return game


def test_a_seed_repeats_a_game():
    games = [played_out(RandomPlayer(seed), RandomPlayer(seed=seed)) for seed in (1, 1, 2)]
    assert games[0] == games[1] != games[2]


def test_greedy_takes_the_most_discs():
    assert GreedyPlayer()(Position("BW--/----/----/BWW-")) == (4, 4)


@pytest.mark.parametrize("size", [4, 6, 8])
@pytest.mark.parametrize("level", [1, 3, 7])
def test_a_level_always_plays_the_same(size, level):
    player = EnginePlayer(level=level)
    assert played_out(player, player, size) == played_out(player, named(f"level{level}"), size)


@pytest.mark.parametrize(
    "player",
    [
        EnginePlayer(6),
        EnginePlayer(depth=3),
        EnginePlayer(seconds=0.002),
        EnginePlayer(seconds_per_game=0.1, threads=2),
    ],
)
def test_the_engine_beats_chance(player):
    assert {played_out(player, RandomPlayer(seed)).outcome.winner for seed in range(4)} == {"B"}


def test_the_top_level_ends_perfectly():
    position = random_game(random.Random(5), 8, 15).position
    analysis = analyse(position)
    assert analysis[EnginePlayer(10)(position)] == analysis.score


@pytest.mark.parametrize("player", [RandomPlayer(), GreedyPlayer(), EnginePlayer()])
def test_a_player_without_a_move_says_so(player):
    with pytest.raises(OthelloError, match="must pass"):
        player(Position("WB--/----/----/----"))


@pytest.mark.parametrize("settings", [{"level": 11}, {"level": 2, "depth": 2}, {"seconds": 0}])
def test_bad_settings(settings):
    with pytest.raises(OthelloError, match=next(iter(settings))):
        EnginePlayer(**settings)


def test_a_seeded_engine_varies_its_games_and_repeats_the_series():
    def series(seed):
        player = EnginePlayer(depth=3, seed=seed)
        return [played_out(player, player).transcript() for _ in range(5)]

    assert series(1) == series(1) != series(2)
    assert len(set(series(1))) == 5


def test_a_seeded_engine_plays_only_moves_near_the_best():
    player = EnginePlayer(depth=3, seed=1)
    for position in random_game(random.Random(1), 8, 20).positions():
        analysis = analyse(position, depth=3)
        assert analysis.score - analysis[player.think(position).move] <= 1.5


def test_a_timed_engine_pickles_after_it_has_played():
    player = EnginePlayer(seconds=0.01, seed=3, threads=2)
    player(Position())
    copy = pickle.loads(pickle.dumps(player))
    assert repr(copy) == "EnginePlayer(seconds=0.01, seed=3, threads=2)"
    assert Position().is_legal(copy(Position()))


def test_a_clock_ends_a_search_that_has_no_limit_of_its_own():
    choice = EnginePlayer(depth=60).think(Position(), clock=Clock(0.01, None))
    assert (Position().is_legal(choice.move), choice.exact) == (True, False)


@pytest.mark.parametrize("seconds", [1, 60, 3600])
def test_the_time_for_a_game_lasts_even_if_every_move_takes_its_most(seconds):
    left = seconds
    for empties in range(60, 16, -2):
        left -= thinking_time(empties, None, left, None).most
    assert 0 < left < seconds / 10


def test_the_tightest_time_limit_counts():
    assert thinking_time(40, None, None, Clock(None, None)) is None
    assert thinking_time(40, 5, 1000, Clock(1, None)) == (0.8, 0.8)
    assert thinking_time(40, 5, None, Clock(None, -3)).most == 0.001
