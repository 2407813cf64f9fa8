"""WTHOR's lists of players and tournaments, which lie beside its files of games."""

import functools
import os
from collections.abc import Callable, Iterable

from othello._base.decoding import Decoding
from othello._core import WthorNames, wthor_name_lines

# The ending of each list, and the bytes that a name takes in it.
SLOTS = {".jou": 20, ".trn": 26}
# WTHOR numbers its names in 16 bits.
LONGEST_NAME_FILE = 16 + 26 * 2**16


def is_name_file(path: str, endings: str | tuple[str, ...] = tuple(SLOTS)) -> bool:
    name = os.path.basename(path).lower()
    return name.removesuffix(".gz").endswith(endings) and not name.startswith("._")


def preferred(paths: Iterable[str], ending: str) -> str | None:
    """Which of `paths` to take a list from."""
    found = [path for path in paths if is_name_file(path, ending)]
    standard = [path for path in found if os.path.basename(path).lower().startswith("wthor.")]
    return min(standard or found, default=None)


def name_lists(name_file: Callable[[str], bytes], encoding: str | None) -> list[WthorNames]:
    """The players and the tournaments."""
    return [_decoded(name_file(ending), width, encoding) for ending, width in SLOTS.items()]


# Thousands of files of games may share one list.
@functools.lru_cache(maxsize=4)
def _decoded(content: bytes, width: int, encoding: str | None) -> WthorNames:
    return WthorNames("".join(Decoding(encoding).pieces([wthor_name_lines(content, width)])))
