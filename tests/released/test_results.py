"""A seed gives the games that it gave, and a stored folder of results is resumed."""

import json
import shutil
from pathlib import Path

import pytest

from released import runs
from support import CASES, csv_rows, posix_only

pytestmark = [pytest.mark.slow, posix_only]  # The stored runs name the program `python3`.


def marks_in(folder):
    """Each row of each table, without two wrong results that are now empty.

    They are `late` where no platform tells, and the rating of one who forfeited every game.
    """
    rows = csv_rows(folder / "marks.csv")
    if (folder / "games.pgn").exists():
        rows += json.loads((folder / "marks.json").read_bytes())
    for row in rows:
        if not row["id"]:
            row["late"] = None
        if "rating" in row and row["forfeits"] == row["games"]:
            row["rating"] = None
    return rows


def test_each_seed_gives_the_released_games():
    assert runs.seeded_games() == json.loads((CASES / "released/games.v2.json").read_bytes())


def resumed(name, folder):
    runs.FOLDERS[name](output=folder, resume=True, seed=7)
    stored = CASES / f"results/{name}.v2"
    assert marks_in(folder) == marks_in(stored)
    for games in stored.glob("games.pgn"):
        assert (folder / games.name).read_bytes() == games.read_bytes()
    return (folder / "progress.jsonl").read_text().splitlines()


@pytest.mark.parametrize("name", runs.FOLDERS)
def test_a_finished_folder_is_resumed_with_nothing_done_again(name, tmp_path):
    shutil.copytree(CASES / f"results/{name}.v2", tmp_path / "out")
    journal = (tmp_path / "out/progress.jsonl").read_text().splitlines()
    shutil.rmtree(tmp_path / "out/reports")
    assert resumed(name, tmp_path / "out") == journal
    for report in (CASES / f"results/{name}.v2/reports").iterdir():
        written = (tmp_path / "out/reports" / report.name).read_text(encoding="utf-8")
        assert set(report.read_text(encoding="utf-8").split("\n\n")) <= set(written.split("\n\n"))


@pytest.mark.parametrize("name", runs.FOLDERS)
def test_half_a_folder_is_finished_with_the_released_marks(name, tmp_path):
    journal = (CASES / f"results/{name}.v2/progress.jsonl").read_text().splitlines()
    half = journal[: len(journal) // 2]
    (tmp_path / "progress.jsonl").write_text("\n".join(half))
    finished = resumed(name, tmp_path)
    assert (finished[: len(half)], len(finished)) == (half, len(journal))


def test_a_journal_keeps_the_square_of_an_illegal_move(tmp_path):
    journal = shutil.copy(CASES / "results/class-tournament.v3/progress.jsonl", tmp_path)
    stored = Path(journal).read_bytes()
    result = runs.class_tournament(output=tmp_path, resume=True, seed=7)
    assert {one.square for one in result.forfeits if one.player == "roe"} == {"a1"}
    assert Path(journal).read_bytes() == stored
