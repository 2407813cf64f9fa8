"""`othello engine`, spoken to as a GUI would."""

import io
import re
import subprocess

import pytest

from othello import Position, othello, square_name
from othello.engine import serve_gtp, serve_nboard
from othello.players import EnginePlayer
from othello.search import analyse
from support import OTHELLO, run_command, wait_until_at_work

BLACK_MUST_PASS = "d3c3b3b2f5a3a1c1"
WIPE_OUT = "d3c3b3d2e1d6d7e3f4"


def gtp(*commands, **options):
    replies = io.StringIO()
    serve_gtp(commands, replies, **(options or {"level": 4}))
    assert replies.getvalue().endswith("\n\n")
    return replies.getvalue()[:-2].split("\n\n")


def plays(transcript):
    game = othello.from_transcript(transcript)
    plies = zip(game.positions(), game.history, strict=False)
    return [f"play {before.turn} {square_name(move)}" for before, move in plies if move]


def nboard(*commands, **options):
    replies = io.StringIO()
    serve_nboard(commands, replies, **options)
    return replies.getvalue().splitlines()


def set_game(position, moves="", clock="15:00"):
    board = f"{position.size} {position.obf().replace('X', '*')}"
    return f"set game (;GM[Othello]TI[{clock}]TY[{position.size}]BO[{board}]{moves};)"


@pytest.fixture
def allowances(monkeypatch):
    """The clocks that the engine is given."""
    clocks, think = [], EnginePlayer.think

    def watched(self, position, *, clock=None, progress=None):
        clocks.append(clock)
        return think(EnginePlayer(4), position)

    monkeypatch.setattr(EnginePlayer, "think", watched)
    return clocks


def test_gtp_ids_comments_and_quit():
    replies = gtp("7 protocol_version # why", "", "known_command genmove", "quit", "name")
    assert replies == ["=7 2", "= true", "="]


def test_gtp_plays_as_the_level_does_and_only_genmove_moves():
    move = square_name(EnginePlayer(4)(Position().after("f5")))
    replies = gtp("play B F5", "reg_genmove w", "genmove white", "undo", "genmove w", "genmove w")
    assert replies[:5] == ["=", f"= {move}", f"= {move}", "=", f"= {move}"]
    assert replies[5] == "? illegal move: it is Black's turn"


@pytest.mark.parametrize("passing", [[], ["play b pass"], ["genmove b"]])
def test_gtp_takes_a_pass_written_or_left_out(passing):
    replies = gtp(*plays(BLACK_MUST_PASS), *passing, "play w e3")
    assert all(reply in ("=", "= pass") for reply in replies)


def test_gtp_undoes_a_move_together_with_the_pass_that_was_left_out():
    replies = gtp(*plays(BLACK_MUST_PASS), "play w e3", "undo", "undo", "play w c1")
    assert set(replies) == {"="}


def test_gtp_at_the_end_of_a_game():
    replies = gtp(*plays(WIPE_OUT), "genmove b", "genmove w", "final_score")
    assert replies[-3:] == ["= pass", "= pass", "= B+64"]


def test_gtp_on_a_small_board_and_from_any_position():
    assert gtp("boardsize 4", "play b b1", "genmove w", level=10)[-1] == "= a1"
    replies = gtp(f"grhino-setup_board OX{'-' * 62} O", "showboard", "genmove w")
    assert ("1  W  B  *" in replies[1], replies[2]) == (True, "= c1")


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("dance", "unknown command"),
        ("5", "unknown command"),
        ("play b", "write play COLOUR MOVE"),
        ("play red f5", '"red" is no colour'),
        ("play b a1", "illegal move: a1 flips nothing"),
        ("play b pass", "illegal move"),
        ("play b \x1b[2J", "illegal move"),
        ("play w f5", "it is Black's turn"),
        ("boardsize 19", "unacceptable size"),
        ("set_game Go", "unsupported game"),
        ("undo", "cannot undo"),
        ("final_score", "not over"),
        ("time_left b nan 0", "not a number"),
        ("grhino-setup_board XO X", "squares"),
    ],
)
def test_gtp_refuses_bad_input_and_changes_nothing(command, words):
    before, refusal, after = gtp("showboard", command, "showboard")
    assert (refusal[0], refusal.isprintable(), after) == ("?", True, before)
    assert words in refusal


@pytest.mark.parametrize(
    ("commands", "clock"),
    [
        ([], None),
        (["time_settings 60 0 0"], (None, 60)),
        (["time_settings 0 10 5"], (2, None)),
        (["time_settings 0 1 0"], None),
        (["time_settings 60 0 0", "time_left b 7 0", "time_left w 9 0"], (None, 7)),
        (["time_settings 60 30 5", "time_left b 12 4"], (3, None)),
    ],
)
def test_gtp_clocks(allowances, commands, clock):
    gtp(*commands, "genmove b")
    assert allowances == [clock]


def test_nboard_session():
    commands = ["nboard 2", "set depth 4", set_game(Position(), "B[F5]"), "move F6/0.5/1", "ping 3"]
    said = nboard(*commands, "set contempt 0", "dance", "go", "learn")
    move = square_name(EnginePlayer(depth=4)(othello.from_transcript("f5f6"))).upper()
    assert said[:2] == ["set myname othello", "pong 3"]
    assert re.fullmatch(rf"=== {move}/-?\d+\.\d\d/\d+\.\d+", said[-2])
    assert said[-1] == "learned"


def test_nboard_passes():
    position = othello.from_transcript(BLACK_MUST_PASS).position
    said = nboard(set_game(position), "go", "hint 1", "move PA", "go", level=4)
    assert said[0] == "=== PA"
    assert any(line.startswith("search PA") for line in said)
    assert position.after(None).is_legal(said[-1][4:6])


def test_nboard_hints_give_legal_lines_and_mark_exact_scores():
    position = Position(size=4).after("b1")
    hints = [line.split() for line in nboard(set_game(position), "hint 2") if "100%" in line]
    assert [float(hint[2]) for hint in hints] == list(analyse(position).values())[:2]
    assert all(othello.from_transcript(hint[1], position).is_over for hint in hints)


def test_nboard_analyses_a_game_for_black():
    said = nboard(set_game(Position(size=4), "B[B1]W[C1]"), "analyze")
    assert said[:3] == ["analysis 2 14.00", "analysis 1 -10.00", "analysis 0 -10.00"]


def test_nboard_clocks(allowances):
    game = set_game(Position(), "B[F5//10]W[F6/1.5/3]", clock="1:00//2:00")
    nboard(game, "go", "move E6//5", "go", "move F4", "go")
    assert [clock.game for clock in allowances] == [50, 57, 45]


@pytest.mark.parametrize("command", ["move A1", "move", "set game (;", "set depth 0", "hint x"])
def test_nboard_reports_bad_input_and_goes_on(command):
    error, *_, answer = nboard(command, "go", level=4)
    assert error.startswith(f"status error: {command.split()[0]}")
    assert Position().is_legal(answer[4:6])


@pytest.mark.parametrize("search", ["go", "hint 1", "analyze"])
def test_a_ping_interrupts_a_search_that_would_never_end(search):
    command = [*OTHELLO, "engine", "--protocol", "nboard"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as engine:
        try:
            print("set depth 60", "ping 1", search, sep="\n", file=engine.stdin, flush=True)
            assert engine.stdout.readline() == "pong 1\n"
            wait_until_at_work(engine.pid)
            print("ping 2", file=engine.stdin, flush=True)
            said = list(iter(engine.stdout.readline, "pong 2\n"))
            assert not any(line.startswith(("===", "analysis")) for line in said)
        finally:
            engine.kill()


def test_the_command_takes_any_bytes_and_ends_with_its_input():
    done = run_command("engine", "--protocol", "gtp", "--level", "2", stdin=b"\xff\r\nname\r\n")
    assert (done.returncode, done.stdout) == (0, "? unknown command\n\n= othello\n\n")


def test_gtp_says_which_game_it_plays():
    assert gtp("known_command list_games", "list_games") == ["= true", "= Othello"]
