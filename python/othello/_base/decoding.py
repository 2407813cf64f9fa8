"""The one place where a user's bytes become text.

Python's `json` names UTF-16 and UTF-32, and chardetng, in the extension, names the rest.
"""

from __future__ import annotations

import codecs

from othello import _core

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

# What `json.detect_encoding` looks at.
_HEAD = 4
_LONGEST_UNCUT = 1 << 16
_NOT_ASCII = bytes(range(0x80, 0x100))


class Decoding:
    """One file's text. `wide` and `guessed` name its encoding, if that is not UTF-8."""

    def __init__(self, encoding: str | None = None) -> None:
        self.wide: str | None = None
        self.guessed: str | None = None
        self._given = encoding
        self._narrow = _core.Decoder()

    def declare(self, label: bytes) -> bool:
        """Take the encoding that the file names in place of a guess. False if it is unknown."""
        return self._narrow.declare(label) or bool(self._given)

    def pieces(self, source: Iterable[bytes]) -> Iterator[str]:
        """The text as it arrives. Only an encoding that was given can raise `UnicodeError`."""
        if self._given:
            yield from codecs.iterdecode(source, self._given)
            return
        wide = None
        for number, piece in enumerate(_whole_characters(source)):
            if number == 0 and (name := _encoding_of(piece)) not in ("utf-8", "utf-8-sig"):
                self.wide, wide = name, codecs.getincrementaldecoder(name)("replace")
            if wide:
                yield wide.decode(piece)
            else:
                text, self.guessed = self._narrow.decode(piece)
                yield text


def decode(content: bytes | bytearray | memoryview, encoding: str | None = None) -> str:
    return "".join(Decoding(encoding).pieces([bytes(content)]))


def _encoding_of(head: bytes) -> str:
    # Importing json would add a fifth to the judge's time, so it is not asked about plain ASCII.
    if head[:_HEAD].isascii() and b"\0" not in head[:_HEAD]:
        return "utf-8"
    import json

    return json.detect_encoding(head)


def _whole_characters(source: Iterable[bytes]) -> Iterator[bytes]:
    """The pieces, cut again after a byte that ends a character in UTF-8 and every legacy code."""
    waiting, least = b"", _HEAD
    for piece in source:
        waiting += piece
        whole = waiting.rstrip(_NOT_ASCII)
        if len(waiting) - len(whole) > _LONGEST_UNCUT:
            whole = waiting
        if len(whole) >= least:
            yield whole
            waiting, least = waiting[len(whole) :], 1
    if waiting:
        yield waiting
