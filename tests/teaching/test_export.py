import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest

from othello import OthelloError, run_judge
from othello.teaching import export, validate
from support import ROOT, run_command
from teaching.mistakes import RIGHT, source_of

pytestmark = pytest.mark.slow

IS_LIKE_GRADESCOPE = (
    platform.libc_ver()[0],
    platform.machine(),
    sys.abiflags if os.name == "posix" else "",
) == ("glibc", "x86_64", "")
VERIFY = shutil.which("verifyproblem", path=Path(sys.executable).parent)
WHEEL = next(ROOT.glob("target/tested-wheel/*abi3-manylinux*x86_64.whl"), None)
needs_wheel = pytest.mark.skipif(not WHEEL, reason="needs the wheel that tests/run.py builds")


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
    monkeypatch.setattr(
        "othello.teaching._export.export.plain_files", lambda seed: {"a": "", "a/b": ""}
    )
    with pytest.raises(FileExistsError):
        export(tmp_path / "tests", format="plain")
    assert list(tmp_path.iterdir()) == []


def test_bad_arguments(tmp_path):
    with pytest.raises(OthelloError, match="only a-z and 0-9"):
        export(tmp_path / "My-Problem")
    with pytest.raises(OthelloError, match="icpc, plain"):
        export(tmp_path / "a", format="zip")


def test_domjudges_zip_has_the_statement_as_html_and_our_time_limit(tmp_path):
    assert run_command("export", "p", "--format=domjudge", cwd=tmp_path).stderr == "Wrote p.zip\n"
    with zipfile.ZipFile(tmp_path / "p.zip") as archive:
        statement = archive.read("problem.html").decode()
        assert archive.read(".timelimit") == b"2\n"
        assert archive.read("data/sample/1.ans").decode() in statement
    assert re.findall(r"[\\$]", statement) == []
    with pytest.raises(FileExistsError):
        export(tmp_path / "p.zip", format="domjudge")


@pytest.mark.skipif(
    not (IS_LIKE_GRADESCOPE and all(map(shutil.which, ["g++", "javac", "rustc"]))),
    reason="needs Linux on x86-64 with every compiler, or setup.sh would install them",
)
@pytest.mark.skipif(
    sys.platform != "linux"
    or not os.path.exists("/usr/bin/python3")
    or subprocess.call(["/usr/bin/python3", "-c", "import ensurepip"], stderr=subprocess.DEVNULL),
    reason="needs the system's Python with venv",
)
@pytest.mark.parametrize(
    "wheel", [None, pytest.param(WHEEL, marks=needs_wheel)], ids=["installed", "wheel"]
)
def test_gradescopes_two_scripts_in_a_scratch_root(wheel):
    options = {"wheel": wheel, "visibility": "after_due_date", "points": 30}
    # Not tmp_path, which the user `nobody` could not enter.
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        root.chmod(0o755)
        shutil.unpack_archive(export(root / "a", format="gradescope", **options), root / "source")
        (root / "results").mkdir()
        (root / "submission").mkdir()
        environment = {**os.environ, "AUTOGRADER": name, "PATH": f"/usr/bin:{os.environ['PATH']}"}
        subprocess.run(["bash", root / "source/setup.sh"], env=environment, check=True)
        marks = []
        (model,) = root.glob("source/venv/lib/*/site-packages/othello/teaching/package/solution.py")
        secrets = [model, root / "source/options.json", model.parents[2] / "weights.bin"]
        secrets += [*root.glob("source/*.whl"), *root.glob("source/package/othello/__init__.py")]
        # Only root can run the work as another user.
        unread = [str(file) for file in secrets if os.geteuid() == 0]
        honest = f"import os; assert not any(os.access(file, os.R_OK) for file in {unread})\n"
        for source in (f"{honest}assert os.geteuid()\n{RIGHT}", "import othello"):
            (root / "submission/main.py").write_text(source)
            subprocess.run(["bash", root / "source/run_autograder"], env=environment, check=True)
            marks.append(json.loads((root / "results/results.json").read_text()))
    assert [mark["score"] for mark in marks] == [30, 0]
    assert {test["visibility"] for test in marks[0]["tests"]} == {"after_due_date"}
    assert "may not be used" in marks[1]["tests"][0]["output"]


def test_without_a_seed_the_secret_tests_are_new_each_time(tmp_path):
    def listing(name, **options):
        return (export(tmp_path / name, format="plain", **options) / "1-listing-1.in").read_text()

    assert listing("a") != listing("b") != listing("c", seed=0) == listing("d", seed=0)
