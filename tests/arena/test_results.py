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
    run_command,
    wait_for,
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
    assert [(row["name"], row["id"], row["forfeits"], row["late"]) for row in rows] == [
        ("doe", "101", "0", "no"),
        ("moe", "104", "4", "no"),
        ("poe", "103", "4", "no"),
        ("roe", "102", "4", "yes"),
    ]
    doe = marks[0]
    assert (
        doe["score"]
        == 25 * (doe["against random"] + doe["against level3"])
        == float(rows[0]["score"])
    )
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
        counts.update(json.loads(line)["key"][:2])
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
    call = ["tournament", "--class=in", "--games=3", "--workers=1", *SMALL]
    with subprocess.Popen([*OTHELLO, *call, "-o", "broken"], cwd=tmp_path) as arena:
        wait_for(
            lambda: pid.exists() and pid.read_text() and (tmp_path / "broken/games.pgn").exists()
        )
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
    assert len((tmp_path / "broken/progress.jsonl").read_text().splitlines()) == 2 + 18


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
    before = journal.read_text()
    result = tournament({"a": "greedy", "b": "random"}, **options)
    assert (result.seed, len(result.games), journal.read_text()) == (7, 2, before)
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
    with subprocess.Popen([*OTHELLO, *call], cwd=tmp_path, stdout=subprocess.DEVNULL) as arena:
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
