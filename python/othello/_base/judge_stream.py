"""The judge between two open files."""

from __future__ import annotations

import sys
from itertools import chain

from othello._base.decoding import decoded
from othello._base.streams import is_disk_file, write_all
from othello._core import Judge

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import IO, Literal

# Smaller pieces wake the writer too often, and the answers to larger ones leave the cache.
_PIECE = 64 * 1024
_WORTH_A_THREAD = 128 * 1024
_MOST_WAITING = 2


def judge_stream(
    source: IO[bytes], sink: IO[bytes], *, on_illegal: Literal["raise", "ignore"] = "raise"
) -> None:
    """Answer UVa 220 from one binary file into another, in constant memory.

    Each command is answered as soon as it arrives. The errors are those of `run_judge`, but their
    `output` is empty: all that was answered is already in `sink`.
    """
    answers = _answers(Judge(on_illegal), source)
    # Not for a pipe: a write to one can block, and Ctrl-C would not reach the other thread.
    may_use_thread = is_disk_file(sink) and sys.platform != "emscripten"
    for answer in answers:
        _write(answer, sink)
        if may_use_thread and len(answer) > _WORTH_A_THREAD:
            _write_behind(answers, sink)


def _answers(judge: Judge, source: IO[bytes]) -> Iterator[bytes]:
    for text in chain(decoded(_pieces(source)), [None]):
        answer, error = judge.feed(text)
        yield answer
        if error is not None:
            raise error


def _pieces(source: IO[bytes]) -> Iterator[bytes]:
    read = getattr(source, "read1", source.read)
    while piece := read(_PIECE):
        if isinstance(piece, str):
            raise TypeError("judge_stream needs binary files: open them with 'rb' and 'wb'")
        yield piece


def _write(answer: bytes, sink: IO[bytes]) -> None:
    write_all(sink, answer)
    sink.flush()


def _write_behind(answers: Iterator[bytes], sink: IO[bytes]) -> None:
    """Write each answer while the next is worked out, since the two take about as long."""
    # Importing `threading` and `queue` would add a tenth to the time of 20,000 games.
    from _queue import SimpleQueue
    from _thread import start_new_thread

    waiting: SimpleQueue[bytes | None] = SimpleQueue()
    written: SimpleQueue[bool] = SimpleQueue()  # True for each answer, then False.
    failures: list[Exception] = []

    def write_each() -> None:
        try:
            while (answer := waiting.get()) is not None:
                _write(answer, sink)
                written.put(True)
        except Exception as failure:
            failures.append(failure)
        finally:
            written.put(False)

    start_new_thread(write_each, ())
    is_writing = True
    try:
        for number, answer in enumerate(answers):
            if number >= _MOST_WAITING and not (is_writing := written.get()):
                break
            waiting.put(answer)
    finally:
        waiting.put(None)
        while is_writing:
            is_writing = written.get()
        if failures:
            raise failures[0]


judge_stream.__module__ = "othello"
