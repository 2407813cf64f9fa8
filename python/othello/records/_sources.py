"""Paths, open files and archives, as plain streams of bytes."""

import codecs
import contextlib
import gzip
import io
import os
import posixpath
import shutil
import tempfile
import zipfile
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, replace
from typing import IO, Any, cast

from othello._base.errors import OthelloError, ParseError
from othello.records._formats import PathOrFile, file_name, format_of_file

# A format is told from this much of a file.
_HEAD = 64 * 1024
# An archive can hold itself.
_DEEPEST_ARCHIVE = 3
# WTHOR numbers its names in 16 bits, and a name takes at most 26 bytes.
_LONGEST_NAME_FILE = 16 + 26 * 2**16
# WTHOR's lists of players and of tournaments.
NAME_ENDINGS = (".jou", ".trn")
_NOT_GAMES = ("readme", "license", "licence")

Read = Callable[[int], bytes]


@dataclass(frozen=True)
class Source:
    """One unpacked file. `name_file(".jou")` gives the WTHOR name file that is beside it."""

    name: str
    read: Read
    name_file: Callable[[str], bytes]
    head: bytes = b""
    is_member: bool = False


def sources(file: PathOrFile) -> Generator[Source, None, None]:
    """The file itself, or each file in it if it is an archive. What is opened here is closed."""
    path = file_name(file)
    name = (path or "<file>").encode(errors="backslashreplace").decode()
    with contextlib.ExitStack() as stack:
        is_path = isinstance(file, str | os.PathLike)
        stream = stack.enter_context(open(str(path), "rb")) if is_path else cast(IO[Any], file)
        stream = _undecoded(stream)
        source = Source(name, _reader(stream, name), lambda ending: _beside(path, ending))
        yield from _unpacked(source, stream, 0)


def _undecoded(stream: IO[Any]) -> IO[Any]:
    """The bytes under an unread `open(path)`, whose UTF-8 is more often a default than a choice."""
    with contextlib.suppress(OSError):
        if isinstance(stream, io.TextIOWrapper) and stream.tell() == 0:
            return stream.buffer if codecs.lookup(stream.encoding).name == "utf-8" else stream
    return stream


def _reader(stream: IO[Any], name: str) -> Read:
    # `read1` hands over what a damaged archive held before it raises.
    read = stream.read1 if isinstance(stream, gzip.GzipFile | zipfile.ZipExtFile) else stream.read
    is_packed = read != stream.read

    def read_bytes(size: int) -> bytes:
        try:
            with _damage_reported(name) if is_packed else contextlib.nullcontext():
                piece = read(size)
        except UnicodeError as error:
            raise ParseError(f"{name}: {error}; open it with 'rb', or give its path") from None
        return piece.encode(errors="replace") if isinstance(piece, str) else bytes(piece)

    return read_bytes


@contextlib.contextmanager
def _damage_reported(name: str) -> Iterator[None]:
    try:
        yield
    except (OthelloError, MemoryError):
        raise
    except Exception as error:  # The unpackers raise a dozen unrelated classes for bad data.
        cause = str(error) or "it ends too early"
        raise ParseError(f"{name}: the archive is damaged or cannot be read: {cause}") from None


class _Rejoined(io.RawIOBase):
    """A source with its head put back."""

    def __init__(self, source: Source) -> None:
        self._head, self._read = io.BytesIO(source.head), source.read

    def read(self, size: int = -1) -> bytes:
        return self._head.read(size) or self._read(size)


def _with_head(source: Source) -> Source:
    """Read the head. A fault in it is put off, so that the games before the fault come first."""
    head = bytearray()
    try:
        while len(head) < _HEAD and (piece := source.read(_HEAD - len(head))):
            head += piece
    except ParseError as error:
        if not head:
            raise

        def fail(_size: int, fault: ParseError = error) -> bytes:
            raise fault

        return replace(source, head=bytes(head), read=fail)
    if len(head) < _HEAD:  # A terminal would wait for a second end of file.
        return replace(source, head=bytes(head), read=lambda _size: b"")
    return replace(source, head=bytes(head))


def _unpacked(source: Source, stream: IO[Any], depth: int) -> Iterator[Source]:
    source = _with_head(source)
    is_gzip = source.head.startswith(b"\x1f\x8b")
    if not is_gzip and not source.head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        yield source
    elif depth == _DEEPEST_ARCHIVE:
        raise ParseError(f"{source.name}: archives are read only {_DEEPEST_ARCHIVE} deep")
    elif is_gzip:
        with gzip.GzipFile(fileobj=_Rejoined(source), mode="rb") as unpacker:
            inner = cast(IO[bytes], unpacker)
            yield from _unpacked(
                replace(source, read=_reader(inner, source.name)), inner, depth + 1
            )
    elif isinstance(stream, io.BufferedReader | io.BytesIO) and stream.seekable():
        yield from _members(source, stream, depth)
    else:  # A zip's index is at its end.
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(_Rejoined(source), copy)
            yield from _members(source, copy, depth)


def _members(source: Source, stream: IO[bytes], depth: int) -> Iterator[Source]:
    with _damage_reported(source.name):
        archive = zipfile.ZipFile(stream)
    for member in archive.infolist():
        folder, base = posixpath.split(member.filename)
        if not base or _is_clutter(base) or is_name_file(base):
            continue

        def name_file(ending: str, folder: str = folder) -> bytes:
            names = [name for name in archive.namelist() if is_name_file(name, ending)]
            near = [name for name in names if posixpath.dirname(name) == folder] or names
            if not near:
                return source.name_file(ending)
            with _damage_reported(source.name), archive.open(min(near, key=_preference)) as file:
                return _name_bytes(file, source.name)

        name = f"{source.name}/{member.filename}"
        with _damage_reported(name):
            inner = archive.open(member)
        with inner:
            entry = Source(name, _reader(inner, name), name_file, is_member=True)
            yield from _unpacked(entry, inner, depth + 1)


def _is_clutter(name: str) -> bool:
    is_prose = name.lower().startswith(_NOT_GAMES) and format_of_file(name) in (None, "transcripts")
    return is_prose or name.startswith("._")


def is_name_file(path: str, endings: str | tuple[str, ...] = NAME_ENDINGS) -> bool:
    name = os.path.basename(path).lower()
    return name.removesuffix(".gz").endswith(endings) and not name.startswith("._")


def _preference(path: str) -> tuple[bool, str]:
    return not os.path.basename(path).lower().startswith("wthor."), path


def _name_bytes(file: IO[bytes], name: str) -> bytes:
    content = file.read(_LONGEST_NAME_FILE)
    if not content.startswith(b"\x1f\x8b"):
        return content
    with _damage_reported(name):
        return gzip.GzipFile(fileobj=io.BytesIO(content)).read(_LONGEST_NAME_FILE)


def _beside(path: str | None, ending: str) -> bytes:
    if path is None or not os.path.isfile(path):
        return b""
    folder = os.path.dirname(path) or os.curdir
    try:
        names = [name for name in os.listdir(folder) if is_name_file(name, ending)]
    except PermissionError:
        return b""
    paths = [found for name in names if os.path.isfile(found := os.path.join(folder, name))]
    if not paths:
        return b""
    with open(min(paths, key=_preference), "rb") as file:
        return _name_bytes(file, file.name)
