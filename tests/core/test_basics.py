"""What scripts need of a position beyond its moves."""

import random

import pytest

from othello import OthelloError, Position, othello, players, search, transform_move
from othello.batch import Batch, to_action, to_planes
from othello.records import Record
from support import random_game

GAMES = [random_game(random.Random(seed), size) for size in (4, 6, 8) for seed in range(4)]
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.transcript()[:8])


@each_game
def test_every_form_of_a_position_reads_back(game):
    for position in game.positions():
        assert Position(position.obf()) == position == Position(position.grid(), position.turn)
        assert Position(position.render("pretty", outcome=False)) == position
        assert (
            position.from_bitboards(*position.bitboards, position.turn, size=game.size) == position
        )


@each_game
def test_positions_and_actions_follow_the_history(game):
    positions = game.positions()
    assert positions == Record(game).positions()
    assert (positions[0], positions[-1].legal_actions()) == (game.start, [])
    for before, move, after in zip(positions, game.history, positions[1:], strict=False):
        assert before.after(move) == after
        legal = before.legal_moves() or [None]
        assert before.legal_actions() == [to_action(one, game.size) for one in legal]


@each_game
def test_stable_discs_never_flip_and_the_frontier_touches_an_empty_square(game):
    positions, lines = game.positions(), range(1, game.size + 1)
    squares = [(row, col) for row in lines for col in lines]
    for ply, position in enumerate(positions):
        empty = [square for square in squares if position[square] == "-"]
        for colour in "BW":
            assert all(
                later[at] == colour for later in positions[ply:] for at in position.stable(colour)
            )
            assert position.frontier(colour) == [
                (row, col)
                for row, col in squares
                if position[row, col] == colour
                and any(abs(row - r) <= 1 and abs(col - c) <= 1 for r, c in empty)
            ]
    assert (len(game.stable("black")), len(game.stable("O"))) == game.counts


@each_game
def test_symmetries_carry_a_move_along(game):
    for position, move in zip(game.positions(), game.history, strict=False):
        assert position.transformed(position.canonical_symmetry) == position.canonical()
        for k, image in enumerate(position.symmetries()):
            moved = transform_move(move, k, size=game.size)
            assert image.after(moved) == position.after(move).transformed(k)
            assert transform_move(moved, k, size=game.size, inverse=True) == move


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Position.from_bitboards(1, 1), OthelloError, "both bitboards have a disc on a1"),
        (lambda: Position.from_bitboards(16, 0, size=4), OthelloError, "off the 4x4 board"),
        (lambda: Position.from_bitboards(-1, 0), OthelloError, "black must be from 0"),
        (lambda: Position.from_bitboards(0, True), TypeError, "white is a whole number"),
        (lambda: Position().transformed(8), OthelloError, "k must be from 0 to 7"),
        (lambda: transform_move("e1", 1, size=4), OthelloError, "off the board"),
        (lambda: othello().stable("red"), OthelloError, "no colour"),
        (lambda: search.analyse(None), TypeError, "not None"),
        (lambda: search.solve([Position()] * 2), TypeError, "a list of positions"),
        (lambda: to_planes(None), TypeError, "not None"),
        (lambda: Batch.from_positions([None]), TypeError, "not None"),
        (lambda: players.named(3), TypeError, "EnginePlayer"),
    ],
)
def test_wrong_arguments(call, error, words):
    with pytest.raises(error, match=words):
        call()
