"""Paths, folders, open files and archives, as plain streams of bytes.

WTHOR's lists of players and tournaments lie beside its files of games, and are found here too.
"""

import codecs
import contextlib
import functools
import gzip
import io
import os
import posixpath
import tempfile
import zipfile
from collections.abc import Callable, Collection, Generator, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import IO, Any, cast

from othello._base.decoding import decode
from othello._base.errors import ParseError
from othello._base.streams import is_disk_file
from othello._core import WthorNames, wthor_name_lines
from othello._support.archives import damage_reported, members
from othello._support.text import printable
from othello.records._formats import PathOrFile, file_name, format_of_file

# A format is told from this much of a file.
_HEAD = 64 * 1024
# Small enough for the records of one piece to stay in the processor's cache.
_PIECE = 16 * 1024
# An archive can hold itself.
_DEEPEST_ARCHIVE = 3
# A zip's index is at its end, so one that is not a file on the disk must be copied there.
_LARGEST_COPIED_ZIP = 128 * 2**20
_NOT_GAMES = ("readme", "license", "licence")
_NOT_GAMES_IN_A_FOLDER = (".py", ".ipynb", ".md", ".html", ".json")
_OFFICE_FILES = ("[Content_Types].xml", "mimetype")

Read = Callable[[int], bytes]
# The ending of each list, and the bytes that a name takes in it.
SLOTS = {".jou": 20, ".trn": 26}
# WTHOR numbers its names in 16 bits.
LONGEST_NAME_FILE = 16 + 26 * 2**16


@dataclass(frozen=True)
class SourceOfBytes:
    """One unpacked file. `name_file(".jou")` gives the WTHOR name file that is beside it."""

    name: str
    read: Read
    name_file: Callable[[str], bytes]
    head: bytes = b""
    is_member: bool = False  # of a folder or an archive, where other files are no error
    is_text: bool = False  # already decoded, and so UTF-8 here

    def pieces(self) -> Iterator[bytes]:
        """Yield the whole file in pieces, starting with the head."""
        for start in range(0, len(self.head), _PIECE):
            yield self.head[start : start + _PIECE]
        while piece := self.read(_PIECE):
            yield piece


def sources(
    files: list[PathOrFile], excluded: Collection[os.stat_result] = ()
) -> Generator[SourceOfBytes, None, None]:
    """Yield each file, and each file in a folder or an archive. Close those that this opens.

    A folder is read without the `excluded` files.
    """
    beside = functools.cache(_name_file_in)
    # A list made by `glob("wthor/*")` also has the files that hold only names.
    for file in [file for file in files if not is_name_file(file_name(file) or "")] or files:
        if isinstance(file, str | os.PathLike) and os.path.isdir(file):
            for path in _files_under(os.fspath(file)):
                if not any(os.path.samestat(os.stat(path), one) for one in excluded):
                    yield from _opened(path, beside, is_member=True)
        else:
            yield from _opened(file, beside, is_member=False)


def files_in_folders(files: Iterable[PathOrFile]) -> Iterator[str]:
    """Yield the path of each file that `read` would open in the folders among `files`."""
    for file in files:
        if isinstance(file, str | os.PathLike) and os.path.isdir(file):
            yield from _files_under(os.fspath(file))


def _files_under(folder: str) -> Iterator[str]:
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.name.startswith(".") or entry.name.lower().endswith(_NOT_GAMES_IN_A_FOLDER):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _files_under(entry.path)
        elif entry.is_file() and not _is_clutter(entry.name):
            yield entry.path


def _opened(
    file: PathOrFile, beside: Callable[[str, str], bytes], is_member: bool
) -> Iterator[SourceOfBytes]:
    path = file_name(file)
    name = printable(path or "<file>", keep="")

    def name_file(ending: str) -> bytes:
        is_on_disk = path is not None and os.path.isfile(path)
        return beside(os.path.dirname(str(path)), ending) if is_on_disk else b""

    with contextlib.ExitStack() as stack:
        is_path = isinstance(file, str | os.PathLike)
        stream = stack.enter_context(open(str(path), "rb")) if is_path else cast(IO[Any], file)
        stream = _undecoded(stream)
        is_text = isinstance(stream, io.TextIOBase)
        source = SourceOfBytes(name, _reader(stream, name), name_file, b"", is_member, is_text)
        yield from _unpacked(source, stream, 0)


def _undecoded(stream: IO[Any]) -> IO[Any]:
    """Return the bytes under an unread UTF-8 text file, since UTF-8 is usually just the default."""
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


def _damage_reported(name: str) -> contextlib.AbstractContextManager[None]:
    return damage_reported(f"{name}: the archive is damaged or cannot be read")


class _Rejoined(io.RawIOBase):
    """A source with its head put back."""

    def __init__(self, source: SourceOfBytes) -> None:
        self._head, self._read = io.BytesIO(source.head), source.read

    def read(self, size: int = -1) -> bytes:
        return self._head.read(size) or self._read(size)


def _with_head(source: SourceOfBytes) -> SourceOfBytes:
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


def _unpacked(source: SourceOfBytes, stream: IO[Any], depth: int) -> Iterator[SourceOfBytes]:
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
    elif isinstance(stream, io.BytesIO) or is_disk_file(stream):
        yield from _members(source, stream, depth)
    else:
        with tempfile.TemporaryFile() as copy:
            for piece in source.pieces():
                if copy.tell() > _LARGEST_COPIED_ZIP:
                    raise ParseError(
                        f"{source.name}: a zip in a pipe or in another archive is read only up to"
                        " 128 MiB; save it as a file first"
                    )
                copy.write(piece)
            yield from _members(source, copy, depth)


def _members(source: SourceOfBytes, stream: IO[bytes], depth: int) -> Iterator[SourceOfBytes]:
    with _damage_reported(source.name):
        files = list(members(stream))
    if any(file.name in _OFFICE_FILES for file in files):
        if source.is_member:
            return
        raise ParseError(f"{source.name}: this is an office document; save it as CSV or as text")
    lists = {file.name: file for file in files if is_name_file(file.name)}

    @functools.lru_cache(maxsize=len(SLOTS))
    def name_file(folder: str, ending: str) -> bytes:
        near = [name for name in lists if posixpath.dirname(name) == folder]
        chosen = preferred(near, ending) or preferred(lists, ending)
        if chosen is None:
            return source.name_file(ending)
        with _damage_reported(source.name), lists[chosen].open() as file:
            return _name_bytes(file, source.name)

    for member in files:
        folder, base = posixpath.split(member.name)
        if _is_clutter(base):
            continue
        name = f"{source.name}/{printable(member.name, keep='')}"
        with _damage_reported(name):
            inner = member.open()
        with inner:
            names = functools.partial(name_file, folder)
            entry = SourceOfBytes(name, _reader(inner, name), names, is_member=True)
            yield from _unpacked(entry, inner, depth + 1)


def _is_clutter(name: str) -> bool:
    is_prose = name.lower().startswith(_NOT_GAMES) and format_of_file(name) in (None, "transcripts")
    return is_prose or name.startswith("._") or is_name_file(name)


def _name_bytes(file: IO[bytes], name: str) -> bytes:
    content = file.read(LONGEST_NAME_FILE)
    if not content.startswith(b"\x1f\x8b"):
        return content
    with _damage_reported(name):
        return gzip.GzipFile(fileobj=io.BytesIO(content)).read(LONGEST_NAME_FILE)


def _name_file_in(folder: str, ending: str) -> bytes:
    try:
        names = [name for name in os.listdir(folder or os.curdir) if is_name_file(name, ending)]
    except PermissionError:
        return b""
    chosen = preferred(
        filter(os.path.isfile, (os.path.join(folder, name) for name in names)), ending
    )
    if chosen is None:
        return b""
    with open(chosen, "rb") as file:
        return _name_bytes(file, chosen)


def is_name_file(path: str, endings: str | tuple[str, ...] = tuple(SLOTS)) -> bool:
    name = os.path.basename(path).lower()
    return name.removesuffix(".gz").endswith(endings) and not name.startswith("._")


def preferred(paths: Iterable[str], ending: str) -> str | None:
    """Choose the list of names with this `ending`, and prefer one called `wthor.*`."""
    found = [path for path in paths if is_name_file(path, ending)]
    standard = [path for path in found if os.path.basename(path).lower().startswith("wthor.")]
    return min(standard or found, default=None)


def name_lists(name_file: Callable[[str], bytes], encoding: str | None) -> list[WthorNames]:
    """Read WTHOR's list of players and its list of tournaments."""
    return [_decoded(name_file(ending), width, encoding) for ending, width in SLOTS.items()]


# Thousands of files of games may share one list.
@functools.lru_cache(maxsize=4)
def _decoded(content: bytes, width: int, encoding: str | None) -> WthorNames:
    return WthorNames(decode(wthor_name_lines(content, width), encoding))
