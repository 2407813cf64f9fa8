"""Reseeds a built-in player from the seed of the tournament or environment that it plays in."""

import copy
import random
from typing import TypeVar

from othello.players._book import BookPlayer
from othello.players._engine import EnginePlayer
from othello.players._simple import RandomPlayer

T = TypeVar("T")


def reseeded(player: T, seed: int) -> T:
    """Copy a built-in player, seeded by its own seed and `seed`. Return any other as it is."""
    if not isinstance(player, EnginePlayer | RandomPlayer | BookPlayer):
        return player
    fresh = copy.copy(player)
    fresh._generator = random.Random(f"{player.seed} {seed}")
    if isinstance(fresh, BookPlayer):
        fresh.then = reseeded(fresh.then, seed)
    return fresh
