"""Writes an exercise in the layout that another platform takes."""

import io
import re
import zipfile
from collections.abc import Mapping
from pathlib import Path

from othello import OthelloError
from othello._support.arguments import (
    ArgumentError,
    checked_visibility,
    positive_number,
    whole_number,
)
from othello._support.files import PathLike, write_new_files, write_new_folder
from othello.teaching._export.autograder import autograder_files
from othello.teaching._export.problem import domjudge_files, icpc_files, plain_files
from othello.teaching._export.starters import starter_files

_FORMATS = ("icpc", "plain", "domjudge", "gradescope", "agent")


def export(
    folder: PathLike,
    *,
    format: str = "icpc",
    seed: int = 0,
    wheel: PathLike | None = None,
    visibility: str = "visible",
    points: float = 100,
) -> Path:
    """Write an exercise to a new or empty `folder`, or a new zip, and return its path.

    `"icpc"` is a problem package, `"plain"` is NAME.in and NAME.out, and `"agent"` is a page and
    starter agents. `"domjudge"` and `"gradescope"` are the zips that those take. Gradescope's has
    `points`, a `visibility`, and this package: the `wheel` if one is given, else the installed one.
    """
    if format not in _FORMATS:
        raise ArgumentError(f"there is no format {format!r}; the formats are {', '.join(_FORMATS)}")
    if format != "gradescope" and (wheel, visibility, points) != (None, "visible", 100):
        raise ArgumentError("a wheel, a visibility and points are only for gradescope")
    seed, path = whole_number(seed, "seed"), Path(folder)
    if format == "domjudge":
        return _write_zip(path, domjudge_files(seed))
    if format == "gradescope":
        points = positive_number(points, "points", 10**6)
        return _write_zip(
            path, autograder_files(seed, points, checked_visibility(visibility), wheel)
        )
    if format == "icpc" and not re.fullmatch("[a-z0-9]+", name := path.resolve().name):
        raise OthelloError(
            f"an ICPC package's folder has only a-z and 0-9 in its name, unlike {name!r}"
        )
    if format == "agent":
        write_new_folder(folder, starter_files())
    else:
        write_new_folder(folder, icpc_files(seed) if format == "icpc" else plain_files(seed))
    return path


def _write_zip(path: Path, files: Mapping[str, str | bytes]) -> Path:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in files.items():
            member = zipfile.ZipInfo(name)
            is_script = text[:2] in ("#!", b"#!")
            member.create_system, member.external_attr = (
                3,
                (0o100755 if is_script else 0o100644) << 16,
            )
            archive.writestr(member, text, zipfile.ZIP_DEFLATED)
    if path.suffix.lower() != ".zip":
        path = Path(f"{path}.zip")
    write_new_files({str(path): content.getvalue()})
    return path
