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

from othello._core import from_action, to_action
from othello._support.public_names import publish
from othello.batch._games import Batch
from othello.batch._planes import from_planes, symmetries, to_planes, transform
from othello.batch._playouts import playouts

__all__ = [
    "Batch",
    "from_action",
    "from_planes",
    "playouts",
    "symmetries",
    "to_action",
    "to_planes",
    "transform",
]
publish(__name__)
