"""The same agent gets the same result wherever it plays."""

import contextlib
import io
import itertools
import logging
import os
import random
import signal
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest

from othello import OthelloError, Position, othello, players, search, terminal
from othello.arena import FilePlayer, tournament
from othello.envs import OthelloEnv
from othello.widget import GameWidget
from parity.agents import FAULTY, FIRST, RIGHT, saved
from support import csv_rows, posix_only

START = Position(size=4)


def first(position):
    return position.legal_moves()[0]


def first_moves():
    game = othello(START)
    while not game.is_over:
        game.play(None if game.must_pass else first(game))
    return game.transcript()


# Each plays `agent` as White against the first legal move: `(transcript, what went wrong)`.
def in_a_tournament(agent, **options):
    sides = {"it": agent, "first": lambda position: position.legal_moves()[0]}
    result = tournament(sides, games=2, size=4, opening_plies=0, seconds_per_move=60, **options)
    (played,) = (game for game in result.games if game.white == "it")
    fault = played.forfeit
    return played.transcript, fault and f"{fault.kind}: {fault.reason}"


def without_a_process(agent):
    return in_a_tournament(agent, processes=False)


def on_an_executor(agent):
    with ProcessPoolExecutor(1, get_context("spawn")) as executor:
        return in_a_tournament(agent, executor=executor)


def in_the_widget(agent):
    widget = GameWidget(START, agent, review=False)
    while not widget.game.is_over and not widget._view["error"]:
        widget.play(first(widget.game))
    return widget.transcript, widget._view["error"] or None


def in_the_terminal(agent):
    game, printed = othello(START), io.StringIO()
    try:
        with contextlib.redirect_stdout(printed):
            terminal.play(game, first, agent)
    except (Exception, SystemExit):
        return game.transcript(), printed.getvalue()
    return game.transcript(), None


def in_an_environment(agent):
    env = OthelloEnv(agent, size=4)
    env.reset(seed=1)
    try:
        while not env.game.is_over:
            env.step(env.action_masks().argmax())
    except (Exception, SystemExit) as error:
        return (
            "4x4;b1",
            f"{type(error).__name__}: {error}",
        )  # A step that fails is not made.
    return env.game.transcript(), None


IN_TOURNAMENTS = [
    pytest.param(in_a_tournament, marks=pytest.mark.slow),
    without_a_process,
    pytest.param(on_an_executor, marks=pytest.mark.slow),
]
everywhere = pytest.mark.parametrize(
    "play", [*IN_TOURNAMENTS, in_the_widget, in_the_terminal, in_an_environment]
)


@everywhere
@pytest.mark.parametrize("name", RIGHT)
def test_a_right_agent_plays_the_same_game(play, name, tmp_path):
    assert play(saved(tmp_path / "agent", RIGHT[name])) == (first_moves(), None)


@everywhere
@pytest.mark.parametrize("name", FAULTY)
def test_a_faulty_agent_is_stopped_with_the_same_words(play, name, tmp_path):
    source, kind, words = FAULTY[name]
    transcript, fault = play(saved(tmp_path / "agent", source))
    assert (transcript, words in fault) == ("4x4;b1", True), fault
    if play in (in_a_tournament, without_a_process, on_an_executor):
        assert fault.startswith(kind)


@everywhere
def test_every_form_of_a_player_is_taken(play, tmp_path):
    class First:
        def __call__(self, position):
            return position.legal_moves()[0]

    path = saved(tmp_path / "agent", RIGHT["file at load"])
    for form in [First, First(), path, str(path), f"{path}:choose", FilePlayer(path)]:
        assert play(form) == (first_moves(), None)
    assert play(7) == play("level7") == play(np.int64(7)) == play(players.EnginePlayer(7))


@everywhere
@pytest.mark.parametrize("name", [None, "choose"])
def test_an_agent_runs_in_its_own_folder(play, name, tmp_path, monkeypatch):
    (tmp_path / "place.txt").write_text("99")
    monkeypatch.chdir(tmp_path)
    agent = FilePlayer(saved(tmp_path / "agent", RIGHT["file in a move"]), name)
    assert (play(agent), os.getcwd()) == ((first_moves(), None), str(tmp_path))


def test_two_files_keep_their_own_modules_and_leave_the_callers_alone(tmp_path, monkeypatch):
    last = {"helper.py": "def first(position): return position.legal_moves()[-1]"}
    mine = saved(tmp_path / "mine", "", **{"helper.py": "first = None"})
    monkeypatch.syspath_prepend(mine.parent)
    monkeypatch.setitem(sys.modules, "helper", helper := __import__("helper"))
    black = saved(tmp_path / "black", RIGHT["module in a move"])
    white = saved(tmp_path / "white", RIGHT["module in a move"], **last)
    path, played, expected = sys.path.copy(), othello(START), othello(START)
    terminal.play(played, black, white)
    terminal.play(expected, first, lambda position: position.legal_moves()[-1])
    assert played == expected
    assert (sys.modules.pop("helper"), sys.path) == (helper, path)


def drawing(number):
    return f"def choose(p): return p.legal_moves()[{number} % len(p.legal_moves())]"


AGENTS = {
    **{name: source for name, (source, _, _) in FAULTY.items()},
    **{name: RIGHT[name] for name in ("prints", "file at load", "file in a move", "module")},
    "teacher's file": f"open('teacher.txt')\ndef choose(position): return {FIRST}",
    "random": "import random\n" + drawing("random.randrange(99)"),
    "numpy": "import numpy\n" + drawing("numpy.random.randint(99)"),
    "counts": "import helper\n" + drawing("next(helper.counter)"),
    "asks": "from builtins import input as ask\ndef choose(position): return ask()",
    "syntax": "def choose(:",
    "deep": "import sys\nsys.setrecursionlimit(90)\n" + RIGHT["function"],
}


@pytest.mark.slow
def test_a_tournaments_marks_do_not_depend_on_processes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "teacher.txt").touch()
    for name, source in AGENTS.items():
        own = {"helper.py": "import itertools\ncounter = itertools.count()"}
        saved(tmp_path / "class" / name, source, **own if name == "counts" else {})
    entrants = {name: tmp_path / "class" / name / "agent.py" for name in AGENTS}

    def marked(processes):
        options = {"games": 4, "size": 6, "seed": 1, "seconds_per_move": 60}
        output = f"out-{processes}"
        result = tournament(
            entrants, against={"baseline": 2}, processes=processes, output=output, **options
        )
        faults = [(one.player, one.kind, one.reason) for one in result.forfeits]
        printed = [effort.printed for game in result.games for effort in game.efforts]
        transcripts = [game.transcript for game in result.games]
        return csv_rows(tmp_path / output / "marks.csv"), faults, printed, transcripts

    before = random.getstate(), repr(np.random.get_state()), sys.getrecursionlimit()
    apart, together = marked(True), marked(False)
    assert apart == together
    forfeited = {row["name"] for row in apart[0] if row["forfeits"] == "4"}
    assert forfeited == {*FAULTY, "teacher's file", "asks", "syntax"}
    assert (random.getstate(), repr(np.random.get_state()), sys.getrecursionlimit()) == before
    assert (sys.modules["othello.search"], os.getcwd()) == (search, str(tmp_path))
    assert callable(players.EnginePlayer)


@pytest.mark.slow
@pytest.mark.parametrize("processes", [True, False])
@pytest.mark.parametrize(
    ("source", "reasons"),
    [
        ("def choose(position):\n    while True: pass", ["took over 0.5 s for a move"]),
        (f"def choose(position):\n    yield {FIRST}\n    while True: pass", []),
        ("while True: pass", ["took over 2 s to load"]),
    ],
    ids=["move", "generator", "load"],
)
def test_an_endless_loop_meets_the_same_limit(processes, source, reasons, tmp_path):
    sides = {"it": saved(tmp_path / "agent", source), "greedy": "greedy"}
    limits = {"seconds_per_move": 0.5, "seconds_to_load": 2}
    result = tournament(sides, games=1, size=4, opening_plies=2, processes=processes, **limits)
    assert [forfeit.reason for forfeit in result.forfeits] == reasons


@pytest.mark.parametrize(
    "take",
    [
        lambda given: tournament({"a": given, "b": 1}),
        lambda given: GameWidget(opponent=given),
        lambda given: terminal.play(othello(), given),
        OthelloEnv,
    ],
    ids=["tournament", "widget", "terminal", "environment"],
)
def test_what_is_no_player_is_refused_alike(take):
    with pytest.raises(OthelloError, match=r"'clever' is no built-in player.*FILE\.py"):
        take("clever")
    with pytest.raises(TypeError, match="must be callable, not float"):
        take(1.5)


def test_a_machine_that_is_out_of_threads_costs_nobody_a_game(monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    with pytest.raises(OthelloError, match="no game could be played: can't start new thread"):
        tournament({"a": first, "b": 2}, games=2, processes=False, progress=False)


@everywhere
@pytest.mark.parametrize(
    "look", ["os.path.getsize('place.txt')", "os.listdir('parts')", "os.chdir('parts')"]
)
def test_a_named_agent_finds_what_is_beside_it_however_it_looks(play, look, tmp_path):
    path = saved(tmp_path / "agent", f"import os\n{look}\n{RIGHT['function']}")
    (tmp_path / "agent/parts").mkdir()
    assert play(f"{path}:choose") == (first_moves(), None)


@pytest.mark.parametrize("play", IN_TOURNAMENTS)
def test_an_agent_may_ask_a_file_from_another_thread(play, tmp_path):
    adviser = FilePlayer(saved(tmp_path / "adviser", RIGHT["function"]))

    def agent(position):
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(adviser, position).result()

    assert play(agent) == (first_moves(), None)


def test_a_file_that_is_called_directly_runs_in_the_callers_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    FilePlayer(saved(tmp_path / "agent", f"open('log', 'w').close()\n{RIGHT['function']}"))(START)
    assert (tmp_path / "log").exists()


def test_a_log_that_an_agent_set_up_is_not_lost_afterwards(capsys):
    def agent(position):
        if not logging.getLogger("agent").handlers:
            logging.getLogger("agent").addHandler(logging.StreamHandler())
        return position.legal_moves()[0]

    without_a_process(agent)
    logging.getLogger("agent").handlers.pop().stream.write("later")
    assert capsys.readouterr().err == "later"


@posix_only
@pytest.mark.parametrize("nth", range(1, 9))
def test_ctrl_c_while_the_process_is_being_changed_leaves_it_as_it_was(nth, monkeypatch):
    set_state, calls = random.setstate, itertools.count(1)

    def interrupted(state):
        set_state(state)
        if next(calls) == nth:
            signal.raise_signal(signal.SIGINT)

    def state():
        return random.getstate(), sys.path, sys.meta_path.copy(), signal.getsignal(signal.SIGINT)

    monkeypatch.setattr(random, "setstate", interrupted)
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        before = state()
        assert tournament({"a": first, "b": first}, processes=False).interrupted
        assert state() == before
    finally:
        signal.signal(signal.SIGINT, earlier)
