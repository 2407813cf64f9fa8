"""`auto_pass`: a forced pass is made as soon as it arises."""

import copy
import pickle
import random

import pytest

from othello import IllegalMoveError, OthelloError, Position, othello
from support import CASES, random_game

# Black's c1 leaves White with no move.
BEFORE_A_PASS = Position("BW--/----/BW--/----")


def test_the_first_loop_that_anyone_writes_plays_the_games_of_the_usual_rule():
    rng, passes = random.Random(1), 0
    for _ in range(300):
        game = othello(auto_pass=True)
        while not game.is_over:
            mover, move = game.turn, rng.choice(game.legal_moves())
            game.play(move)
            assert game[move] == mover
        assert game == othello.from_transcript(game.transcript())
        passes += None in game.history
    assert passes > 50


def test_undo_takes_the_pass_back_with_its_move():
    game = othello(BEFORE_A_PASS, auto_pass=True)
    game.play("c1")
    assert (game.history, game.turn, game.must_pass) == (((1, 3), None), "B", False)
    game.pass_turn()  # It is the pass that was just made, as in a history.
    with pytest.raises(IllegalMoveError):
        game.pass_turn()
    game.play("c3")
    game.undo()
    assert game.history == ((1, 3), None)
    game.undo()
    assert (game.history, game.position) == ((), BEFORE_A_PASS)


def test_a_pass_at_the_start_is_made_and_stays():
    game = othello(BEFORE_A_PASS, "W", auto_pass=True)
    with pytest.raises(OthelloError, match="no move to undo"):
        game.undo()
    assert (game.history, game.turn) == ((None,), "B")
    assert repr(game) == "othello('BW--/----/BW--/----', 'W', auto_pass=True)"


@pytest.mark.parametrize(
    "remade",
    [
        othello.copy,
        copy.deepcopy,
        lambda game: eval(repr(game)),
        lambda game: pickle.loads(pickle.dumps(game)),
        lambda _: pickle.loads((CASES / "pickles/game-auto-pass.v2.pickle").read_bytes()),
        lambda _: othello.from_transcript("c1 pass", BEFORE_A_PASS, auto_pass=True),
    ],
)
def test_it_is_kept_however_the_game_is_made_again(remade):
    game = remade(othello.from_transcript("c1", BEFORE_A_PASS, auto_pass=True))
    assert game.history == ((1, 3), None)
    game.undo()
    game.play("c1")
    assert game.history == ((1, 3), None)


def test_a_subclass_that_asks_for_it_keeps_it_in_from_transcript():
    class Friendly(othello):
        def __init__(self):
            super().__init__(auto_pass=True)

    assert Friendly.from_transcript("c1", BEFORE_A_PASS).turn == "B"


@pytest.mark.parametrize("auto_pass", [False, True])
@pytest.mark.parametrize("size", [4, 6, 8])
def test_a_history_replays_and_a_transcript_reads_back(size, auto_pass):
    for seed in range(40):
        played = random_game(random.Random(seed), size)
        game = othello(size=size, auto_pass=auto_pass)
        for move in played.history:
            game.play(move)
        assert game == played == othello.from_transcript(played.transcript())
        assert othello.from_transcript(played.history, size=size, auto_pass=auto_pass) == played
        later = othello.from_transcript(list(played.history[3:]), played.positions()[3])
        assert othello.from_transcript(later.transcript()) == later
