"""Paths and open files, as somewhere to put text."""

import codecs
import contextlib
import gzip
import io
import os
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO

from othello._base.streams import write_all
from othello._support.files import replacing
from othello.records._formats import PathOrFile


@contextlib.contextmanager
def sink(
    file: PathOrFile, ending: str, check: Callable[[Path], None] | None = None
) -> Iterator[Callable[[str], object]]:
    """A function that writes text. `ending` is for the file inside a .zip whose name has none.

    `check` sees the new file before it replaces an old one, and may raise.
    """
    if not isinstance(file, str | os.PathLike):
        is_text = isinstance(file, io.TextIOBase | codecs.StreamWriter) or hasattr(file, "encoding")
        yield file.write if is_text else lambda text: write_all(file, text.encode())
        return
    path = os.fsdecode(file)
    with contextlib.ExitStack() as stack:
        stream: IO[bytes] | gzip.GzipFile = stack.enter_context(replacing(path, check))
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
