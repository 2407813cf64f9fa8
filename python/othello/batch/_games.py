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
from othello.batch._arguments import (
    actions_of,
    filled_array,
    mask_bytes,
    positions_of,
    thread_count,
)

_MOST_GAMES = 2**22
_PICKLE_VERSION = 1


def outcomes(stepped: NDArray[np.int8]) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
    """`(rewards, ended)`, from the two rows that the engine writes in a step."""
    return stepped[0].astype(np.float32), stepped[1].view(np.bool_)


def check_version(version: int, known: int, name: str) -> None:
    if version != known:
        raise OthelloError(
            f"this {name} was pickled in format {version}, but this release reads only up to "
            f"{known}; upgrade othello-engine"
        )


class Batch:
    """`n` games from the usual start, on boards of `size` 4, 6 or 8, that step together.

    The side with the most discs wins, or with `goal="fewest"` the side with the fewest.
    Action `size * (row - 1) + (col - 1)` plays a square, and `size * size` passes, which is legal
    only when it is forced. A game that ends restarts at once. Every array is a new one.
    A large batch uses every core unless `threads` says otherwise, with the same results. From 1,024
    games up, other Python threads run meanwhile. A fork waits for their calls to finish, so that
    the child can use the batch too.
    """

    _threads: int | None = None

    def __init__(
        self,
        n: SupportsIndex,
        size: int = 8,
        *,
        goal: str = "most",
        threads: SupportsIndex | None = None,
    ) -> None:
        self._begin(
            [Position(size=size, goal=goal)] * whole_number(n, "n", 1, _MOST_GAMES), threads
        )

    def _begin(self, starts: list[Position], threads: SupportsIndex | None) -> None:
        count = thread_count(threads)
        self._core = BatchCore(starts, count)
        if threads is not None:  # Otherwise a pickle uses the cores of wherever it is opened.
            self._threads = count

    @classmethod
    def from_positions(
        cls, positions: Iterable[BoardLike], *, threads: SupportsIndex | None = None
    ) -> Batch:
        """Make a batch with a game from each position. A game that ends restarts from there.

        >>> Batch.from_positions([Position(), Position().after("f5")]).turns.tolist()
        [0, 1]
        """
        starts = positions_of(positions, "from_positions", _MOST_GAMES)
        batch = cls.__new__(cls)
        batch._begin(starts, threads)
        return batch

    def step(
        self, actions: ArrayLike, *, where: ArrayLike | None = None
    ) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Play one action in each game, and return `(rewards, ended)`.

        A reward is for the side that moved: 1 or -1 if that ended the game in its win or loss,
        otherwise 0. An illegal action raises IllegalMoveError with its `index`, and no game moves.
        With the mask `where`, only the games that it picks move, and other actions are ignored.
        """
        n = self._core.games
        stepped = np.zeros((2, n), np.int8)
        self._core.step(actions_of(actions, n), stepped, mask_bytes(where, n))
        return outcomes(stepped)

    def reset(self, where: ArrayLike | None = None) -> None:
        """Put every game back at its start, or only those that the mask `where` picks."""
        self._core.reset(mask_bytes(where, len(self)))

    @property
    def size(self) -> int:
        """The number of rows, and of columns, of every board."""
        return self._core.size

    @property
    def observations(self) -> NDArray[np.bool_]:
        """Shape `(n, 2, size, size)`: the discs of the side to move, then its opponent's."""
        return filled_array(self._core.observations, self._planes_shape, np.bool_)

    @property
    def legal_mask(self) -> NDArray[np.bool_]:
        """Shape `(n, size * size + 1)`: the legal actions. Every row has at least one."""
        return filled_array(
            self._core.legal_mask, (self._core.games, self._core.size**2 + 1), np.bool_
        )

    @property
    def turns(self) -> NDArray[np.int8]:
        """Shape `(n,)`: 0 where Black is to move, 1 where White is."""
        return filled_array(self._core.turns, (len(self),), np.int8)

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
        """The planes of `final_positions`, the last mover's discs second. Other games are False."""
        planes = np.zeros(self._planes_shape, np.bool_)
        self._core.final_observations(planes)
        return planes

    @property
    def _planes_shape(self) -> tuple[int, ...]:
        size = self._core.size
        return self._core.games, 2, size, size

    def __len__(self) -> int:
        return self._core.games

    def __repr__(self) -> str:
        return f"<Batch of {len(self)} on {self.size}x{self.size}>"

    def __getstate__(self) -> tuple[Any, ...]:
        attributes = {name: value for name, value in vars(self).items() if name != "_core"}
        return (_PICKLE_VERSION, *self._core.state(), attributes)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        check_version(state[0], _PICKLE_VERSION, "Batch")
        _, starts, positions, finals, attributes = state
        vars(self).update(attributes)
        self._core = BatchCore(starts, thread_count(self._threads), positions, finals)
