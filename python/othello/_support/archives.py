"""Reads zips and tars, whose damage is reported in one way, and makes zips."""

import contextlib
import functools
import io
import zipfile
from collections.abc import Callable, Iterator, Mapping
from typing import IO, NamedTuple, cast

from othello import OthelloError, ParseError
from othello._support.files import is_shortage

_UNIX = 3


class Member(NamedTuple):
    name: str
    size: int
    open: Callable[[], IO[bytes]]


def members(archive: IO[bytes], *, is_tar: bool = False) -> Iterator[Member]:
    """Yield each regular file, and no folder or link. Read them within `damage_reported`."""
    if is_tar:
        import tarfile

        with tarfile.open(fileobj=archive) as tar:
            for entry in filter(tarfile.TarInfo.isfile, tar):
                content = cast(Callable[[], IO[bytes]], functools.partial(tar.extractfile, entry))
                yield Member(entry.name, entry.size, content)
    else:
        zipped = zipfile.ZipFile(archive)
        for info in zipped.infolist():
            if not info.filename.endswith(("/", "\\")):
                yield Member(info.filename, info.file_size, functools.partial(zipped.open, info))


def zipped(files: Mapping[str, str | bytes]) -> bytes:
    """Make a zip of the files. One that starts with #! can be run once it is unpacked."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in files.items():
            member = zipfile.ZipInfo(name)
            mode = 0o100755 if text[:2] in ("#!", b"#!") else 0o100644
            member.create_system, member.external_attr = _UNIX, mode << 16
            archive.writestr(member, text, zipfile.ZIP_DEFLATED)
    return content.getvalue()


@contextlib.contextmanager
def damage_reported(message: str) -> Iterator[None]:
    """Turn the dozen unrelated exceptions that unpackers raise for bad data into ParseError."""
    try:
        yield
    except Exception as error:
        if isinstance(error, OthelloError) or is_shortage(error):
            raise
        cause = getattr(error, "strerror", None) or str(error) or "it ends too early"
        raise ParseError(f"{message}: {cause}") from None
