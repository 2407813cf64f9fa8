"""Games that step together."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from othello._base.errors import OthelloError
from othello._base.types import BoardLike
from othello._core import BatchCore, Position
from othello._support.arguments import whole_number
from othello.batch._arguments import action_bytes, mask_bytes, positions_of

_MOST_GAMES = 2**22
_PICKLE_VERSION = 1


def outcomes(stepped: bytearray) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
    """`(rewards, ended)`, from the engine's answer to a step."""
    n = len(stepped) // 2
    rewards = np.frombuffer(stepped, np.int8, n).astype(np.float32)
    return rewards, np.frombuffer(stepped, np.bool_, n, n)


class Batch:
    """`n` games from the usual start, on boards of `size` 4, 6 or 8, that step together.

    Action `size * (row - 1) + (col - 1)` plays a square, and `size * size` passes, which is legal
    only when it is forced. A game that ends restarts at once. Every array is a new one.
    """

    def __init__(self, n: SupportsIndex, size: int = 8) -> None:
        self._core = BatchCore([Position(size=size)] * whole_number(n, "n", 1, _MOST_GAMES))

    @classmethod
    def from_positions(cls, positions: Iterable[BoardLike]) -> Batch:
        """A game from each position, to which it returns whenever it ends.

        >>> Batch.from_positions([Position(), Position().after("f5")]).turns.tolist()
        [0, 1]
        """
        starts = positions_of(positions, "from_positions", _MOST_GAMES)
        batch = cls.__new__(cls)
        batch._core = BatchCore(starts)
        return batch

    def step(
        self, actions: ArrayLike, *, where: ArrayLike | None = None
    ) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Play one action in each game, and return `(rewards, ended)`.

        A reward is for the side that moved: 1 or -1 if that ended the game in its win or loss,
        otherwise 0. An illegal action raises IllegalMoveError with its `index`, and no game moves.
        With the mask `where`, only the games that it picks move, and other actions are ignored.
        """
        n = len(self)
        return outcomes(self._core.step(action_bytes(actions, n), mask_bytes(where, n)))

    def reset(self, where: ArrayLike | None = None) -> None:
        """Put every game back at its start, or only those that the mask `where` picks."""
        self._core.reset(mask_bytes(where, len(self)))

    @property
    def size(self) -> int:
        """The side of every board."""
        return self._core.size

    @property
    def observations(self) -> NDArray[np.bool_]:
        """Shape `(n, 2, size, size)`: the discs of the side to move, then its opponent's."""
        return self._planes(self._core.observations())

    @property
    def legal_mask(self) -> NDArray[np.bool_]:
        """Shape `(n, size * size + 1)`: the legal actions. Every row has at least one."""
        return np.frombuffer(self._core.legal_mask(), np.bool_).reshape(len(self), -1)

    @property
    def turns(self) -> NDArray[np.int8]:
        """Shape `(n,)`: 0 where Black is to move, 1 where White is."""
        return np.frombuffer(self._core.turns(), np.int8)

    @property
    def positions(self) -> list[Position]:
        """The current Position of each game."""
        return self._core.positions()

    @property
    def final_positions(self) -> list[Position | None]:
        """The final Position of each game that the last step ended, and None for the others."""
        return self._core.final_positions()

    @property
    def final_observations(self) -> NDArray[np.bool_]:
        """`final_positions` as planes, those of the side that moved last second; else all False."""
        return self._planes(self._core.final_observations())

    def _planes(self, squares: bytearray) -> NDArray[np.bool_]:
        return np.frombuffer(squares, np.bool_).reshape(-1, 2, self.size, self.size)

    def __len__(self) -> int:
        return self._core.games

    def __repr__(self) -> str:
        return f"<Batch of {len(self)} on {self.size}x{self.size}>"

    def __getstate__(self) -> tuple[Any, ...]:
        attributes = {name: value for name, value in vars(self).items() if name != "_core"}
        return (_PICKLE_VERSION, *self._core.state(), attributes)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        if state[0] != _PICKLE_VERSION:
            raise OthelloError(
                f"this Batch was pickled in format {state[0]}, but this release reads only up to "
                f"{_PICKLE_VERSION}; upgrade othello-engine"
            )
        _, starts, positions, finals, attributes = state
        vars(self).update(attributes, _core=BatchCore(starts, positions, finals))
