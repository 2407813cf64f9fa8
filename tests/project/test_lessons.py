import runpy

import nbformat
import pytest
from nbclient import NotebookClient

from support import ROOT

LESSONS = ROOT / "docs/notebooks"
each_lesson = pytest.mark.parametrize(
    "lesson", sorted(LESSONS.glob("*.ipynb")), ids=lambda f: f.stem
)


@each_lesson
def test_a_lesson_runs_from_any_folder_and_leaves_nothing_there(lesson, tmp_path):
    notebook = nbformat.read(lesson, as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("image/svg+xml" in output.get("data", {}) for output in outputs)
    assert list(tmp_path.iterdir()) == []


@each_lesson
def test_the_student_version_is_up_to_date_and_has_no_answers(lesson):
    student_version = runpy.run_path(LESSONS / "make_student_versions.py")["student_version"]
    stored = LESSONS / "student" / lesson.name
    assert nbformat.read(stored, as_version=4) == student_version(lesson)
    text, answers = (file.read_text(encoding="utf-8") for file in (stored, lesson))
    assert "SOLUTION" not in text
    assert text.count("your code goes here") == answers.count("BEGIN SOLUTION") > 0
