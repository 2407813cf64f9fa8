"""Opponents. A player is any callable from a `Position` to a square, asked only when it can move.

>>> from othello import Position
>>> GreedyPlayer()(Position())
(3, 4)
"""

from othello._base.types import Clock
from othello._support.public_names import publish
from othello.players._book import BookPlayer
from othello.players._engine import Choice, EnginePlayer
from othello.players._names import named
from othello.players._other_engines import EngineError, GtpPlayer, NBoardPlayer
from othello.players._simple import GreedyPlayer, Player, RandomPlayer

__all__ = [
    "BookPlayer",
    "Choice",
    "Clock",
    "EngineError",
    "EnginePlayer",
    "GreedyPlayer",
    "GtpPlayer",
    "NBoardPlayer",
    "Player",
    "RandomPlayer",
    "named",
]

publish(__name__)
