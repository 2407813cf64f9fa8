"""Writes an exercise in the layout that another platform takes."""

import json
import platform
import re
import sys
import sysconfig
import uuid
import zipfile
from collections.abc import Iterator, Mapping
from importlib import resources
from pathlib import Path

import othello
from othello import ArgumentError, OthelloError
from othello._pages import render
from othello._sandbox.limits import RUN_LIMITS
from othello._support.archives import zipped
from othello._support.arguments import (
    FULL_SCORE,
    checked_visibility,
    drawn_seed,
    positive_number,
    whole_number,
)
from othello._support.files import PathLike, write_new_files, write_new_folder
from othello.teaching._grading.report import MOST_POINTS
from othello.teaching._marking.assignment import Assignment
from othello.teaching._problem.games import JudgeInput, input_of, sample_input
from othello.teaching._suite.groups import GROUPS, inputs_of

FORMATS = ("icpc", "plain", "domjudge", "gradescope", "agent")


def export(
    folder: PathLike,
    *,
    format: str = "icpc",
    seed: int | None = None,
    wheel: PathLike | None = None,
    visibility: str = "visible",
    points: float = FULL_SCORE,
) -> Path:
    """Write an exercise to a new or empty `folder`, or a new zip, and return its path.

    `"icpc"` is a problem package, `"plain"` is NAME.in and NAME.out, and `"agent"` is a page and
    starter agents. `"domjudge"` and `"gradescope"` are the zips that those take. Gradescope's has
    `points`, a `visibility`, and this package: the `wheel` if one is given, else the installed one.
    Without a `seed`, the tests are new ones, which no student can make again.
    """
    if format not in FORMATS:
        raise ArgumentError(f"there is no format {format!r}; the formats are {', '.join(FORMATS)}")
    if format != "gradescope" and (wheel, visibility, points) != (None, "visible", FULL_SCORE):
        raise ArgumentError("a wheel, a visibility and points are only for gradescope")
    seed = drawn_seed() if seed is None else whole_number(seed, "seed")
    path = Path(folder)
    if format == "domjudge":
        return _write_zip(path, domjudge_files(seed))
    if format == "gradescope":
        points = positive_number(points, "points", MOST_POINTS)
        files = autograder_files(seed, points, checked_visibility(visibility), wheel)
        return _write_zip(path, files)
    if format == "icpc" and not re.fullmatch("[a-z0-9]+", name := path.resolve().name):
        raise OthelloError(
            f"an ICPC package's folder has only a-z and 0-9 in its name, unlike {name!r}"
        )
    if format == "agent":
        Assignment(task="agent").handout(folder)
    else:
        write_new_folder(folder, icpc_files(seed) if format == "icpc" else plain_files(seed))
    return path


def _write_zip(path: Path, files: Mapping[str, str | bytes]) -> Path:
    if path.suffix.lower() != ".zip":
        path = Path(f"{path}.zip")
    write_new_files({str(path): zipped(files)})
    return path


def _part(name: str) -> str:
    return (resources.files("othello.teaching") / "package" / name).read_text(encoding="utf-8")


def _named_inputs(seed: int) -> Iterator[tuple[str, JudgeInput]]:
    for order, group in enumerate(GROUPS, 1):
        for number, games in enumerate(inputs_of(group, seed), 1):
            yield f"{order}-{group.replace(' ', '-')}-{number}", input_of(games)


def plain_files(seed: int) -> dict[str, str]:
    files: dict[str, str] = {}
    for name, text in [("0-sample", sample_input()), *_named_inputs(seed)]:
        files |= {f"{name}.in": text, f"{name}.out": text.answer}
    return files


def icpc_files(seed: int) -> dict[str, str]:
    identity = uuid.uuid5(uuid.NAMESPACE_OID, f"othello-engine suite {seed}")
    files = {
        "problem.yaml": f"{_part('problem.yaml')}uuid: {identity}\n",
        "problem_statement/problem.en.tex": render("statement.tex"),
        "input_validators/validator.py": _part("validator.py"),
        "submissions/accepted/solution.py": _part("solution.py"),
    }
    secret = [(f"secret/{name}", text) for name, text in _named_inputs(seed)]
    for name, text in [("sample/1", sample_input()), *secret]:
        files |= {f"data/{name}.in": text, f"data/{name}.ans": text.answer}
    return files


def domjudge_files(seed: int) -> dict[str, str]:
    """DOMjudge shows no LaTeX, and allows 10 s unless it is told otherwise."""
    return icpc_files(seed) | {
        "problem.html": render("statement.html", sample=sample_input()),
        "domjudge-problem.ini": f"timelimit = {RUN_LIMITS.time:g}\n",
        ".timelimit": f"{RUN_LIMITS.time:g}\n",
    }


def autograder_files(
    seed: int, points: float, visibility: str, wheel: PathLike | None
) -> dict[str, str | bytes]:
    scripts = resources.files("othello.teaching._export") / "gradescope"
    files: dict[str, str | bytes] = {
        name: (scripts / name).read_bytes() for name in ("setup.sh", "run_autograder")
    }
    files["options.json"] = json.dumps({"seed": seed, "points": points, "visibility": visibility})
    return files | (_installed_package() if wheel is None else _wheel(Path(wheel)))


def _wheel(path: Path) -> dict[str, bytes]:
    content = path.read_bytes()
    if not (path.match("othello_engine-*manylinux*x86_64*") and zipfile.is_zipfile(path)):
        raise ArgumentError(f"{path.name} is not a manylinux x86_64 wheel of othello-engine")
    return {path.name: content}


def _installed_package() -> dict[str, bytes]:
    system = (sys.platform, platform.machine(), platform.libc_ver()[0])
    if system != ("linux", "x86_64", "glibc") or sysconfig.get_config_var("Py_GIL_DISABLED"):
        raise ArgumentError(
            "Gradescope runs Linux on x86-64, where this installation would not;"
            " give a manylinux x86_64 wheel of othello-engine"
        )
    home = Path(othello.__file__).parent
    return {
        f"package/othello/{file.relative_to(home).as_posix()}": file.read_bytes()
        for file in sorted(home.rglob("*"))
        if file.is_file() and "__pycache__" not in file.parts
    }
