"""The judge between two open files."""

from __future__ import annotations

from othello._core import Judge

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Literal

# Small enough for its answer to stay in the processor's cache.
_PIECE = 16 * 1024


def judge_stream(
    source: IO[bytes], sink: IO[bytes], *, on_illegal: Literal["raise", "ignore"] = "raise"
) -> None:
    """Answer UVa 220 from one binary file into another, in constant memory.

    Each command is answered as soon as it arrives. The errors are those of `run_judge`, but their
    `output` is empty: all that was answered is already in `sink`.
    """
    judge = Judge(on_illegal)
    read = getattr(source, "read1", source.read)
    while True:
        piece = read(_PIECE)
        if isinstance(piece, str):
            raise TypeError("judge_stream needs binary files: open them with 'rb' and 'wb'")
        answer, error = judge.feed(piece)
        unwritten = memoryview(answer)
        while unwritten:  # An unbuffered file may take only a part.
            unwritten = unwritten[sink.write(unwritten) :]
        sink.flush()
        if error is not None:
            raise error
        if not piece:
            return
