"""The widget's Python side, driven by the messages that the page sends."""

import pytest

from othello import IllegalMoveError, Position, othello
from othello.players import GreedyPlayer
from othello.records import Record
from othello.widget import GameWidget

WIPE_OUT = "d3c3b3d2e1d6d7e3f4"


def send(widget, action, **details):
    widget._handle_custom_msg({"do": action, **details}, [])
    return widget._view


def click(widget, square):
    return send(widget, "play", square=square, ply=widget._view["ply"])


def test_python_sees_the_live_game():
    game, seen = othello(), []
    widget = GameWidget(game, GreedyPlayer())
    widget.observe(lambda change: seen.append(change.new), "transcript")
    assert click(widget, "f5")["status"] == "White plays f4. Black to move."
    assert (widget.game is game, seen) == (True, ["f5", "f5f4"])
    send(widget, "undo")
    assert game.history == ()


def test_an_illegal_or_stale_click_changes_nothing():
    widget = GameWidget()
    assert "a1 flips nothing" in click(widget, "a1")["status"]
    send(widget, "play", square="f5", ply=2)
    with pytest.raises(IllegalMoveError):
        widget.play("a1")
    assert widget.game.history == ()


def test_passes_and_the_result_are_announced():
    widget = GameWidget(Position("BW--/----/BW--/----"))
    assert click(widget, "c1")["status"] == "White has no move and passes. Black to move."
    assert click(widget, "c3")["status"] == "Game over: Black wins 16-0."
    assert send(widget, "new")["plies"] == 0


def test_the_opponent_may_begin():
    widget = GameWidget(opponent=3, side="white")
    assert (len(widget.game.history), widget.game.turn) == (1, "W")
    assert "no move of yours" in send(widget, "undo")["status"]


@pytest.mark.parametrize(
    ("opponent", "words"),
    [(lambda p: 1 / 0, "ZeroDivisionError"), (lambda p: "a1", "flips nothing")],
)
def test_a_failing_opponent_shows_its_error_and_the_game_goes_on(opponent, words):
    widget = GameWidget(opponent=opponent)
    assert words in click(widget, "f5")["error"]
    assert words in send(widget, "retry")["error"]
    assert (click(widget, "d6")["error"], widget.transcript) == ("", "f5d6")


def test_a_hint_shows_each_score():
    widget = GameWidget(othello(size=4))
    assert send(widget, "hint")["board"].count(">-10</text>") == 4
    assert ">-10<" not in send(widget, "hint")["board"]


def test_stepping_through_a_record_loses_nothing():
    widget = GameWidget(Record(othello.from_transcript(WIPE_OUT), black="<b>x</b>"))
    view = send(widget, "seek", ply=2)
    assert view["caption"] == "<b>x</b> (Black) v ? (White)"
    assert view["plot"].count("<circle") == len(view["mistakes"]) > 0
    assert widget.position == othello.from_transcript("d3c3").position
    click(widget, "c4")
    assert widget.transcript == WIPE_OUT
    send(widget, "resume")
    click(widget, "c4")
    assert widget.transcript == "d3c3c4"


def test_play_takes_a_row_and_a_column():
    widget = GameWidget()
    widget.play(5, 6)
    assert widget.transcript == "f5"
