"""The widget's Python side, driven by the messages that the page sends."""

import base64
import functools
import random
import re
import sys
import threading
import types

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

from othello import IllegalMoveError, OthelloError, Position, othello, records
from othello.explorer import Database
from othello.players import GreedyPlayer
from othello.records import Record
from othello.review import Drill
from othello.widget import GameWidget, _reviewing
from support import CASES, needs_threads, random_game

WIPE_OUT = "d3c3b3d2e1d6d7e3f4"


def send(widget, action, **details):
    widget._handle_custom_msg({"do": action, **details}, [])
    return widget._view


def reviewed(widget):
    assert widget._reviewer.idle.wait(120)
    return send(widget, "refresh")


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
    first, second = click(widget, "f5")["error"], send(widget, "retry")["error"]
    assert (words in first, words in second) == (True, True)
    assert ("widget.opponent =" in first, "widget.opponent =" in second) == (False, True)
    assert (click(widget, "d6")["error"], widget.transcript) == ("", "f5d6")


def test_a_hint_shows_each_score():
    widget = GameWidget(othello(size=4))
    assert send(widget, "hint")["board"].count(">-10</text>") == 4
    assert ">-10<" not in send(widget, "hint")["board"]


def test_a_variation_leaves_the_record_alone_and_can_be_left_and_reopened():
    widget = GameWidget(Record(othello.from_transcript(WIPE_OUT), black="<b>x</b>"), review=False)
    assert send(widget, "seek", ply=1)["caption"] == "<b>x</b> (Black) v White"
    assert (click(widget, "c3")["ply"], widget.variation) == (2, None)
    assert click(widget, "c4")["variation"] == "Variation from move 3: c4"
    assert (widget.transcript, widget.variation.transcript()) == (WIPE_OUT, "d3c3c4")
    view = send(widget, "leave")
    assert (view["ply"], view["plies"], view["lines"]) == (2, 9, ["1: 5-2, from move 3: c4"])
    send(widget, "line", number=0)
    assert send(widget, "adopt")["lines"] == ["1: 13-0, the loaded game"]
    assert (widget.transcript, widget.variation) == ("d3c3c4", None)


def test_a_record_gets_its_names_and_result_back_with_its_moves():
    record = Record(othello.from_transcript("f5d6"), black="Ada", white="Bo", score=(0, 64))
    widget = GameWidget(record, review=False)
    send(widget, "seek", ply=1)
    click(widget, "f6")
    view = send(widget, "adopt")
    assert (view["caption"][:19], view["status"]) == ("Played on from: Ada", "Black to move.")
    send(widget, "line", number=0)
    view = send(widget, "adopt")
    assert view["caption"] == "Ada (Black) v Bo (White)"
    assert view["status"] == "The game ended here: White wins 64-0."


def test_repeating_a_move_steps_on_through_the_reply():
    widget = GameWidget(opponent="greedy")
    widget.play("f5")
    widget.play("e3")
    send(widget, "seek", ply=0)
    assert click(widget, "f5")["status"] == "White plays f4. Black to move."
    assert (click(widget, "e3")["live"], widget.variation) == (True, None)
    send(widget, "seek", ply=1)
    assert click(widget, "f4")["ply"] == 2


def test_long_kept_lines_are_told_apart():
    game = random_game(random.Random(1), empties=30)
    widget = GameWidget(review=False)
    for last in game.legal_moves()[:3]:
        for move in filter(None, [*game.history, last]):
            widget.play(move)
        labels = send(widget, "new")["lines"]
    assert len({label.partition(", ")[2] for label in labels}) == 3


def test_undo_and_new_game_leave_a_loaded_game_whole():
    widget = GameWidget(WIPE_OUT, review=False)
    assert [send(widget, "undo")["ply"] for _ in range(2)] == [8, 7]
    assert send(widget, "resume")["variation"] == "Variation from move 8: no move yet"
    assert send(widget, "new")["plies"] == 0
    assert (send(widget, "leave")["plies"], widget.transcript) == (9, WIPE_OUT)


@pytest.mark.parametrize("opponent", [None, "greedy"])
@pytest.mark.parametrize("moves", ["", "b1a1a2"])
def test_no_run_of_clicks_loses_a_move(moves, opponent):
    rng = random.Random(1)
    widget = GameWidget(othello.from_transcript(moves, Position(size=4)), opponent, review=False)
    seen, lines = set(), widget._session.lines
    for _ in range(400):
        seen.add(lines.current.history)
        action = rng.choice(
            ["undo", "new", "resume", "leave", "adopt", "seek", "line", *["play"] * 9]
        )
        square = rng.choice(
            [one["name"] for one in widget._view["squares"] if one["legal"]] or ["a1"]
        )
        ply = widget._view["ply"] if action == "play" else rng.randrange(8)
        send(widget, action, square=square, ply=ply, number=rng.randrange(3))
        reachable = [lines.game.history, lines.current.history, *lines.others()]
        assert seen <= {line[:n] for line in reachable for n in range(len(line) + 1)}
    assert len(seen) > 30


def test_a_mistake_opens_before_the_move_on_the_side_that_made_it():
    widget = GameWidget(Record(othello.from_transcript("b1c1d1a1", Position(size=4))), "greedy")
    view = reviewed(widget)
    assert view["plot"].count("<circle") == len(view["mistakes"]) > 0
    assert 2 in [mistake["ply"] for mistake in view["mistakes"]]
    view = send(widget, "mistake", ply=2)
    assert view["status"].startswith("In the game, White plays c1, 24 worse than a1. Try a move")
    assert widget.position == Position(size=4).after("b1")
    assert click(widget, "a1")["players"] == "You play White against greedy."
    assert (widget.variation.history[1], widget.variation.turn) == ((1, 1), "W")
    assert (widget.transcript, send(widget, "plot", ply=3)["variation"]) == (
        "4x4;b1c1d1a1",
        "",
    )


@needs_threads
def test_clicks_do_not_wait_for_the_review(monkeypatch):
    may_finish, review = threading.Event(), _reviewing.review
    monkeypatch.setattr(
        _reviewing, "review", lambda game, **_: may_finish.wait(60) and review(game)
    )
    widget = GameWidget(Position(size=4), review=True)
    assert (click(widget, "b1")["plot"], widget.transcript) == ("", "4x4;b1")
    may_finish.set()
    reviewed(widget)
    assert reviewed(widget)["reviewed"] == 1


@needs_threads
def test_a_message_while_a_cell_waits_for_the_opponent_does_not_ask_it_twice():
    asked = []

    def opponent(position):
        asked.append(position)
        if len(asked) == 1:
            page.start()
            page.join(0.2)
        return "d6"

    widget = GameWidget(opponent=opponent)
    page = threading.Thread(target=send, args=[widget, "refresh"])
    widget.play("f5")
    page.join()
    assert (len(asked), widget.transcript) == (1, "f5d6")


def test_without_threads_the_review_is_made_at_once(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert GameWidget(Position(size=4), review=True)._view["plot"].startswith("<svg")


@pytest.mark.parametrize(
    ("source", "given"),
    [
        ("def agent(position):\n    ANSWER", "agent"),
        ("class Agent:\n  def __call__(self, position):\n    ANSWER", "Agent"),
        ("class Agent:\n  def __call__(self, position):\n    ANSWER", "Agent()"),
        ("class Player:\n  def agent(self, position):\n    ANSWER", "Player().agent"),
        (
            "class Player:\n  def go(self, position): return self.agent(position)\n"
            "  def __init__(self):\n    def agent(position): ANSWER\n    self.agent = agent\n"
            "mine = Player()",
            "mine.go",
        ),
        ("def agent(position, depth):\n    ANSWER", "partial(agent, depth=2)"),
        ("def go(position):\n    ANSWER\nagent = lambda p, go=go: go(p)", "agent"),
        ("def make():\n  def agent(position):\n    ANSWER\n  return agent\nmine = make()", "mine"),
    ],
)
def test_ask_again_takes_the_fixed_definition(source, given, monkeypatch):
    cells = types.ModuleType("__main__")
    cells.partial = functools.partial
    monkeypatch.setitem(sys.modules, "__main__", cells)
    exec(source.replace("ANSWER", "print('thinking', position.turn)"), vars(cells))
    widget = GameWidget(opponent=eval(given, vars(cells)))
    view = click(widget, "f5")
    assert "returned None" in view["error"]
    assert view["printed"] == "thinking W\n"
    exec(source.replace("ANSWER", "return 'd6'"), vars(cells))
    assert (send(widget, "retry")["error"], widget.transcript) == ("", "f5d6")


def test_a_working_opponent_is_kept_when_its_name_is_used_again():
    names = {}
    exec("def agent(position): return 'd6'", names)
    widget = GameWidget(opponent=names["agent"])
    exec("def agent(position): return 'f6'", names)
    widget.play("f5")
    assert widget.transcript == "f5d6"


def test_a_new_opponent_goes_on_with_the_game():
    widget = GameWidget(opponent=lambda position: 1 / 0)
    assert click(widget, "f5")["error"].count("  File ") == 1
    with pytest.raises(TypeError, match="opponent is a player"):
        widget.opponent = 1.5
    widget.opponent = "greedy"
    assert (widget.transcript, widget.opponent, widget._view["error"]) == ("f5f4", "greedy", "")


def test_an_observer_that_raises_does_not_stop_the_game():
    widget = GameWidget(opponent="greedy")
    widget.observe(lambda change: 1 / 0, "transcript")
    assert "ZeroDivisionError" in click(widget, "f5")["observer_error"]
    assert widget.transcript == "f5f4"


@pytest.mark.parametrize(
    ("details", "words"),
    [
        ({"score": (20, 44)}, "White wins 44-20"),
        ({"tags": {"Result": "1-0", "Termination": "Bo forfeits"}}, "Black wins (Bo forfeits)"),
        ({"tags": {"RE": "-64.000:r"}}, "White wins by resignation"),
    ],
)
def test_a_game_that_was_cut_short_has_its_result(details, words):
    widget = GameWidget(Record(othello.from_transcript("f5"), **details), 1, side="B", review=False)
    assert widget._view["status"] == f"The game ended here: {words}."
    assert "to move" not in widget._view["board"]
    assert click(widget, "d6")["variation"].startswith("Variation from move 2: d6")
    assert widget.transcript == "f5"


def test_pasted_text_and_paths(tmp_path):
    game, path = othello.from_transcript("f5d6c3"), tmp_path / "games.pgn"
    records.write(path, Record(game, black="Ada"))
    for source in ["f5d6c3", "1. F5 D6 2. C3", path, str(path), path.read_text()]:
        assert GameWidget(source, review=False).game == game
    assert GameWidget(path.read_text(), review=False)._view["caption"].startswith("Ada (Black)")
    records.write(path, [game, othello()], overwrite=True)
    assert GameWidget(path, review=False)._view["caption"] == "The file's first game."
    boards = list((CASES / "records/brought").glob("[bd]*.txt"))
    assert boards
    for board in boards:
        assert GameWidget(board.read_text()).position == Position(board.read_text())
    with pytest.raises(FileNotFoundError):
        GameWidget(str(tmp_path / "absent.pgn"))
    with pytest.raises(OthelloError, match="move 3: a1 flips nothing"):
        GameWidget("f5d6a1")
    with pytest.raises(OthelloError, match="row 8 has 7 squares"):
        GameWidget(Position().render()[:-1])


def test_a_database_names_the_opening_and_lists_the_moves():
    database = Database(Record(othello.from_transcript("f5d6c3d3c4f4"), score=(30, 34)))
    widget = GameWidget("f5d6c3d3c4", database=database)
    assert widget._view["opening"] == "Tiger. Results for White:"
    assert widget._view["played"][1:] == [["f4", "1", "100%", "1", "0", "0", "+4.0"]]
    assert click(widget, "b3")["opening"] == "Aubrey. No game goes on from here."


def test_the_picture_below_the_widget_follows_the_game():
    shell, widget = (
        InteractiveShell.instance(),
        GameWidget(Record(othello(), black="<b>"), review=False),
    )
    try:
        with capture_output() as captured:
            shell.display_formatter.format(widget)
            widget.play("f5")
    finally:
        InteractiveShell.clear_instance()
    _, first, second = captured.outputs
    assert (second.update, second.transient) == (True, first.transient)
    assert "White to move" in second.data["image/svg+xml"]
    assert "&lt;b&gt; (Black)" in second.data["text/html"]


@pytest.mark.parametrize("drawn", [othello(), Position(), Position().svg(labels={"a1": '"><b>'})])
def test_a_plain_picture_is_also_an_image(drawn):
    image = (
        r'<img src="data:image/svg\+xml;base64,([^"]+)" alt="Othello board[^"<]+" style="[^"]+">'
    )
    assert (
        base64.b64decode(re.fullmatch(image, drawn._repr_html_())[1]).decode() == drawn._repr_svg_()
    )


def test_play_takes_a_row_and_a_column():
    widget = GameWidget()
    widget.play(5, 6)
    assert widget.transcript == "f5"


@pytest.mark.slow
def test_a_hint_agrees_with_the_review_which_leaves_out_a_given_opening():
    game = random_game(random.Random(4), empties=46)
    widget = GameWidget(Record(game, tags={"Variant": "xot"}))
    reviewed(widget)
    mistakes = widget._review().worst(60)
    assert min(verdict.ply for verdict in mistakes) > 8
    for verdict in mistakes:
        send(widget, "mistake", ply=verdict.ply)
        send(widget, "hint")
        hint = widget._session.hint
        assert [move for move in hint if hint[move] == hint.score] == [verdict.best]
        assert hint.score - hint[verdict.move] == pytest.approx(verdict.loss)


def test_a_game_with_auto_pass_is_played_undone_and_replaced_in_place():
    game = othello("BW--/----/BW--/----", auto_pass=True)
    widget = GameWidget(game)
    assert click(widget, "c1")["status"] == "White has no move and passes. Black to move."
    send(widget, "seek", ply=0)
    click(widget, "c3")
    send(widget, "adopt")
    assert game.history == ((3, 3), None)
    assert send(widget, "undo")["plies"] == 0


def test_a_pass_at_the_start_is_no_loaded_move():
    widget = GameWidget(othello("BW--/----/BW--/----", "W", auto_pass=True))
    widget.play("c1")
    assert (send(widget, "new")["variation"], widget.game.history) == ("", (None,))


def test_asking_again_runs_the_mended_file(tmp_path):
    (tmp_path / "agent.py").write_text("def choose(position):\n    return 1 / 0\n")
    widget = GameWidget(opponent=tmp_path / "agent.py")
    assert "ZeroDivisionError" in click(widget, "f5")["error"]
    (tmp_path / "agent.py").write_text("def choose(position):\n    return 'd6'\n")
    send(widget, "retry")
    assert widget.transcript == "f5d6"


def test_in_marimo_a_new_widget_goes_on_where_the_opponent_failed(monkeypatch):
    monkeypatch.setattr("othello.widget._widget._is_in_marimos_editor", lambda: True)
    monkeypatch.setattr(GameWidget, "_last_failed", None)
    GameWidget(opponent=lambda _: 1 / 0).play("f5")
    assert GameWidget(opponent="greedy").transcript == ""
    assert GameWidget(opponent=lambda _: "d6").transcript == "f5d6"
    assert GameWidget(opponent=lambda _: "d6").transcript == ""


def test_the_board_follows_a_drill_that_python_moves_on():
    first, second = Position(size=4), Position(size=4).after("b1")
    widget = GameWidget(drill := Drill([first, second]))
    drill.next()
    assert "Right: a1" in click(widget, "a1")["drill"]["text"]
    drill.next()
    assert "You solved 1 of 1" in GameWidget(drill)._view["drill"]["text"]
