"""The one place where a user's bytes become text. chardet names the encoding."""

from __future__ import annotations

import codecs
from itertools import chain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

_LONGEST_SAMPLE = 1 << 16


def decoded(
    source: Iterable[bytes],
    encoding: str | None = None,
    *,
    declared: str | None = None,
    on_found: Callable[[str], object] | None = None,
) -> Iterator[str]:
    """Yield a file's text as its pieces arrive. A given `encoding` may raise `UnicodeError`.

    Otherwise the encoding is guessed from the first piece that is not ASCII, and `on_found` is
    told its name. A `declared` one wins unless the guess is Unicode, since editors convert files.
    """
    pieces = iter(source)
    if encoding:
        yield from codecs.iterdecode(pieces, encoding)
        return
    for piece in pieces:
        if piece.isascii() and b"\0" not in piece:
            yield piece.decode("ascii")
            continue
        # Imported late, since loading it takes longer than the judge's whole work.
        import chardet

        while not piece[-1:].isascii() and len(piece) < _LONGEST_SAMPLE:
            if not (rest_of_word := next(pieces, b"")):
                break
            piece += rest_of_word
        # Thousands of moves would outvote the one name that has an accent.
        names = [word for word in piece.replace(b'"', b" ").split() if not word.isascii()]
        found = chardet.detect(
            piece if b"\0" in piece else b" ".join(names),
            encoding_era=chardet.EncodingEra.MODERN_WEB,
            prefer_superset=True,
            compat_names=False,
        )
        encoding = found["encoding"] or "utf-8"
        if declared and not encoding.startswith("utf"):
            encoding = declared
        if on_found:
            on_found(encoding)
        yield from codecs.iterdecode(chain([piece], pieces), encoding, "replace")


def decode(content: bytes | bytearray | memoryview, encoding: str | None = None) -> str:
    return "".join(decoded([bytes(content)], encoding))
