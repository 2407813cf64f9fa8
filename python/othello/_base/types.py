"""Aliases for annotations. `import othello` does not load this module."""

from collections.abc import Iterable, Sequence
from typing import SupportsFloat, SupportsIndex, TypeAlias

from othello._core import Position, othello

Square: TypeAlias = tuple[int, int]
SquareLike: TypeAlias = str | Sequence[SupportsIndex]
BoardLike: TypeAlias = str | Iterable[Iterable[str | SupportsFloat]] | Position | othello
