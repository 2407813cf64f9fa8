"""`GtpPlayer` and `NBoardPlayer`, against gtp-rhino, our own engine, and faulty programs."""

import os
import pickle
import shlex
import shutil
import sys

import psutil
import pytest

from othello import Position, othello
from othello.arena import tournament
from othello.players import (
    Clock,
    EngineError,
    EnginePlayer,
    GtpPlayer,
    NBoardPlayer,
    RandomPlayer,
    named,
)
from support import OTHELLO, run_command

RHINO = shutil.which("gtp-rhino", path=f"{os.environ['PATH']}{os.pathsep}/usr/games")
needs_rhino = pytest.mark.skipif(RHINO is None, reason="gtp-rhino (Debian's grhino) is absent")
GTP = [*OTHELLO, "engine", "--protocol", "gtp", "--level", "6"]
NBOARD = [*OTHELLO, "engine", "--protocol", "nboard", "--level", "6"]
BLACK_MUST_PASS = "d3c3b3b2f5a3a1c1"


def played_out(black, white, start=None):
    game = othello(start)
    while not game.is_over:
        player = black if game.turn == "B" else white
        game.play(None if game.must_pass else player(game.position))
    return game


def scripted(reply):
    """A GTP engine that accepts everything, knows no extensions, and runs `reply` at genmove."""
    script = f"""
import sys, time
for line in sys.stdin:
    if line.startswith("genmove"):
        {reply}
    else:
        print("=\\n", flush=True)
"""
    return [sys.executable, "-c", script]


@pytest.mark.parametrize("make", [lambda: GtpPlayer(GTP), lambda: NBoardPlayer(NBOARD, depth=3)])
def test_our_engine_plays_the_same_games_through_either_protocol(make):
    starts = [None, Position(size=6), othello.from_transcript(BLACK_MUST_PASS).position]
    with make() as player:
        for seed, start in enumerate(starts):
            direct = played_out(RandomPlayer(seed), EnginePlayer(6), start)
            assert played_out(RandomPlayer(seed), player, start) == direct


@needs_rhino
def test_rhino_plays_whole_games_with_passes():
    with GtpPlayer([RHINO, "-l", "2", "-b", "0"]) as rhino:
        game = othello.from_transcript(BLACK_MUST_PASS)
        while not game.is_over:
            game.play(None if game.must_pass else rhino(game.position, game=game))
        assert played_out(rhino, RandomPlayer(1)).outcome.winner == "B"
        unrelated = othello.from_transcript("f5d6c3d3c4f4f6").position
        assert unrelated.is_legal(rhino(unrelated))


@needs_rhino
@pytest.mark.slow
def test_rhino_in_a_tournament_and_in_the_terminal():
    name = f"gtp:{shlex.quote(RHINO)} -l 1 -b 0"
    result = tournament({"rhino": named(name), "ours": EnginePlayer(8)}, games=4, seed=1)
    assert (list(result.forfeits), result.standings[0].name) == ([], "ours")
    assert " wins " in run_command("play", "--black", name, "--white", "random").stdout
    done = run_command("tournament", f"rhino={name}", "random", "--games", "2")
    assert (done.returncode, "forfeit of" in done.stdout) == (0, False)


def test_a_player_pickles_without_its_program_and_closing_ends_it():
    before = set(psutil.Process().children())
    with GtpPlayer(GTP) as player:
        move = player(Position())
        (engine,) = (
            one for one in set(psutil.Process().children()) - before if "gtp" in one.cmdline()
        )
        with pickle.loads(pickle.dumps(player)) as copy:
            assert copy(Position()) == move
    assert not engine.is_running()


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        ("print('= a1\\n', flush=True)", '"a1", which is not a legal move'),
        ("print('= resign\\n', flush=True)", '"resign", which is not a legal move'),
        ("print('? busy\\n', flush=True)", 'refused "genmove b": "busy"'),
        ("sys.exit('no weights')", 'exit code 1 at "genmove b", after saying "no weights"'),
    ],
)
def test_a_faulty_engine_is_named(reply, words):
    with pytest.raises(EngineError, match=words):
        GtpPlayer(scripted(reply))(Position())


def test_a_silent_engine_is_given_up_on():
    silent = [sys.executable, "-c", "import time; time.sleep(99)"]
    with pytest.raises(EngineError, match=r'did not answer "ping 1" within 0\.2 s'):
        NBoardPlayer(silent, depth=1, timeout=0.2)(Position())


def test_plain_gtp_is_led_to_a_near_position_and_cannot_take_any_other():
    with GtpPlayer(scripted("print('= f6\\n', flush=True)")) as player:
        assert player(Position().after("f5")) == (6, 6)
        with pytest.raises(EngineError, match="cannot be given a position"):
            player(Position(f"OX{'-' * 62} O"))


def test_a_missing_program():
    with pytest.raises(FileNotFoundError, match="no-such-engine"):
        named("nboard8:no-such-engine --fast")(Position())


@pytest.mark.parametrize(
    ("name", "clocks"), [("Edax", []), ("Other", ["time_settings 0 5 1", "time_left b 5 1"])]
)
def test_an_engine_is_told_the_clock_unless_that_would_cost_it_its_level(name, clocks, tmp_path):
    replies = {"list_commands": "name time_settings time_left", "name": name, "genmove": "f5"}
    script = f"""
import sys
for line in sys.stdin:
    print(line, end="", file=open("heard", "a"))
    print("=", {replies}.get(line.split()[0], ""), end="\\n\\n", flush=True)
"""
    with GtpPlayer([sys.executable, "-c", script], cwd=tmp_path) as player:
        assert player(Position(), clock=Clock(5, None)) == (5, 6)
    heard = (tmp_path / "heard").read_text().splitlines()
    assert [line for line in heard if line.startswith("time")] == clocks
