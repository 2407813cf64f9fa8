"""A seed gives the games that it gave, and a stored folder of results is resumed."""

import json
import shutil

import pytest

from released import runs
from support import CASES, posix_only

pytestmark = [pytest.mark.slow, posix_only]  # The stored runs name the program `python3`.

LASTING_FILES = ("marks.csv", "marks.json", "games.pgn")


def test_each_seed_gives_the_released_games():
    assert runs.seeded_games() == json.loads((CASES / "released/games.v2.json").read_bytes())


def resumed(name, folder):
    runs.FOLDERS[name](output=folder, resume=True, seed=7)
    for file in (CASES / f"results/{name}.v2").iterdir():
        if file.name in LASTING_FILES:
            assert (folder / file.name).read_bytes() == file.read_bytes()
    return (folder / "progress.jsonl").read_text().splitlines()


@pytest.mark.parametrize("name", runs.FOLDERS)
def test_a_finished_folder_is_resumed_with_nothing_done_again(name, tmp_path):
    shutil.copytree(CASES / f"results/{name}.v2", tmp_path / "out")
    journal = (tmp_path / "out/progress.jsonl").read_text().splitlines()
    shutil.rmtree(tmp_path / "out/reports")
    assert resumed(name, tmp_path / "out") == journal
    for report in (CASES / f"results/{name}.v2/reports").iterdir():
        assert (tmp_path / "out/reports" / report.name).read_bytes() == report.read_bytes()


@pytest.mark.parametrize("name", runs.FOLDERS)
def test_half_a_folder_is_finished_with_the_released_marks(name, tmp_path):
    journal = (CASES / f"results/{name}.v2/progress.jsonl").read_text().splitlines()
    half = journal[: len(journal) // 2]
    (tmp_path / "progress.jsonl").write_text("\n".join(half))
    finished = resumed(name, tmp_path)
    assert (finished[: len(half)], len(finished)) == (half, len(journal))
