import csv
import importlib.util
import os
import random
import shutil
import subprocess
import sys
import sysconfig

import pytest

from othello import records, teaching
from support import LESSONS, random_game, run_command

pytestmark = pytest.mark.slow

each_lesson = pytest.mark.parametrize("name", LESSONS)

nbformat = pytest.importorskip("nbformat")


@pytest.fixture(scope="module")
def solved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("solved")
    teaching.lessons(folder, answers=True)
    return folder


def execute(notebook, folder):
    """The outputs of all the cells, run in `folder`."""
    client = pytest.importorskip("nbclient").NotebookClient
    client(notebook, resources={"metadata": {"path": folder}}).execute()
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def assert_ran_whole(notebook):
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output for output in outputs if output.output_type == "error"] == []
    assert any("image/svg+xml" in output.get("data", {}) for output in outputs)
    assert "%pip install" in notebook.cells[0].source
    assert notebook.cells[0].outputs == []


@each_lesson
@pytest.mark.skipif(bool(importlib.util.find_spec("nbgrader")), reason="nbgrader's test runs it")
def test_a_lesson_runs_from_any_folder_and_leaves_nothing_there(name, solved, tmp_path):
    notebook = nbformat.read(solved / name, as_version=4)
    execute(notebook, tmp_path)
    assert_ran_whole(notebook)
    assert list(tmp_path.iterdir()) == []


@each_lesson
def test_the_student_version_has_no_answers(name, solved, tmp_path):
    assert teaching.lessons(tmp_path) == [tmp_path / each for each in LESSONS]
    nbformat.validate(nbformat.read(tmp_path / name, as_version=4))
    text, answers = ((folder / name).read_text(encoding="utf-8") for folder in (tmp_path, solved))
    assert "SOLUTION" not in text
    assert text.count("your code goes here") == answers.count("BEGIN SOLUTION") > 0
    assert '"output_type"' not in answers


def test_lesson_3_studies_the_users_file_and_leaves_it_as_it_was(solved, tmp_path):
    rng, mine = random.Random(1), tmp_path / "mine.pgn"
    records.write(mine, [random_game(rng) for _ in range(12)])
    before = mine.read_bytes()
    notebook = nbformat.read(solved / "3-studying-games.ipynb", as_version=4)
    (cell,) = (cell for cell in notebook.cells if "\npath = None" in cell.source)
    cell.source = cell.source.replace("\npath = None", "\npath = 'mine.pgn'")
    assert any(one.get("text", "").startswith("12 games.") for one in execute(notebook, tmp_path))
    assert mine.read_bytes() == before


def test_the_command_never_replaces_a_students_work(tmp_path):
    assert run_command("lessons", tmp_path).returncode == 0
    work = tmp_path / LESSONS[0]
    work.write_text("my work")
    done = run_command("lessons", tmp_path, "--answers")
    assert done.returncode == 1
    assert f"{tmp_path}: already exists" in done.stderr
    assert work.read_text() == "my work"


@pytest.mark.timeout(900)
def test_nbgrader_gives_answers_every_point_and_blanks_none(tmp_path, monkeypatch):
    pytest.importorskip("nbgrader")
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)  # For alembic.

    def nbgrader(*arguments):
        subprocess.run([sys.executable, "-m", "nbgrader", *arguments], cwd=tmp_path, check=True)

    assert run_command("lessons", tmp_path / "source/othello", "--answers").returncode == 0
    nbgrader("generate_assignment", "othello")
    shutil.copytree(tmp_path / "release", tmp_path / "submitted/blank")
    shutil.copytree(tmp_path / "source", tmp_path / "submitted/right")
    nbgrader("autograde", "othello")
    nbgrader("export")
    with open(tmp_path / "grades.csv", newline="") as file:
        marks = {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
    assert marks == {"blank": 0, "right": 10 * len(LESSONS)}
    ran = tmp_path / "autograded/right/othello"
    assert sorted(path.name for path in ran.iterdir()) == list(LESSONS)
    for name in LESSONS:
        assert_ran_whole(nbformat.read(ran / name, as_version=4))
