"""Thousands of games at once, as NumPy arrays.

>>> batch = Batch(2)
>>> rewards, ended = batch.step([37, 19])
>>> batch.observations.shape, batch.legal_mask.sum(axis=1).tolist()
((2, 2, 8, 8), [3, 3])
"""

try:
    import numpy  # noqa: F401
except ImportError:
    raise ImportError("othello.batch needs NumPy: pip install numpy", name="numpy") from None

import os

from othello._core import after_fork, before_fork, from_action, to_action
from othello._support.public_names import publish
from othello.batch._games import Batch
from othello.batch._mcts import Mcts
from othello.batch._planes import from_planes, symmetries, to_planes, transform
from othello.batch._playouts import playouts
from othello.batch._replay import Replay, replay

__all__ = [
    "Batch",
    "Mcts",
    "Replay",
    "from_action",
    "from_planes",
    "playouts",
    "replay",
    "symmetries",
    "to_action",
    "to_planes",
    "transform",
]
publish(__name__)

if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=before_fork, after_in_parent=after_fork, after_in_child=after_fork)
