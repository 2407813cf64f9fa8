"""Writes files and folders whole or not at all."""

import contextlib
import errno
import os
import shutil
import uuid
from collections.abc import Iterator, Mapping
from pathlib import Path


def _staging_beside(path: Path) -> Path:
    return path.with_name(f".othello-{uuid.uuid4().hex}")


@contextlib.contextmanager
def _blaming(path: str | os.PathLike[str]) -> Iterator[None]:
    """Make an error name the path that the user gave, not the staging one."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def write_files(folder: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode(errors="backslashreplace"))


@contextlib.contextmanager
def new_folder(folder: str | os.PathLike[str]) -> Iterator[Path]:
    """A hidden folder to fill, which becomes `folder` on success. That must be new or empty."""
    target = Path(folder).resolve()
    exists = target.exists()
    if exists and (not target.is_dir() or any(target.iterdir())):
        reason = "already exists; give a new or empty folder"
        raise FileExistsError(errno.EEXIST, reason, os.fspath(folder))
    # An empty folder is filled and not replaced, since it may be someone's working directory.
    staging = _staging_beside(target / "child" if exists else target)
    with _blaming(folder):
        staging.mkdir(parents=True)
    try:
        yield staging
        with _blaming(folder):
            if exists:
                for entry in list(staging.iterdir()):
                    entry.rename(target / entry.name)
            else:
                staging.rename(target)
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def save(files: Mapping[str, str], *, overwrite: bool) -> None:
    """Write each text to its path. None is put in place until all have been written."""
    staged = {}
    try:
        for name, text in files.items():
            if os.path.lexists(name) and not (overwrite and os.path.isfile(name)):
                raise FileExistsError(errno.EEXIST, "already exists; give a new name", name)
            target = Path(name).resolve()
            staged[target] = _staging_beside(target)
            with _blaming(name):
                write_files(target.parent, {staged[target].name: text})
        for target, staging in staged.items():
            with _blaming(target):
                staging.replace(target)
    finally:
        for staging in staged.values():
            with contextlib.suppress(OSError):
                staging.unlink()
