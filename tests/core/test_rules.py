"""The shared cases, and the engine against the slow reference."""

import os
import random
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference
from othello import ArgumentError, IllegalMoveError, OthelloError, Position, othello
from support import each_case, moves, output_after_ctrl_c, posix_only

both_classes = pytest.mark.parametrize("make", [othello, Position])
SIZES = range(4, 17, 2)
goals = st.sampled_from(["most", "fewest"])
boards = st.sampled_from(SIZES).flatmap(
    lambda size: st.lists(
        st.text("-BW", min_size=size, max_size=size), min_size=size, max_size=size
    )
)


@each_case("flips.tsv")
def test_flips(case):
    position = Position(case["board"], case["turn"])
    assert position.flips(case["move"]) == moves(case["flips"])
    assert position.is_legal(case["move"]) == bool(case["flips"])


@both_classes
@each_case("positions.tsv")
def test_passes_endings_and_scores(make, case):
    board = make(case["board"], case["turn"])
    assert board.legal_moves() == moves(case["legal_moves"])
    assert board.must_pass == board.is_legal(None) == (case["state"] == "pass")
    assert board.is_over == (case["state"] == "over")
    assert f"{board.counts.black} {board.counts.white}" == case["counts"]
    end = board.outcome
    assert (f"{end.winner or 'draw'} {end.black} {end.white}" if end else "") == case["outcome"]
    assert board.turn == case["turn"]


@each_case("illegal.tsv")
def test_an_illegal_move_says_why_and_changes_nothing(case):
    game = othello(case["board"], case["turn"])
    with pytest.raises(IllegalMoveError, match=case["words"]) as caught:
        game.play(case["move"])
    assert [caught.value.move] == moves(case["move"])
    assert game == othello(case["board"], case["turn"])


@each_case("perft.tsv")
def test_perft(case):
    assert Position(size=int(case["size"])).perft(int(case["depth"])) == int(case["leaves"])


@each_case("transcripts.tsv")
def test_transcripts(case):
    if case["error"]:
        with pytest.raises(OthelloError, match=case["error"]):
            othello.from_transcript(case["text"])
    else:
        assert list(othello.from_transcript(case["text"]).history) == moves(case["plies"])


@given(boards, st.sampled_from("BW"), goals)
def test_any_board_agrees_with_the_reference(board, turn, goal):
    position = Position(board, turn, goal=goal)
    assert position.legal_moves() == reference.legal_moves(board, turn)
    assert position.outcome == reference.outcome(board, goal)
    for square in reference.squares(board):
        assert position[square] == reference.cell(board, *square)
        assert position.flips(square) == reference.flips(board, turn, square)
    for move, child in position.children():
        rows = board if move is None else reference.play(board, turn, move)
        assert child == position.after(move) == Position(rows, reference.other(turn), goal=goal)


@pytest.mark.parametrize("size", SIZES)
def test_whole_games_agree_with_the_reference(size):
    rng = random.Random(size)
    for _ in range(15 if size <= 8 else 2):
        game = othello(size=size)
        for move, board, turn in reference.random_game(size, rng):
            game.play(move)
            assert (game.render().split(), game.turn) == (board, turn)
        assert game.outcome == reference.outcome(board)


@pytest.mark.parametrize("size", SIZES)
def test_perft_agrees_with_the_reference(size):
    assert Position(size=size).perft(4) == reference.perft(reference.start(size), "B", 4)


@each_case("games.tsv")
def test_games_that_the_reference_played(case):
    game = othello.from_transcript(case["moves"], size=int(case["size"]), goal=case["goal"])
    winner, black, white = game.outcome
    assert "/".join(game.render().split()) == case["board"]
    assert f"{winner or 'draw'} {black} {white}" == case["outcome"]
    assert game.outcome == reference.outcome(case["board"].split("/"), case["goal"])
    after_moves = [at for at, move in zip(game.positions()[1:], game.history, strict=True) if move]
    assert after_moves[len(after_moves) // 2 - 1].perft(3) == int(case["perft_3_halfway"])


@given(boards)
def test_symmetries_are_the_turns_and_mirrors_of_the_rows(board):
    expected, rows = set(), board
    for _ in range(4):
        rows = ["".join(row) for row in zip(*rows[::-1], strict=True)]
        expected |= {Position(rows), Position(rows[::-1])}
    images = Position(board).symmetries()
    assert (len(images), images[0], set(images)) == (8, Position(board), expected)
    (canonical,) = {image.canonical() for image in images}
    assert canonical in images
    assert len(board) > 8 or canonical == min(images, key=lambda image: image.bitboards)


def test_the_portable_kernel_can_be_chosen():
    script = "import othello as o; print(o._core.KERNEL, o.Position().perft(9))"
    environment = {**os.environ, "OTHELLO_KERNEL": "portable"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment)
    assert printed.split() == [b"portable", b"3005288"]


@posix_only
def test_perft_obeys_ctrl_c():
    assert output_after_ctrl_c("Position().perft(60)", "from othello import Position") == "stopped"


@pytest.mark.parametrize(
    "call",
    [
        lambda: othello(size=7),
        lambda: Position(goal="least"),
        lambda: Position("BW--/----/----/----", "B", size=6),
        lambda: Position().transformed(8),
        lambda: Position.from_bitboards(1, 1),
        lambda: othello().render("fancy"),
    ],
)
def test_a_wrong_call_raises_argument_error(call):
    with pytest.raises(ArgumentError):
        call()
