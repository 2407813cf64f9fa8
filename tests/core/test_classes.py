"""The arguments, history and errors of `othello` and `Position`."""

import contextlib
import itertools
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from othello import (
    IllegalMoveError,
    OffBoardError,
    Othello,
    OthelloError,
    ParseError,
    Position,
    othello,
    parse_square,
    square_name,
)

SMALL = ["----", "-WB-", "-BW-", "----"]
WHITE_MUST_PASS = Position("BW--/----/BW--/----", "W")


@pytest.mark.parametrize(
    "move",
    [(5, 6), [(5, 6)], [[5, 6]], ["f5"], [" F5\n"], (np.int8(5), np.uint64(6)), [np.array([5, 6])]],
)
def test_every_form_of_a_move(move):
    game = Othello()
    assert game.is_legal(*move)
    assert game.flips(*move) == [(5, 5)]
    assert square_name(*move) == "f5"
    assert game.play(*move) is None
    assert game.history == ((5, 6),)
    assert game.position == Position().after(*move)


@pytest.mark.parametrize(
    "move",
    [(True, 1), (5.0, 6), [(5, np.True_)], [5], [(5, 6, 7)], [b"f5"], [{5, 6}], ("5", "6"), [1.5]],
)
def test_a_move_of_the_wrong_type(move):
    for method in (othello().play, othello().is_legal, othello().flips, Position().after):
        with pytest.raises(TypeError, match=r"\(row, col\)|whole number"):
            method(*move)


@pytest.mark.parametrize("move", [(0, 1), (9, 1), (-1, 4), (259, 4), (10**30, 1), "i1", "a10"])
def test_a_square_off_the_board(move):
    game = othello()
    assert not game.is_legal(move)
    assert game.flips(move) == []
    with pytest.raises(IllegalMoveError, match="off the board") as caught:
        game.play(move)
    assert caught.value.legal_moves == game.legal_moves()
    with pytest.raises(OffBoardError, match="off the board"):
        game[move]


@pytest.mark.parametrize("name", ["", "5f", "f", "q1", "a17", "a0", "a01", "f5d6", "é5", "\ud800"])
def test_a_bad_name(name):
    with pytest.raises(ParseError, match="is no square"):
        parse_square(name)


@pytest.mark.parametrize(
    "board",
    [
        "\n".join(SMALL),
        "\ufeff\r\n  " + "\r\n  ".join(SMALL) + "\r\n\r\n",
        "".join(SMALL),
        " ".join(SMALL),
        "/".join(SMALL).lower(),
        ". . . .\n. O X .\n. x o .\n. . . .",
        SMALL,
        [row + "\n" for row in SMALL],
        [list(row) for row in SMALL],
        list("".join(SMALL)),
        np.array([list(row) for row in SMALL]),
        Position(size=4),
        othello(size=4),
        Position(size=4).obf(),
        Position(size=4).grid(),
        np.array(Position(size=4).grid(), np.int8),
        np.array(Position(size=4).grid(), float).ravel(),
        othello(size=4).render("pretty").splitlines(),
    ],
)
def test_every_form_of_a_board(board):
    assert Position(board) == othello(board, size=4).position == Position(size=4)


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"board": ""}, ParseError, "found 0 rows"),
        ({"board": "-" * 63}, ParseError, "found 63 squares"),
        ({"board": "----\n\n-WB\n-BW-\n----"}, ParseError, "line 3: row 2 has 3 squares"),
        ({"board": ["----", "-W?-"]}, ParseError, r"line 2: '\?' is no square"),
        ({"board": [["--", "-", "-"]] * 4}, ParseError, "one-character"),
        ({"board": itertools.repeat("----")}, ParseError, "at most 16 rows"),
        ({"board": " " * 2**21}, ParseError, "over 1 MiB"),
        ({"board": [[None] * 4] * 4}, TypeError, "one-character string.*not NoneType"),
        ({"board": [[True] * 4] * 4}, TypeError, "not bool"),
        ({"board": [[2] * 4] * 4}, ParseError, "line 1: found 2"),
        ({"board": "f5d6"}, ParseError, "from_transcript"),
        ({"board": [Position()] * 2}, TypeError, "a list of positions"),
        ({"board": "-" * 63 + " X"}, ParseError, "found 63 squares"),
        ({"board": f"{Position().obf()}\n" * 2}, ParseError, "several.*records.read"),
        ({"board": Position().obf(), "turn": "O"}, OthelloError, "says that Black is to move"),
        ({"board": 8}, TypeError, "a board is text"),
        ({"board": SMALL, "size": 8}, OthelloError, "size is 8, but the board is 4x4"),
        ({"size": 18}, OthelloError, "from 4 to 16"),
        ({"goal": "least"}, OthelloError, "fewest"),
        ({"size": True}, TypeError, "not bool"),
        ({"turn": "red"}, ParseError, "'red' is no colour"),
        ({"turn": 1}, TypeError, "a colour"),
    ],
)
def test_bad_arguments(arguments, error, words):
    for make in (othello, Position):
        with pytest.raises(error, match=words):
            make(**arguments)


def test_a_position_keeps_its_turn_unless_one_is_given():
    assert othello(WHITE_MUST_PASS).turn == "W"
    assert othello(WHITE_MUST_PASS, "Black").turn == "B"
    assert Position(turn="WHITE").turn == "W"


def test_play_implies_a_pass_and_undo_takes_both_back():
    game = othello(WHITE_MUST_PASS)
    game.play("c1")
    assert (game.history, game.transcript()) == ((None, (1, 3)), "XO------XO------ O;c1")
    game.undo()
    assert (game.history, game.position, game.start) == ((), WHITE_MUST_PASS, WHITE_MUST_PASS)
    with pytest.raises(OthelloError, match="no move to undo"):
        game.undo()


def test_undo_keeps_a_pass_that_was_called_for():
    game = othello(WHITE_MUST_PASS)
    game.pass_turn()
    game.play("c1")
    game.undo()
    assert (game.history, game.turn) == ((None,), "B")


def test_after_implies_no_pass():
    with pytest.raises(IllegalMoveError, match="White has no legal move and must pass"):
        WHITE_MUST_PASS.after("c1")
    assert WHITE_MUST_PASS.children() == [(None, Position(WHITE_MUST_PASS, "B"))]


def test_bitboards_have_a_stride_of_eight_on_every_size():
    assert Position(size=4).bitboards == (1 << 10 | 1 << 17, 1 << 9 | 1 << 18)


def test_a_transcript_error_has_its_line():
    with pytest.raises(IllegalMoveError, match="line 2: move 3: a1 flips nothing") as caught:
        othello.from_transcript("1. f5 d6\r\n2. a1")
    assert (caught.value.line, caught.value.move) == (2, (1, 1))


def test_a_negative_depth_is_refused():
    with pytest.raises(OthelloError, match="depth must be from 0"):
        Position().perft(-1)


@given(st.text() | st.text("-BW/\n ") | st.text("abcdefgh12345678 .-ps") | st.binary().map(str))
@pytest.mark.slow
def test_any_text_gives_a_result_or_our_error(text):
    for parse in (Position, othello.from_transcript, parse_square, othello().is_legal):
        try:
            result = parse(text)
        except OthelloError as error:
            result, message = None, str(error)
        else:
            message = "read"
        assert message.isprintable()
        assert eval(repr(result)) == result


def test_threads_share_a_game():
    game = othello()

    def meddle(_):
        for _ in range(3000):
            with contextlib.suppress(OthelloError):
                game.play(np.array((game.legal_moves() or [(1, 1)])[0]))
                copy = game.copy()
                assert othello.from_transcript(copy.transcript()).position == copy.position
                assert game.svg().endswith("</svg>")
                game.undo()

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(meddle, range(4)))
    finally:
        sys.setswitchinterval(interval)
    assert othello.from_transcript(game.transcript()) == game


def test_count_takes_a_colour_in_any_spelling():
    game = othello.from_transcript("f5")
    assert (game.count("B"), game.position.count("white")) == (4, 1)
    with pytest.raises(ParseError, match="'red' is no colour"):
        game.count("red")


def test_a_transcript_takes_a_size_that_its_start_must_agree_with():
    assert othello.from_transcript("b1", size=4).position == Position(size=4).after("b1")
    for text, start in [("b1", Position(size=4)), (f"{Position(size=4).obf()}; b1", None)]:
        with pytest.raises(OthelloError, match="size is 6, but the board is 4x4"):
            othello.from_transcript(text, start, size=6)


def test_a_pass_has_a_name():
    assert [square_name(move) for move in (None, (5, 6))] == ["pass", "f5"]


def test_a_size_in_the_place_of_a_board_is_told_its_keyword():
    with pytest.raises(TypeError, match="size=6"):
        othello(6)


@pytest.mark.parametrize("board", [othello(), Position()])
def test_the_moves_of_either_colour(board):
    assert board.legal_moves("B") == board.legal_moves() == [(3, 4), (4, 3), (5, 6), (6, 5)]
    assert board.legal_moves(colour="white") == [(3, 5), (4, 6), (5, 3), (6, 4)]
    assert board.turn == "B"
    with pytest.raises(ParseError, match="red"):
        board.legal_moves("red")
