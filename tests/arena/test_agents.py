"""Programs as players, clocks, and limits."""

import itertools
import os
import re
import shutil
import subprocess
import sys
import time

import pytest

from assignment.courses import against, forfeits_in
from othello import OthelloError, Position, othello
from othello._sandbox.child import Copier
from othello.arena import FilePlayer, ProgramPlayer, tournament
from othello.players import Clock, GreedyPlayer
from othello.teaching import export
from support import run_command

pytestmark = pytest.mark.slow

AGENT = """
import sys, time
from othello import Position, square_name
for line in sys.stdin:
    squares, side, move_ms, game_ms = line.split()
    first, *others = map(square_name, Position(squares, side).legal_moves())
"""


def program(*lines):
    return ProgramPlayer([sys.executable, "-c", AGENT + "".join(f"    {line}\n" for line in lines)])


def against_greedy(player, **options):
    usual = {"games": 2, "size": 4, "seed": 1, "seconds_per_move": 30}
    return tournament({"it": player, "greedy": "greedy"}, **usual | options)


def transcripts(result):
    assert result.forfeits == []
    return [game.transcript for game in result.games]


FIRST_MOVES = transcripts(
    against_greedy(lambda position: position.legal_moves()[0], processes=False)
)


def test_the_starter_agents_are_built_and_play_as_greedy_does(tmp_path):
    folder = export(tmp_path / "start", format="agent")
    (folder / "index.html").unlink()
    for language, tool in [("cpp", "g++"), ("java", "javac")]:
        if not shutil.which(tool):
            shutil.rmtree(folder / language)
    (folder / "assignment.toml").unlink()
    for file in folder.glob("*/*"):  # An untouched starter would be no work.
        file.write_text(
            file.read_text() + ("pass\n" if file.suffix == ".py" else "class Own {};\n")
        )
    (folder / "greedy.py").write_text("from othello.players import GreedyPlayer as choose")
    reports = against(folder, 3, games=2, size=8)
    assert (forfeits_in(reports), len(reports)) == ({}, len(list(folder.iterdir())))
    assert (
        len({tuple(game.transcript for game in one.marks[0].games) for one in reports.values()})
        == 1
    )


def test_a_program_is_told_its_clocks_and_its_other_output_is_logged():
    player = program(
        "print('thinking', move_ms, game_ms)", "print('note', file=sys.stderr)", "print(first)"
    )
    result = against_greedy(player, seconds_per_game=100)
    assert transcripts(result) == FIRST_MOVES
    effort = result.games[0].efforts[result.games[0].white == "it"]
    assert "thinking 30000 100000\n" in effort.printed
    assert effort.printed.count("note") == effort.moves > 0
    assert player(Position()) == (3, 4)


def test_a_command_with_placeholders_is_run_for_each_move():
    source = "import sys, othello; print(*othello.Position(*sys.argv[1:3]).legal_moves()[0])"
    player = ProgramPlayer([sys.executable, "-c", source, "{board}", "{side}", "{seconds}"])
    assert transcripts(against_greedy(player)) == FIRST_MOVES


def thinker(then):
    def player(position):
        yield position.legal_moves()[-1]
        yield position.legal_moves()[0]
        then()

    return player


@pytest.mark.parametrize(
    "player",
    [
        program("print('best', [first, *others][-1])", "print('best', first)", "time.sleep(99)"),
        # Its answer comes only with the next question, for which it would be illegal.
        program("print('best', first)", "sys.stdin.readline()", "print('b2')"),
        thinker(lambda: time.sleep(99)),
        thinker(lambda: sum(range(10**15))),
    ],
    ids=["program", "late answer", "generator", "compiled"],
)
def test_the_best_move_so_far_counts(player):
    assert transcripts(against_greedy(player, seconds_per_move=0.4, games=1)) == FIRST_MOVES[:1]


def test_each_move_comes_off_the_clock_of_the_game():
    player = program("print('left', game_ms)", "print('best', first)", "time.sleep(99)")
    [game] = against_greedy(player, games=1, seconds_per_move=0.3, seconds_per_game=100).games
    left = [int(ms) for ms in re.findall(r"left (\d+)", game.efforts[0].printed)]
    assert len(left) == game.efforts[0].moves > 1
    assert all(before - after >= 300 for before, after in itertools.pairwise(left))


@pytest.mark.parametrize(
    ("line", "options", "kind", "words"),
    [
        ("time.sleep(99)", {"seconds_per_move": 0.3}, "timeout", "did not flush"),
        ("time.sleep(99)", {"seconds_per_game": 0.3}, "timeout", "for its game"),
        ("print('0 0')", {}, "illegal_move", "off the board"),
        ("print('b2')", {}, "illegal_move", "already taken"),
        ("sys.exit(3)", {}, "exit", "code 3"),
        ("kept = b'x' * 200_000_000; time.sleep(99)", {"memory_limit": 100}, "memory", "100 MiB"),
        ("while True: print('x' * 999)", {"seconds_per_move": 0.3}, "timeout", "took over"),
    ],
)
def test_a_programs_fault_is_a_forfeit(line, options, kind, words):
    [forfeit] = against_greedy(program(line), games=1, **options).forfeits
    assert (forfeit.player, forfeit.kind, words in forfeit.reason) == ("it", kind, True)


@pytest.mark.parametrize("processes", [True, False])
def test_a_function_gets_the_clock_and_the_game_if_it_asks(processes):
    def player(position, game, clock):
        assert isinstance(clock, Clock)
        assert (game.position, clock.move) == (position, 30)
        assert 30 < clock.game <= 100
        game.undo()
        print("chatter")
        return position.legal_moves()[0]

    result = against_greedy(player, seconds_per_game=100, processes=processes)
    assert transcripts(result) == FIRST_MOVES
    assert "chatter" in "".join(effort.printed for effort in result.games[0].efforts)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot look into a pipe")
def test_prints_stay_with_their_game_however_slowly_they_are_read(monkeypatch):
    copy_piece = Copier._copy_piece
    monkeypatch.setattr(Copier, "_copy_piece", lambda self: time.sleep(0.3) or copy_piece(self))

    def player(position):
        print("chatter")
        return position.legal_moves()[0]

    for game in against_greedy(player).games:
        own = game.efforts[game.black == "greedy"]
        assert own.printed == "chatter\n" * own.moves


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells waiting from sleeping")
def test_an_honest_agent_does_not_forfeit_on_a_busy_machine():
    core = {min(os.sched_getaffinity(0))}

    def thinks(position):
        os.sched_setaffinity(0, core)
        until = time.process_time() + 0.1
        while time.process_time() < until:
            pass
        return position.legal_moves()[0]

    spin = f"import os; os.sched_setaffinity(0, {core})\nwhile True: pass"
    load = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(5)]
    try:
        assert against_greedy(thinks, seconds_per_move=0.25, games=1).forfeits == []
    finally:
        for process in load:
            process.kill()
            process.wait()


def test_an_entrant_that_cannot_move_wins_nothing(tmp_path):
    for name, source in {
        "a": "def choose(:",
        "b": "def choose(:",
        "c": "def choose(p): pass",
    }.items():
        (tmp_path / f"{name}.py").write_text(source)
    players = {name: FilePlayer(tmp_path / f"{name}.py") for name in "abc"}
    result = tournament(players | {"greedy": GreedyPlayer()}, games=2, size=4, seed=1)
    rows = {row.name: (row.wins, row.draws, row.forfeits) for row in result.standings}
    assert rows == {"greedy": (6, 0, 0), "a": (0, 0, 6), "b": (0, 0, 6), "c": (0, 0, 6)}
    assert "Result" not in result.games[0].record().tags


@pytest.mark.parametrize(
    "entrant", ["agents/mine.py", "mine=agents/mine.py:pick", "mine=run:PYTHON agents/mine.py"]
)
def test_a_file_alone_finds_its_function_and_any_agent_opens_files_beside_it(tmp_path, entrant):
    (tmp_path / "agents").mkdir()
    (tmp_path / "agents/place.txt").write_text("0")
    (tmp_path / "agents/mine.py").write_text(
        "from math import sqrt\nPLACE = int(open('place.txt').read())\n"
        "def helper(a, b): pass\ndef pick(position): return position.legal_moves()[PLACE]\n"
        f"if __name__ == '__main__': exec({AGENT + '    print(first)'!r})"
    )
    entrant = entrant.replace("PYTHON", f'"{sys.executable}"')
    printed = run_command(
        "tournament", "greedy", entrant, "--games=1", "--size=4", cwd=tmp_path
    ).stdout
    assert ("\nmine " in printed, "forfeit of" in printed) == (True, False), printed


def test_an_unclear_file_and_a_missing_program_say_so(tmp_path):
    (tmp_path / "two.py").write_text("def one(p): pass\ndef other(p): pass")
    with pytest.raises(OthelloError, match="any of one, other; call it choose"):
        FilePlayer(tmp_path / "two.py").load()
    with pytest.raises(OthelloError, match="no program that can be run"):
        ProgramPlayer("no-such-program")


def test_openings_from_a_file_from_games_or_none(tmp_path):
    (tmp_path / "xot.txt").write_text("f5d6c3d3c4f4\nf5f6e6f4e3c5\n")
    options = {"size": 8, "games": 4, "processes": False}
    played = transcripts(against_greedy(3, openings=tmp_path / "xot.txt", **options))
    assert sorted(game[:12] for game in played) == ["f5d6c3d3c4f4"] * 2 + ["f5f6e6f4e3c5"] * 2
    assert transcripts(against_greedy("greedy", opening_plies=0, **options))[0].startswith("d3c3")
    start = othello.from_transcript("f5").position
    game = against_greedy(3, openings=[start], **options).games[0].game()
    assert (game.start, game.is_over) == (start, True)
    with pytest.raises(OthelloError, match="opening 1 has size 8"):
        against_greedy(3, openings=[start])


def test_a_dask_client_plays_programs_and_another_python_is_no_forfeit():
    distributed = pytest.importorskip("distributed")
    cluster = distributed.LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None)
    with cluster, distributed.Client(cluster) as client:
        assert transcripts(against_greedy(program("print(first)"), executor=client)) == FIRST_MOVES
        client.run(
            exec, "import othello._sandbox.jobs as m; m._versions = lambda: 'Python 2.7'", {}
        )
        with pytest.raises(OthelloError, match=r"a worker has Python 2\.7, but it needs Python 3"):
            against_greedy("random", executor=client)
