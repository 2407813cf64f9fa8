import random

import pytest

from othello import OthelloError, Position, othello
from othello.players import EnginePlayer, GreedyPlayer, RandomPlayer, named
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
    "player", [EnginePlayer(6), EnginePlayer(depth=3), EnginePlayer(seconds=0.002)]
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
