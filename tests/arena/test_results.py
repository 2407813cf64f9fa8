"""What a tournament keeps: saved games, a class's folder, and resuming it."""

import json
import os
import shutil
import signal
import subprocess
from collections import Counter

import pytest

from othello import OthelloError, records
from othello.arena import tournament
from support import (
    CASES,
    OTHELLO,
    code_when_nobody_reads,
    csv_rows,
    is_gone,
    posix_only,
    reset_stop_signals,
    run_command,
    wait_for,
    write_files,
    zipped,
)

RANDOM = "import random\ndef choose(position): return random.choice(position.legal_moves())\n"
SMALL = ["--size=4", "--seed=1", "--seconds-per-move=99"]


def stalling(pid_file):
    """An agent that hangs in compiled code as White, while there is a file called `stall`."""
    return (
        f"import os, random\ndef choose(position):\n"
        f"    if position.turn == 'W' and os.path.exists({str(pid_file.with_name('stall'))!r}):\n"
        f"        print(os.getpid(), file=open({str(pid_file)!r}, 'w')); sum(range(10**15))\n"
        f"    return random.choice(position.legal_moves())\n"
    )


def test_a_class_against_baselines(tmp_path):
    download = {
        "doe_101_9001_agent.py": "print('hello <b>')\n" + RANDOM,
        "roe_LATE_102_9002_agent.py": "def choose(position): return 1 / 0",
        "poe_103_9003_notes.txt": "",
        "moe_104_9004_cheat.py": "from othello.players import named\nchoose = named('9')",
    }
    (tmp_path / "class.zip").write_bytes(zipped(download))
    call = [
        "--class=class.zip",
        "--against",
        "random",
        "level3",
        "--games=2",
        "-o",
        "out",
        "--json",
    ]
    done = run_command("tournament", *call, *SMALL, cwd=tmp_path)
    out, printed = tmp_path / "out", json.loads(done.stdout)
    assert (done.returncode, len(printed["games"])) == (0, 16)
    assert len(list(records.read(out / "games.pgn"))) == 16
    rows, marks = csv_rows(out / "marks.csv"), json.loads((out / "marks.json").read_text())
    assert [(row["name"], row["id"], bool(row["mistake"]), row["late"]) for row in rows] == [
        ("doe", "101", False, "no"),
        ("moe", "104", True, "no"),
        ("poe", "103", True, "no"),
        ("roe", "102", True, "yes"),
    ]
    doe = marks[0]
    assert doe["score"] == doe["against random"] + doe["against level3"] == float(rows[0]["score"])
    for_gradescope = json.loads((out / "gradescope/doe.json").read_text())
    assert (
        for_gradescope["score"] == doe["score"] == sum(t["score"] for t in for_gradescope["tests"])
    )
    reports = {file.stem: file.read_text(encoding="utf-8") for file in (out / "reports").iterdir()}
    assert ("hello <b>" in reports["doe"], "s a move" in reports["doe"]) == (True, True)
    assert "return 1 / 0" in reports["roe"]
    assert "no source code" in reports["poe"]


def test_games_are_played_in_rounds(tmp_path):
    tournament(
        {str(n): "random" for n in range(6)}, games=4, size=4, output=tmp_path, processes=False
    )
    played, counts = (tmp_path / "progress.jsonl").read_text().splitlines()[1:], Counter()
    for line in played:
        counts.update(json.loads(line)["result"][side] for side in ("black", "white"))
        assert max(counts.values()) - min(counts[str(n)] for n in range(6)) <= 4
    assert len(played) == 60


@posix_only
@pytest.mark.slow
def test_resume_after_kill_9_with_a_late_entrant_equals_an_unbroken_run(tmp_path):
    pid = tmp_path / "pid"
    (tmp_path / "in").mkdir()
    for name, source in {"a": RANDOM, "c": RANDOM, "d": stalling(pid)}.items():
        (tmp_path / f"in/{name}.py").write_text(source)
    (tmp_path / "stall").touch()
    call = ["tournament", "--class=in", "--games=4", "--workers=1", "--no-isolate", *SMALL]
    with subprocess.Popen([*OTHELLO, *call, "-o", "broken"], cwd=tmp_path) as arena:
        journal = tmp_path / "broken/progress.jsonl"
        wait_for(lambda: pid.exists() and pid.read_text() and journal.exists())
        arena.kill()
    wait_for(lambda: is_gone(int(pid.read_text())))
    kept = (tmp_path / "broken/progress.jsonl").read_text()
    (tmp_path / "broken/progress.jsonl").write_text(kept + '\n{"key": ["cut sho')
    (tmp_path / "stall").unlink()
    (tmp_path / "in/b.py").write_text(RANDOM)
    assert run_command(*call, "-o", "broken", "--resume", cwd=tmp_path).returncode == 0
    assert run_command(*call, "-o", "whole", cwd=tmp_path).returncode == 0
    for name in ("games.pgn", "marks.csv"):
        assert (tmp_path / "broken" / name).read_text() == (tmp_path / "whole" / name).read_text()
    # The settings, the line that was cut short, and each game once.
    assert len((tmp_path / "broken/progress.jsonl").read_text().splitlines()) == 2 + 24


def test_resume_replays_a_changed_player_and_refuses_other_rules(tmp_path):
    shutil.copytree(CASES / "results/tournament.v1", tmp_path / "out")
    options = {
        "games": 2,
        "size": 4,
        "output": tmp_path / "out",
        "resume": True,
        "processes": False,
    }
    journal = tmp_path / "out/progress.jsonl"
    result = tournament({"a": "greedy", "b": "random"}, **options)
    assert (result.seed, len(result.games), len(journal.read_text().splitlines())) == (7, 2, 3)
    assert result.games[0].transcript in (tmp_path / "out/progress.v1.jsonl").read_text()
    tournament({"a": 3, "b": "random"}, **options)
    assert len(journal.read_text().splitlines()) == 5
    with pytest.raises(OthelloError, match="other seconds_per_move"):
        tournament({"a": 3, "b": "random"}, seconds_per_move=1, **options)
    with pytest.raises(OthelloError, match="b played in the earlier run"):
        tournament({"a": 3, "c": "random"}, **options)


@posix_only
@pytest.mark.parametrize(
    ("stop", "name"), [("SIGTERM", "g.pgn"), ("SIGHUP", "g.csv"), ("SIGKILL", "g.ggf")]
)
def test_saved_games_outlive_a_signal_and_a_busy_player_does_not(tmp_path, stop, name):
    pid = tmp_path / "pid"
    (tmp_path / "a.py").write_text(stalling(pid))
    (tmp_path / "stall").touch()
    call = ["tournament", "a.py", "greedy", "--workers=1", f"--save={name}", *SMALL]
    with subprocess.Popen(
        [*OTHELLO, *call],
        cwd=tmp_path,
        stdout=subprocess.DEVNULL,
        preexec_fn=reset_stop_signals,
    ) as arena:
        wait_for(lambda: pid.exists() and pid.read_text() and (tmp_path / name).exists())
        arena.send_signal(getattr(signal, stop))
    assert arena.returncode in (128 + getattr(signal, stop), -signal.SIGKILL)
    wait_for(lambda: is_gone(int(pid.read_text())))
    assert [game.black for game in records.read(tmp_path / name)] == ["a"]


@posix_only
def test_a_closed_pipe_loses_no_games_and_a_bad_destination_is_found_first(tmp_path):
    call = ["tournament", "random", "greedy", *SMALL]
    assert code_when_nobody_reads(*call, "--save=g.csv", cwd=tmp_path) == 0
    assert len(list(records.read(tmp_path / "g.csv"))) == 10
    os.mkdir(tmp_path / "folder.pgn")
    done = run_command(*call, "--games=1000000", "--save=folder.pgn", cwd=tmp_path)
    assert (done.returncode, "Is a directory" in done.stderr) == (1, True)


def files_in(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}


@pytest.mark.parametrize("openings", [["--opening-plies=3"], ["--openings=book.txt"]])
def test_a_resumed_run_takes_every_setting_from_its_folder(openings, tmp_path):
    engine = "from othello.players import EnginePlayer\nchoose = EnginePlayer(2)"
    write_files(tmp_path, {"in/a.py": engine, "book.txt": "b1\nd3\n"})
    limits = ["--seconds-per-move=77", "--seconds-per-game=999", "--memory-limit=2000"]
    flags = ["--against", "random", "l=level3", "--games=12", "--size=4", "--allow-othello"]
    call = ["tournament", "--class=in", "-o", "out"]
    assert run_command(*call, *flags, *limits, *openings, cwd=tmp_path).returncode == 0
    before = files_in(tmp_path / "out")
    done = run_command(*call, "--resume", cwd=tmp_path)
    assert (done.returncode, "forfeit of" in done.stdout) == (0, False)
    assert files_in(tmp_path / "out") == before


def test_a_resumed_run_may_grow_but_never_shrinks(tmp_path):
    options = {"output": tmp_path, "resume": True, "processes": False}
    players = {"a": "random", "b": "greedy"}
    tournament(players, games=2, size=4, seconds_per_move=None, **options)
    assert len(tournament(players, games=14, **options).games) == 14
    assert len(tournament(players, **options).games) == 14
    before = files_in(tmp_path)
    with pytest.raises(OthelloError, match="would lose games: it has more than 10 games"):
        tournament(players, games=10, **options)
    with pytest.raises(OthelloError, match=r"would lose games: . and . have met in it"):
        tournament(players, against={"c": 1}, **options)
    with pytest.raises(OthelloError, match="other size"):
        tournament(players, size=8, **options)
    assert files_in(tmp_path) == before


def test_a_baselines_file_is_not_looked_for_in_another_folder(tmp_path):
    first = "def choose(position): return position.legal_moves()[0]"
    write_files(tmp_path, {"a/base.py": first, "b/base.py": "def choose(position): pass"})
    call = ["tournament", "greedy", "--size=4", "--games=2", "-o", "../out", "--resume"]
    assert run_command(*call, "--against=base.py", cwd=tmp_path / "a").returncode == 0
    before = files_in(tmp_path / "out")
    assert run_command(*call, cwd=tmp_path / "b").returncode == 0
    saving = run_command(*call, "--save=../out/marks.csv", cwd=tmp_path / "a")
    assert "will hold the marks" in saving.stderr
    assert run_command(*call, cwd=tmp_path / "a").returncode == 0
    assert files_in(tmp_path / "out") == before


@posix_only
def test_a_folder_is_used_by_one_run_at_a_time(tmp_path):
    pid = tmp_path / "pid"
    write_files(tmp_path, {"a.py": stalling(pid), "stall": "", "in/a.py": ""})
    call = ["tournament", "a.py", "greedy", "--workers=1", "--games=2", "-o", "out", *SMALL]
    with subprocess.Popen([*OTHELLO, *call], cwd=tmp_path) as first:
        wait_for(lambda: pid.exists() and pid.read_text())
        others = [call, [*call, "--resume"], ["grade", "--class=in", "-o", "out"]]
        refused = [run_command(*other, cwd=tmp_path) for other in others]
        first.kill()
    assert {(done.returncode, "another run is using out" in done.stderr) for done in refused} == {
        (1, True)
    }
    (tmp_path / "stall").unlink()
    assert run_command(*call, "--resume", cwd=tmp_path).returncode == 0


@pytest.mark.parametrize(
    "flags",
    [
        ["--openings=books/book.pgn", "--save=books/../books/book.pgn"],
        ["--openings=books", "--save=books/new.pgn"],
        ["--openings=.", "-o", "out"],
    ],
)
def test_the_openings_are_neither_replaced_nor_added_to(flags, tmp_path):
    write_files(tmp_path, {"books/book.pgn": "1. f5 d6 *\n"})
    done = run_command("tournament", "random", "greedy", *flags, cwd=tmp_path)
    assert (done.returncode, "read" in done.stderr.splitlines()[-1]) == (2, True)
    assert (os.listdir(tmp_path), files_in(tmp_path / "books")) == (
        ["books"],
        {"book.pgn": b"1. f5 d6 *\n"},
    )


def test_a_score_has_its_interval():
    players = {"a": "greedy", "b": lambda position: None, "c": "greedy"}
    result = tournament(players, games=10, seed=1, processes=False)
    assert result.score("a", "b") == pytest.approx((1, 0.7225, 1), abs=1e-4)
    assert result.score("a", "c") == pytest.approx((0.5, 0.2366, 0.7634), abs=1e-4)
    assert result.score("a")[0] == 0.75
    repeated = tournament(players, games=10, opening_plies=0, processes=False)
    assert repeated.score("a", "c") == pytest.approx((0.5, 0.0945, 0.9055), abs=1e-4)
    for names in (["d"], ["a", "d"], ["a", "a"]):
        with pytest.raises(OthelloError, match=r"no player 'd'|no game against a"):
            result.score(*names)


@pytest.mark.parametrize("late", ["a", "z"])
def test_a_late_player_changes_no_earlier_game(late, tmp_path):
    options = {"games": 3, "size": 4, "output": tmp_path, "resume": True, "processes": False}
    first = tournament(dict.fromkeys("mn", "random"), **options)
    later = tournament(dict.fromkeys(sorted(f"mn{late}"), "random"), **options)
    assert len(later.games) == 9
    assert set(first.games) <= set(later.games)


def test_a_class_is_refused_with_the_way_to_mark_it(tmp_path):
    with pytest.raises(TypeError, match="Assignment"):
        tournament(tmp_path)
    with pytest.raises(TypeError, match="unexpected keyword argument 'layout'"):
        tournament({"a": 1, "b": 2}, layout="plain")
