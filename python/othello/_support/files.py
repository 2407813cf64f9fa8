"""Reads files within a limit, and writes files and folders whole or not at all."""

import contextlib
import errno
import os
import secrets
import shutil
import stat
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import IO, Any, TypeAlias

from othello import ArgumentError, OthelloError
from othello._base.streams import write_all

PathLike: TypeAlias = str | os.PathLike[str]

_DRAFT_PREFIX = ".othello-"


def is_shortage(error: BaseException) -> bool:
    """Whether this machine has run out of something, which is no fault of the program."""
    shortages = (errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.EAGAIN, errno.ENOSPC, errno.EDQUOT)
    if isinstance(error, OSError):
        return error.errno in shortages
    return isinstance(error, MemoryError) or "can't start new thread" in str(error)


def read_at_most(path: PathLike, mebibytes: int) -> bytes:
    with open(path, "rb") as file:
        content = file.read((mebibytes << 20) + 1)
    if len(content) > mebibytes << 20:
        raise OthelloError(f"{os.fspath(path)} is larger than the limit of {mebibytes} MiB")
    return content


@contextlib.contextmanager
def _draft_in(folder: Path, destination: PathLike) -> Iterator[Path]:
    """Yield an unused hidden path, and remove it afterwards. Errors name `destination` instead."""
    draft = folder / f"{_DRAFT_PREFIX}{secrets.token_hex(8)}.tmp"
    try:
        yield draft
    except OSError as error:
        if str(error.filename).startswith(str(draft)):
            raise OSError(error.errno, error.strerror, os.fspath(destination)) from None
        raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        with contextlib.suppress(OSError):
            draft.unlink()


@contextlib.contextmanager
def replacing(path: PathLike, check: Callable[[Path], None] | None = None) -> Iterator[IO[bytes]]:
    """A new file that takes the place of `path` only once all of it is on the disk.

    Before an old file is replaced, `check` is given the new one's path, and may raise.
    """
    exists = os.path.exists(path)
    if exists and not os.path.isfile(path):  # A pipe or a device has no old content to keep.
        with open(path, "wb") as stream:
            yield stream
        return
    if exists and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(path))
    target = Path(path).resolve()
    with _draft_in(target.parent, path) as draft:
        with open(draft, "xb") as stream:
            if exists:
                shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if exists and check is not None:
            check(draft)
        os.replace(draft, target)


def append_bytes(path: PathLike, content: bytes) -> None:
    """Add all of `content` to the file, or else none of it."""
    with open(path, "ab", buffering=0) as file:
        size = file.tell()
        try:
            write_all(file, content)
        except BaseException:
            file.truncate(size)
            raise


def check_writable(path: PathLike, shown_as: PathLike | None = None) -> None:
    """Raise now if `replacing` would, so that long work need not be done first."""
    name = os.fspath(shown_as or path)
    if os.path.isdir(path):
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), name)
    if os.path.exists(path) and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), name)
    with _draft_in(Path(path).resolve().parent, name) as draft:
        draft.write_bytes(b"\n")


def files_behind(files: Iterable[Any]) -> list[os.stat_result]:
    """Return the files on the disk that some paths or streams stand for. Others are left out."""
    found = []
    for file in files:
        with contextlib.suppress(OSError, ValueError, AttributeError):
            found.append(os.stat(file if isinstance(file, str | os.PathLike) else file.fileno()))
    return [one for one in found if stat.S_ISREG(one.st_mode)]


def is_among(file: object, others: Iterable[object]) -> bool:
    """Say whether a path or a stream is the same file as one of the `others`, under any name."""
    found = files_behind([file])
    if not found:  # `others` may be a long walk through folders.
        return False
    return any(os.path.samestat(found[0], other) for other in files_behind(others))


def refuse_to_replace_input(output: PathLike, inputs: Iterable[object]) -> None:
    if is_among(output, inputs):
        raise ArgumentError(f"it would replace {output}, which is being read; give a new name")


def remove_drafts(folder: Path) -> None:
    """Remove the half-written files that a killed run left under `folder`."""
    for draft in folder.rglob(f"{_DRAFT_PREFIX}*.tmp"):
        with contextlib.suppress(OSError):
            draft.unlink()


def write_text(path: PathLike, text: str) -> None:
    """Replace the file at `path`, making its folder if need be."""
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(text.encode(errors="backslashreplace"))


def write_new_files(files: Mapping[str, str | bytes]) -> None:
    """Write each text to its path, which must be new. If one fails, none is written."""
    with contextlib.ExitStack() as drafts:
        for path, text in files.items():
            if os.path.lexists(path):
                raise FileExistsError(errno.EEXIST, "already exists; give a new name", path)
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            file = drafts.enter_context(replacing(path))
            file.write(text.encode() if isinstance(text, str) else text)
            file.flush()


def check_unused(folder: PathLike, advice: str = "give a new or empty folder") -> None:
    """Raise unless `folder` is new or empty. Drafts that a killed run left do not count."""
    if not os.path.exists(folder):
        return
    is_folder = os.path.isdir(folder)
    if not is_folder or any(not name.startswith(_DRAFT_PREFIX) for name in os.listdir(folder)):
        raise FileExistsError(errno.EEXIST, f"already exists; {advice}", os.fspath(folder))


def write_new_folder(folder: PathLike, files: Mapping[str, str | bytes]) -> None:
    """Fill `folder`, which must be new or empty, with each text under its relative path."""
    check_unused(folder)
    target = Path(folder).resolve()
    # An empty folder is filled and not replaced, since it may be someone's working directory.
    exists = target.exists()
    with _draft_in(target if exists else target.parent, folder) as draft:
        for name, text in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            content = text.encode(errors="backslashreplace") if isinstance(text, str) else text
            (draft / name).write_bytes(content)
        if exists:
            for entry in list(draft.iterdir()):
                entry.rename(target / entry.name)
        else:
            draft.rename(target)
