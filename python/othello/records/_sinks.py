"""Paths and open files, as somewhere to put text."""

import codecs
import contextlib
import errno
import gzip
import io
import os
import secrets
import shutil
import zipfile
from collections.abc import Callable, Iterator
from typing import IO

from othello.records._formats import PathOrFile


@contextlib.contextmanager
def sink(file: PathOrFile, ending: str) -> Iterator[Callable[[str], object]]:
    """A function that writes text. `ending` is for the file inside a .zip whose name has none."""
    if not isinstance(file, str | os.PathLike):
        is_text = isinstance(file, io.TextIOBase | codecs.StreamWriter) or hasattr(file, "encoding")
        yield file.write if is_text else lambda text: _write_all(file, text.encode())
        return
    path = os.fsdecode(file)
    with contextlib.ExitStack() as stack:
        stream: IO[bytes] | gzip.GzipFile = stack.enter_context(_replacing(path))
        # No times are stored, so the same games give the same bytes.
        if path.lower().endswith(".gz"):
            stream = stack.enter_context(gzip.GzipFile("", "wb", 6, stream, mtime=0))
        elif path.lower().endswith(".zip"):
            name = os.path.basename(path)[: -len(".zip")]
            member = zipfile.ZipInfo(name if "." in name else f"{name}.{ending}")
            member.compress_type, member.external_attr = zipfile.ZIP_DEFLATED, 0o644 << 16
            archive = stack.enter_context(zipfile.ZipFile(stream, "w"))
            stream = stack.enter_context(archive.open(member, "w", force_zip64=True))
        yield lambda text: stream.write(text.encode())


def _write_all(file: IO[bytes], content: bytes) -> None:
    written = file.write(content)
    while isinstance(file, io.RawIOBase) and written < len(content):
        content = content[written:]
        written = file.write(content)


@contextlib.contextmanager
def _replacing(path: str) -> Iterator[IO[bytes]]:
    """A new file that takes the place of `path` only once all of it is on the disk."""
    exists = os.path.exists(path)
    if exists and not os.path.isfile(path):  # A pipe or a device has no old content to keep.
        with open(path, "wb") as stream:
            yield stream
        return
    if exists and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".othello-{secrets.token_hex(8)}.tmp")
    try:
        with open(draft, "xb") as stream:
            if exists:
                shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(draft, target)
    except OSError as error:
        if error.filename == draft:
            raise OSError(error.errno, error.strerror, path) from None
        raise
    finally:
        with contextlib.suppress(OSError):
            os.remove(draft)
