"""A fast, safe Othello library, with a judge for the contest problem UVa 220.

>>> game = othello()
>>> game.legal_moves()
[(3, 4), (4, 3), (5, 6), (6, 5)]
>>> game.play("f5")
>>> game.counts
Counts(black=4, white=1)
"""

from othello._base.errors import (
    ArgumentError,
    IllegalMoveError,
    OffBoardError,
    OthelloError,
    ParseError,
    UnreadTextWarning,
)
from othello._base.values import BLACK, EMPTY, WHITE, Svg
from othello._core import (
    KERNEL,
    Position,
    othello,
    parse_square,
    run_judge,
    square_name,
    transform_move,
)
from othello._core import __version__ as __version__

Othello = othello


def _weights_file() -> str:
    """The extension asks for this file before any search, playout or judging."""
    return f"{__path__[0]}/weights.bin"


# The rest loads on first use: importing `typing` alone would take longer than all of the above.
_SUBMODULES = (
    "arena",
    "batch",
    "engine",
    "envs",
    "explorer",
    "players",
    "records",
    "review",
    "search",
    "teaching",
    "terminal",
    "widget",
)
TYPE_CHECKING = False
if TYPE_CHECKING:
    from othello import arena as arena
    from othello import batch as batch
    from othello import engine as engine
    from othello import envs as envs
    from othello import explorer as explorer
    from othello import players as players
    from othello import records as records
    from othello import review as review
    from othello import search as search
    from othello import teaching as teaching
    from othello import terminal as terminal
    from othello import widget as widget
    from othello._base.judge_stream import judge_stream
    from othello._base.types import Counts, Outcome
else:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name in ("Counts", "Outcome"):
            return getattr(import_module("othello._base.types"), name)
        if name == "judge_stream":
            return import_module("othello._base.judge_stream").judge_stream
        if name in _SUBMODULES:
            return import_module(f"othello.{name}")
        raise AttributeError(f"module 'othello' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "BLACK",
    "EMPTY",
    "KERNEL",
    "WHITE",
    "ArgumentError",
    "Counts",
    "IllegalMoveError",
    "OffBoardError",
    "Othello",
    "OthelloError",
    "Outcome",
    "ParseError",
    "Position",
    "Svg",
    "UnreadTextWarning",
    "judge_stream",
    "othello",
    "parse_square",
    "run_judge",
    "square_name",
    "transform_move",
]
