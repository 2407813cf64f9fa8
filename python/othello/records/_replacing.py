"""Whether a new file of games has all that an old one has."""

import errno
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from othello import OthelloError
from othello._base.decoding import Decoding
from othello._core import Record, record_text
from othello.records import _csv
from othello.records._reading import read
from othello.records._sources import sources

# A game as version 0.1.0 wrote it: with other keys than today's, but nothing that is dropped.
_OLD_GGF = re.compile(r"\(;GM\[Othello\](?!.*\][BW]\[[^\]]*/).*;\)")


def refuse_loss(old: str, format: str, new: Path) -> None:
    """Raise unless each game of `old` is in `new`, in order, and `old` holds nothing else."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            is_kept = _is_blank(old) or (
                _is_only_games(old, format) and _are_kept(old, new, format)
            )
        except OthelloError:
            is_kept = False
    if not is_kept:
        raise FileExistsError(errno.EEXIST, "it holds something that would be lost", old)


def _marks(path: str) -> Iterator[str]:
    """The characters of a file, unpacked, without white space."""
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            if len(archive.namelist()) > 1:
                raise OthelloError("it holds several files")
    for source in sources([path]):
        for text in Decoding().pieces(source.pieces()):
            yield from "".join(text.split())


def _is_blank(path: str) -> bool:
    with open(path, "rb") as file:
        return not file.read(4096).strip() and not file.read(1)


def _is_only_games(path: str, format: str) -> bool:
    """Whether writing its records gives the file again, so that reading it drops nothing."""

    def rewritten() -> Iterator[str]:
        if format == "csv":
            yield from _csv.header_line().strip()
        for record in read(path, format=format):
            text = _csv.record_line(record) if format == "csv" else record_text(record, format)
            yield from "".join(text.split())

    if all(old == new for old, new in zip_longest(_marks(path), rewritten())):
        return True
    with open(path, encoding="utf-8", errors="replace") as lines:
        return format == "ggf" and all(_OLD_GGF.fullmatch(line.rstrip()) for line in lines)


def _are_kept(old: str, new: Path, format: str) -> bool:
    coming = read(new, format=format)
    return all(any(_has_all(one, other) for one in coming) for other in read(old, format=format))


def _has_all(new: Record, old: Record) -> bool:
    fields = ("black", "white", "event", "date", "score")
    return (
        (new.start, new.history) == (old.start, old.history)
        and all(getattr(old, field) in (None, getattr(new, field)) for field in fields)
        and old.tags.items() <= new.tags.items()
    )
