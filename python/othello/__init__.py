"""A fast, safe Othello library, with a judge for the contest problem UVa 220.

>>> game = othello()
>>> game.legal_moves()
[(3, 4), (4, 3), (5, 6), (6, 5)]
>>> game.play("f5")
>>> game.counts
Counts(black=4, white=1)
"""

from othello._core import Position, othello, parse_square, run_judge, square_name
from othello._core import __version__ as __version__
from othello._errors import IllegalMoveError, OffBoardError, OthelloError, ParseError
from othello._judge_stream import judge_stream
from othello._values import BLACK, EMPTY, WHITE, Counts, Outcome, Svg

Othello = othello

__all__ = [
    "BLACK",
    "EMPTY",
    "WHITE",
    "Counts",
    "IllegalMoveError",
    "OffBoardError",
    "Othello",
    "OthelloError",
    "Outcome",
    "ParseError",
    "Position",
    "Svg",
    "judge_stream",
    "othello",
    "parse_square",
    "run_judge",
    "square_name",
]
