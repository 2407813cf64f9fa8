"""Runs the UVa 220 judge from one open file into another."""

from __future__ import annotations

from itertools import chain

from othello._base.decoding import decoded
from othello._base.streams import write_all
from othello._core import Judge

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import IO, Literal

# Smaller pieces cost more calls, and the answers to larger ones leave the processor's cache.
_PIECE = 64 * 1024


def judge_stream(
    source: IO[bytes], sink: IO[bytes], *, on_illegal: Literal["raise", "ignore"] = "raise"
) -> None:
    """Answer UVa 220 from one binary file into another, in constant memory.

    Each command is answered as soon as it arrives. The errors are those of `run_judge`, but their
    `output` is empty: all that was answered is already in `sink`.
    """
    judge = Judge(on_illegal)
    for text in chain(decoded(_pieces(source)), [None]):
        answer, error = judge.feed(text)
        write_all(sink, answer)
        sink.flush()
        if error is not None:
            raise error


def _pieces(source: IO[bytes]) -> Iterator[bytes]:
    read = getattr(source, "read1", source.read)
    while piece := read(_PIECE):
        if isinstance(piece, str):
            raise TypeError("judge_stream needs binary files: open them with 'rb' and 'wb'")
        yield piece


judge_stream.__module__ = "othello"
