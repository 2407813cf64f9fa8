import functools
import linecache
import os
import pickle
import random
import re
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest

from othello import OthelloError, Position, records
from othello.arena import FilePlayer, Forfeit, PlayedGame, TournamentResult, tournament
from othello.players import EnginePlayer, GreedyPlayer, RandomPlayer
from support import CASES, is_gone, output_after_ctrl_c, posix_only, run_command, wait_for

pytestmark = pytest.mark.slow

BLACK_WINS = "d3c3b3d2e1d6d7e3f4"


def small(players, **options):
    return tournament(players, **{"games": 2, "size": 4, "seed": 1, **options})


def test_a_round_robin_swaps_colours_over_the_same_openings():
    players = {"random": RandomPlayer(), "greedy": GreedyPlayer, "engine": EnginePlayer(6)}
    result = tournament(players, games=4, seed=3)
    assert (len(result.games), result.interrupted, result.forfeits) == (12, False, [])
    assert len({game.transcript[:12] for game in result.games}) == 2
    for one, swapped in zip(result.games[::2], result.games[1::2], strict=True):
        assert (one.black, one.white) == (swapped.white, swapped.black)
        assert one.game().history[:6] == swapped.game().history[:6]
        assert one.game().outcome[1:] == one.score
    assert result.standings[0][:6] == ("engine", 8, 8, 0, 0, 0)
    assert result == tournament(players, games=4, seed=3, workers=1)
    assert result != tournament(players, games=4, seed=4)


def test_local_classes_keep_state_between_moves_and_may_print():
    class Chatty:
        calls = 0

        def __call__(self, position):
            self.calls += 1
            print("thinking " * 50_000, "\udcff", flush=True)
            os.write(1, b"{}\n")
            if self.calls == 3:
                raise ValueError("third call")
            return position.legal_moves()[0]

    result = small({"chatty": Chatty(), "lambda": lambda p: random.choice(p.legal_moves())}, size=6)
    first, second = (forfeit.reason for forfeit in result.forfeits)
    assert first == second
    assert re.fullmatch(r"raised ValueError: third call \(\S+\.py, line \d+, in __call__\)", first)
    assert 'raise ValueError("third call")' in result.forfeits[0].traceback
    assert result.forfeits[0].traceback.count("  File ") == 1


@pytest.mark.parametrize(
    ("misbehave", "kind", "words"),
    [
        (lambda: time.sleep(1000), "timeout", "took over 1 s"),
        (lambda: sum(range(10**15)), "timeout", "took over 1 s"),
        (lambda: 1 / 0, "exception", "ZeroDivisionError"),
        (lambda: input(), "exception", "EOFError"),
        (lambda: sys.exit(3), "exit", "SystemExit: 3"),
        (lambda: os._exit(7), "exit", "code 7"),
        (lambda: (2, 2), "illegal_move", "b2 is already taken"),
        (lambda: (0, 0), "illegal_move", "off the board"),
        (lambda: None, "bad_type", "returned None"),
        (lambda: (1.0, 2.0), "bad_type", "whole number"),
        (lambda: "resign", "bad_type", "is no square"),
    ],
)
def test_a_fault_forfeits_that_game_alone(misbehave, kind, words):
    def faulty_as_black(position):
        return misbehave() if position.turn == "B" else position.legal_moves()[0]

    limit = 1 if kind == "timeout" else 30
    players = {"faulty": faulty_as_black, "greedy": GreedyPlayer()}
    result = small(players, seconds_per_move=limit, executor=ThreadPoolExecutor(1))
    lost, finished = result.games
    assert (lost.forfeit.player, lost.forfeit.kind, lost.winner) == ("faulty", kind, "greedy")
    assert words in lost.forfeit.reason
    assert lost.forfeit.position == lost.game().position
    assert (finished.forfeit, finished.game().is_over) == (None, True)
    assert {row.name: row.forfeits for row in result.standings} == {"faulty": 1, "greedy": 0}


@posix_only
@pytest.mark.parametrize("then", [lambda: os._exit(0), lambda: None], ids=["exit", "forfeit"])
def test_a_players_children_are_ended(tmp_path, then):
    def breeder(position):
        for detached in (False, True):
            command = [sys.executable, "-c", "import time; time.sleep(300)"]
            (tmp_path / str(subprocess.Popen(command, start_new_session=detached).pid)).touch()
        return then()

    small({"breeder": breeder, "greedy": GreedyPlayer()}, games=1)
    one, other = (int(file.name) for file in tmp_path.iterdir())
    wait_for(lambda: is_gone(one) and is_gone(other))


@posix_only
def test_ctrl_c_keeps_finished_games_and_leaves_nothing_running(tmp_path):
    stalled = tmp_path / "stalled"
    setup = f"""
        import psutil, time
        from othello.arena import tournament
        from othello.players import GreedyPlayer
        def stalls_as_white(position):
            if position.turn == "W":
                open({str(stalled)!r}, "w").close()
                time.sleep(1000)
            return position.legal_moves()[0]
        players = dict(a=stalls_as_white, b=GreedyPlayer())
        def left_running():
            # From Python 3.14, the standard library keeps a tracker of its own.
            commands = [" ".join(child.cmdline()) for child in psutil.Process().children()]
            return [command for command in commands if "resource_tracker" not in command]
        """
    call = (
        "r = tournament(players, games=8, size=4, seconds_per_move=None, workers=1);"
        " print(r.interrupted, len(r.games), left_running())"
    )
    assert output_after_ctrl_c(call, setup, when=stalled.exists) == "True 1 []"


def test_built_in_players_go_by_name():
    assert small({"a": "greedy", "b": 7}) == small({"a": GreedyPlayer(), "b": EnginePlayer(7)})


def test_a_notebooks_player_may_use_caches_and_recurse_deeply():
    notebook = """
import functools, sys
from othello.arena import tournament

sys.setrecursionlimit(5000)
def zero(depth):
    return depth and zero(depth - 1)

@functools.cache
def value(position):
    return max((-value(child) for _, child in position.children()), default=0)

class Agent:
    @functools.cached_property
    def first(self):
        return zero(3000)

    @functools.lru_cache(maxsize=9)
    def __call__(self, position):
        return position.legal_moves()[self.first + value(position)]

print(tournament({"a": Agent, "b": 1}, games=2, size=4, opening_plies=4).forfeits)
"""
    assert subprocess.check_output([sys.executable, "-c", notebook], text=True) == "[]\n"


def test_a_traceback_quotes_a_notebooks_cell(monkeypatch):
    cell, names = "def choose(position):\n    return 1 / 0\n", {}
    monkeypatch.setitem(linecache.cache, "cell-7", (0, None, cell.splitlines(True), "cell-7"))
    exec(compile(cell, "cell-7", "exec"), names)
    forfeit = small({"a": names["choose"], "b": "greedy"}).forfeits[0]
    assert forfeit.reason.endswith("(line 2, in choose)")
    assert "return 1 / 0" in forfeit.traceback


def test_a_cached_function_is_a_player():
    first = functools.cache(lambda position: position.legal_moves()[0])
    assert small({"a": first, "b": "greedy"}).forfeits == []


@pytest.mark.parametrize(
    "source",
    [
        "import numpy\nn = numpy.random.randint(999)\ndef pick(): return n",
        "def pick():\n import numpy\n return numpy.random.randint(999)",
        "from parts.memory import pick",
    ],
    ids=["numpy at load", "numpy in a move", "a module with state"],
)
def test_games_do_not_depend_on_how_they_are_shared_out(tmp_path, source):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/memory.py").write_text("import itertools\npick = itertools.count().__next__")
    choose = "\ndef choose(p): return p.legal_moves()[pick() % len(p.legal_moves())]"
    (tmp_path / "agent.py").write_text(source + choose)
    players = {"a": FilePlayer(tmp_path / "agent.py", "choose"), "b": "greedy"}
    together, apart = (small(players, games=4, size=8, workers=count) for count in (1, 2))
    assert (together, together.forfeits) == (apart, [])


def test_other_executors_give_the_same_games():
    distributed = pytest.importorskip("distributed")
    players = {"lambda": lambda p: random.choice(p.legal_moves()), "engine": EnginePlayer(2)}
    expected = small(players, games=6)
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert small(players, games=6, executor=pool) == expected
    cluster = distributed.LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None)
    with cluster, distributed.Client(cluster) as client:
        assert small(players, games=6, executor=client.get_executor()) == expected


@pytest.mark.parametrize(
    ("players", "options", "error", "words"),
    [
        ({"b": GreedyPlayer()}, {"games": 0}, OthelloError, "games must be"),
        ({"b": GreedyPlayer()}, {"size": 5}, OthelloError, "from 4 to 16"),
        ({}, {}, OthelloError, "number of players"),
        ({"b": "clever"}, {}, OthelloError, "no built-in player"),
        ({"b": [GreedyPlayer()]}, {}, TypeError, "'b' must be callable"),
        ({"b": threading.Event().wait}, {}, OthelloError, "'b' cannot be sent"),
    ],
)
def test_wrong_calls(players, options, error, words):
    with pytest.raises(error, match=words):
        small({"a": GreedyPlayer(), **players}, **options)


def result_of(*pairs):
    games = tuple(PlayedGame(winner, loser, 8, BLACK_WINS, None) for winner, loser in pairs)
    return TournamentResult(tuple(dict.fromkeys(sum(pairs, ()))), games, 0, False)


def test_ratings_follow_the_elo_scale():
    strong, weak = result_of(*[("a", "b")] * 300, *[("b", "a")] * 100).standings
    # 400 log10(3), and half of 1.96 standard errors of that difference.
    assert strong.rating - weak.rating == pytest.approx(190.8, abs=0.5)
    assert (strong.rating + weak.rating) / 2 == pytest.approx(1500)
    assert strong.uncertainty == pytest.approx(19.7, abs=0.2)
    assert 1500 < result_of(*[("a", "b")] * 1000).standings[0].rating < 2500


def test_names_stay_text():
    result = result_of(("<b>x</b>", "\x1b[2Jy\n"))
    assert "&lt;b&gt;x" in result._repr_html_()
    assert "\\x1b[2Jy\\n" in str(result).splitlines()[2]


def test_a_stored_result_opens():
    stored = pickle.loads((CASES / "pickles/tournament.v1.pickle").read_bytes())
    forfeit = Forfeit("b", "timeout", "took over 1 s for a move", None, Position().after("f5"))
    games = (PlayedGame("a", "b", 8, BLACK_WINS, None), PlayedGame("a", "b", 8, "f5", forfeit))
    assert stored == TournamentResult(("a", "b"), games, 7, False)
    assert stored.standings[0][:3] == ("a", 2, 2)


def test_the_command_takes_files_and_saves_the_games(tmp_path):
    (tmp_path / "helper.py").write_text("def first(p): return p.legal_moves()[0]")
    (tmp_path / "good.py").write_text("from helper import first as choose")
    (tmp_path / "broken.py").write_text("def choose(:")
    entrants = ["greedy", "mine=good.py:choose", "broken.py:choose"]
    done = run_command("tournament", *entrants, "--games=2", "--save=games.pgn", cwd=tmp_path)
    assert done.returncode == 0
    assert done.stdout.splitlines()[3].split()[:6] == [
        "broken.py:choose",
        "0.0",
        "0",
        "0",
        "4",
        "4",
    ]
    assert "First forfeit of broken.py:choose: raised SyntaxError" in done.stdout
    assert "(broken.py, line 1)" in done.stdout
    saved = list(records.read(tmp_path / "games.pgn"))
    assert (len(saved), saved[0].white, saved[0].game().is_over) == (6, "mine", True)
    results = {(record.black == entrants[2], record.tags["Result"]) for record in saved[2:]}
    assert results == {(True, "0-1"), (False, "1-0")}


@pytest.mark.parametrize(
    ("entrant", "code", "words"), [("clever", 2, "no built-in"), ("absent.py:f", 1, "No such file")]
)
def test_the_command_names_a_bad_player(entrant, code, words):
    done = run_command("tournament", "greedy", entrant)
    assert done.returncode == code
    assert words in done.stderr
