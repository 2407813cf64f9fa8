"""A stored folder of results is resumed, and keeps the marks of work that has not changed."""

import json
import random
import shutil
from pathlib import Path

import pytest

from othello import OthelloError
from othello.arena import FilePlayer, tournament
from othello.players import EnginePlayer
from othello.teaching import Assignment, grade_class
from support import CASES, csv_rows, posix_only, run_command, write_files
from teaching.mistakes import RIGHT

pytestmark = [pytest.mark.slow, posix_only]  # The stored runs name the program `python3`.
AGENTS, SOLUTIONS = CASES / "released/agents", CASES / "released/solutions"
TWINS, COURSE = CASES / "released/twins", CASES / "results/assignment"
FEWEST, OWN_TESTS = CASES / "results/fewest", CASES / "results/own-tests"
# Each stored folder, and the command that resumes it. Those of version 2 do not store every flag.
FOLDERS = {
    "marking.v2": ["grade", "--class", SOLUTIONS, "--time-limit=30"],
    "marking-by-command.v2": ["grade", "--class", SOLUTIONS, "--time-limit=30", "python3", "{}"],
    "class-tournament.v2": ["tournament", "--class", AGENTS],
    "marking.v3": ["grade", "--class", SOLUTIONS],
    "marking-by-command.v3": ["grade", "--class", SOLUTIONS],
    "class-round-robin.v3": ["tournament", "--class", TWINS],
    "assignment/marks": ["assignment", "mark", COURSE, COURSE / "class"],
    "fewest/marks": ["assignment", "mark", FEWEST, FEWEST / "class"],
    "assignment/marks.v4": ["assignment", "mark", COURSE, COURSE / "class"],
    "own-tests/marks.v4": ["assignment", "mark", OWN_TESTS, OWN_TESTS / "class"],
}


@pytest.fixture
def out(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "out"


def marks_in(folder):
    return [(row["name"], row["id"], row["score"]) for row in csv_rows(folder / "marks.csv")]


def entries_in(folder, name="progress.jsonl"):
    return list(map(json.loads, (folder / name).read_text().splitlines()[1:]))


def isolation_in(folder):
    """It is "unknown" for a result of the first version, and so shows that nothing ran again."""
    return {entry["result"]["isolation"] for entry in entries_in(folder)}


@pytest.mark.parametrize("name", FOLDERS)
def test_a_folder_keeps_its_marks_with_nothing_done_again(name, out):
    stored = CASES / "results" / name
    shutil.copytree(stored, out)
    for _ in range(2):
        done = run_command(*FOLDERS[name], "-o", out, "--resume")
        assert (done.returncode, marks_in(out)) == (0, marks_in(stored)), done.stderr
        if name.endswith("v4"):
            assert entries_in(out) == entries_in(stored)
        else:
            assert isolation_in(out) == {"unknown"}
            assert entries_in(out, "progress.v1.jsonl") == entries_in(stored)


@pytest.mark.parametrize("name", FOLDERS)
def test_half_a_folder_is_finished(name, out):
    shutil.copytree(CASES / "results" / name, out)
    lines = (out / "progress.jsonl").read_text().splitlines()
    (out / "progress.jsonl").write_text("\n".join(lines[: 1 + len(lines) // 2]))
    assert run_command(*FOLDERS[name], "-o", out, "--resume").returncode == 0
    assert len(entries_in(out)) >= len(lines) // 2 + 1
    assert len(marks_in(out)) == len(marks_in(CASES / "results" / name))


def test_changed_work_and_changed_limits_are_marked_again(out):
    shutil.copytree(CASES / "results/marking.v3", out)
    work = shutil.copytree(SOLUTIONS, Path("class"))
    write_files(work, {"cy_203_9003_main.py": RIGHT})
    reports = grade_class(work, output=out, resume=True)
    assert [report.score for report in reports.values()] == [20, 15, 20]
    assert [one["result"]["isolation"] for one in entries_in(out)].count("unknown") == 2

    shutil.copytree(CASES / "results/class-tournament.v2", "other")
    Assignment.load("other", limits={"seconds_per_move": 50}).mark(AGENTS, "other", resume=True)
    assert "unknown" not in isolation_in(Path("other"))


def test_a_student_who_is_not_in_the_download_keeps_their_mark(out):
    shutil.copytree(CASES / "results/marking.v1", out)
    work = write_files(Path("late"), {"b.py": RIGHT})
    for _ in range(2):
        reports = grade_class(work, output=out, resume=True, time_limit=20)
        assert [report.score for report in reports.values()] == [50, 100]
        assert "not padded" in str(reports["a"])


def test_a_folder_without_its_limits_is_not_marked_again_with_others(out):
    shutil.copytree(CASES / "results/marking.v2", out)
    with pytest.raises(OthelloError, match="would replace every mark"):
        grade_class(SOLUTIONS, output=out, resume=True)
    assert entries_in(out) == entries_in(CASES / "results/marking.v2")


def test_a_folder_that_does_not_name_its_baselines_is_no_round_robin(out):
    shutil.copytree(CASES / "results/class-tournament.v3", out)
    done = run_command("tournament", "--class", AGENTS, "-o", out, "--resume")
    assert (done.returncode, "give --against again" in done.stderr) == (2, True)


@pytest.mark.parametrize(("name", "games"), [("with-options", 24), ("class-tournament.v3", 16)])
def test_a_class_that_tournament_marked_is_resumed_by_an_assignment(name, games, out):
    shutil.copytree(CASES / "results" / name, out)
    marks = [{"against": player, "points": 50} for player in ("random", 2)]
    reports = Assignment.load(out, marks=marks).mark(AGENTS, out, resume=True)
    assert (len(entries_in(out)), isolation_in(out)) == (games, {"unknown"})
    forfeits = [game.forfeit for game in reports["roe"].marks[0].games if game.forfeit]
    assert {(one.player, one.kind) for one in forfeits} == {("roe", "illegal_move")}


def round_robin(**options):
    """A stored folder knows each function by its source, so those lines must not change."""
    file = FilePlayer(AGENTS / "doe_101_9001_agent.py", "choose")
    file.path = Path(file.path.name)  # Its path tells it from another, and no machine's is stored.
    players = {
        "level": 3,
        "function": lambda position: random.choice(position.legal_moves()),
        "file": file,
        "seeded": EnginePlayer(depth=2, seed=4),
        "=lost": lambda position: None,
    }
    return tournament(players, **options)


def test_a_tournament_of_named_players(out):
    stored = CASES / "results/round-robin.v2"
    shutil.copytree(stored, out)
    for _ in range(2):
        round_robin(output=out, resume=True)
        texts = [(one / "games.pgn").read_text() for one in (out, stored)]
        games = [sorted(text.replace('[OpeningPlies "4"]\n', "").split("\n\n")) for text in texts]
        assert games[0] == games[1]
        assert len(entries_in(out)) == len(entries_in(stored))
    scores = [[row["score"] for row in csv_rows(one / "marks.csv")] for one in (out, stored)]
    assert scores[0] == scores[1]


def test_an_export_from_before_a_stored_upload_does_not_send_its_marks_again(out):
    shutil.copy(FEWEST / "grades.csv", "grades.csv")
    shutil.copytree(FEWEST / "marks", out, copy_function=shutil.copy)
    write_files(Path(), {"late.csv": "id,change\n101,-1"})
    flags = ["-o", out, "--resume", "--gradebook=grades.csv", "--adjustments=late.csv"]
    done = run_command(*FOLDERS["fewest/marks"], *flags)
    assert "export the gradebook again" in done.stderr
    assert "an adjustment changed" in done.stderr
    assert "Doe" not in (out / "upload.csv").read_text()
