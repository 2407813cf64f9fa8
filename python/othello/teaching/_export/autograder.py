"""Gradescope's autograder: two scripts, and this package for them to install."""

import platform
import sys
import sysconfig
import zipfile
from importlib import resources
from pathlib import Path

import othello
from othello._support.arguments import ArgumentError
from othello._support.files import PathLike


def autograder_files(
    seed: int, points: float, visibility: str, wheel: PathLike | None
) -> dict[str, str | bytes]:
    scripts = resources.files("othello.teaching._export") / "gradescope"
    options = f"--seed={seed} --points={points:g} --visibility={visibility}"
    files: dict[str, str | bytes] = {
        name: (scripts / name).read_text(encoding="utf-8").replace("@OPTIONS@", options)
        for name in ("setup.sh", "run_autograder")
    }
    return files | (_installed_package() if wheel is None else _wheel(Path(wheel)))


def _wheel(path: Path) -> dict[str, bytes]:
    content = path.read_bytes()
    fits = (
        path.name.startswith("othello_engine-")
        and "manylinux" in path.name
        and "x86_64" in path.name
    )
    if not (fits and zipfile.is_zipfile(path)):
        raise ArgumentError(f"{path.name} is not a manylinux x86_64 wheel of othello-engine")
    return {path.name: content}


def _installed_package() -> dict[str, bytes]:
    is_alike = (sys.platform, platform.machine(), platform.libc_ver()[0]) == (
        "linux",
        "x86_64",
        "glibc",
    )
    if not is_alike or sysconfig.get_config_var("Py_GIL_DISABLED"):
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
