import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from othello import OthelloError, run_judge
from othello.teaching import export, validate
from support import run_command
from teaching.mistakes import source_of

VERIFY = shutil.which("verifyproblem", path=Path(sys.executable).parent)


@pytest.mark.skipif(not (VERIFY and shutil.which("pypy3")), reason="needs problemtools and pypy3")
def test_verifyproblem_passes_the_package_and_its_judge_minds_padding(tmp_path):
    package = export(tmp_path / "othello")
    (package / "submissions/wrong_answer").mkdir()
    wrong = "#!/usr/bin/env python3\n" + source_of("unpadded")
    (package / "submissions/wrong_answer/unpadded.py").write_text(wrong)
    # Rendering the statement needs LaTeX, which is too large to ask of everyone.
    parts = (
        [] if shutil.which("lualatex") else ["-p", "config", "validators", "data", "submissions"]
    )
    done = subprocess.run([VERIFY, package, *parts], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "0 errors" in done.stdout


def test_plain_files_fill_an_empty_folder(tmp_path):
    assert run_command("export", "--format", "plain", ".", cwd=tmp_path).returncode == 0
    inputs = list(tmp_path.glob("*.in"))
    assert len(list(tmp_path.iterdir())) == 2 * len(inputs) > 20
    for path in inputs:
        assert validate(path.read_bytes())
        assert path.with_suffix(".out").read_bytes().decode() == run_judge(path.read_bytes())


def test_nothing_is_overwritten(tmp_path):
    (tmp_path / "mine.txt").write_text("kept")
    for target in (tmp_path, tmp_path / "mine.txt"):
        with pytest.raises(FileExistsError, match="new or empty"):
            export(target, format="plain")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["kept"]


def test_a_failed_write_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("othello.teaching._export.export._plain", lambda seed: {"a": "", "a/b": ""})
    with pytest.raises(FileExistsError):
        export(tmp_path / "tests", format="plain")
    assert list(tmp_path.iterdir()) == []


def test_bad_arguments(tmp_path):
    with pytest.raises(OthelloError, match="only a-z and 0-9"):
        export(tmp_path / "My-Problem")
    with pytest.raises(OthelloError, match="icpc and plain"):
        export(tmp_path / "a", format="zip")
