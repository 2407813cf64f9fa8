"""Tree search in many games at once, for a network to guide."""

from collections.abc import Iterable
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from othello import ArgumentError
from othello._base.errors import OthelloError
from othello._base.types import BoardLike
from othello._core import MctsCore, Position
from othello._support.arguments import positive_number, share, whole_number
from othello.batch._arguments import (
    actions_of,
    array,
    filled_array,
    in_one_piece,
    positions_of,
    seed_of,
    thread_count,
)
from othello.batch._games import check_version, outcomes

_MOST_GAMES = 2**18
_MOST_NODES = 2**30
_PICKLE_VERSION = 1


class Mcts:
    """AlphaZero's tree search (PUCT) in a game from each of `positions`, all at once.

    One simulation is `leaves()`, your network, then `update(priors, values)`. After enough of them,
    choose actions from `visits` and `advance`. A game that ends restarts, as in a `Batch`.

    `exploration` weighs the priors against the values found. `noise` is the share of each root's
    priors that is Dirichlet noise of concentration `alpha`; use 0 for strong play. `seed` alone
    decides the noise. The trees share `max_nodes` equally, and a full one stops growing.
    Many trees use every core unless `threads` says otherwise, with the same results. A copy or a
    pickle goes on exactly as the original would.

    >>> search = Mcts([Position()], seed=1, noise=0)
    >>> for _ in range(9):
    ...     observations, legal_mask = search.leaves()
    ...     search.update(legal_mask, [0.0])
    >>> search.visits[0, [19, 26, 37, 44]].tolist()
    [2, 2, 2, 2]
    """

    _has_shown_leaves = True  # Older pickles lack it, and may have been made before an update.

    def __init__(
        self,
        positions: Iterable[BoardLike],
        *,
        seed: SupportsIndex | None,
        exploration: float = 1.5,
        noise: float = 0.25,
        alpha: float = 1.0,
        max_nodes: SupportsIndex = 2**25,
        threads: SupportsIndex | None = None,
    ) -> None:
        starts = positions_of(positions, "Mcts", _MOST_GAMES)
        self._settings = (
            positive_number(exploration, "exploration", 1000),
            share(noise, "noise"),
            positive_number(alpha, "alpha", 1000),
            whole_number(max_nodes, "max_nodes", 1, _MOST_NODES),
            seed_of(seed),
        )
        count = thread_count(threads)
        self._threads = None if threads is None else count
        self._core = MctsCore(starts, self._settings, count)
        self._games, self._size = len(starts), starts[0].size
        self._has_shown_leaves = False

    def leaves(self) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """`(observations, legal_mask)` of the position that each tree wants valued, as in a Batch.

        They stay the same until `update` or `advance`. A finished game allows only the pass.
        """
        n, size = self._games, self._size
        planes = np.empty((n, 2, size, size), np.bool_)
        mask = np.empty((n, size**2 + 1), np.bool_)
        self._core.leaves(planes, mask)
        self._has_shown_leaves = True
        return planes, mask

    def update(self, priors: ArrayLike, values: ArrayLike) -> None:
        """Take the network's answer for the leaves. A bad one raises, and changes nothing.

        `priors` has shape `(n, actions)`; those of the legal actions are scaled to sum to 1.
        `values` has shape `(n,)`, from -1 to 1, for the side to move at the leaf. A finished game
        gets its true result instead.
        """
        n, actions = len(self), self.size**2 + 1
        answer = _floats(priors, "priors", (n, actions)), _floats(values, "values", (n,))
        if not self._has_shown_leaves:
            raise OthelloError("this answer is not for the present leaves; call leaves() first")
        self._core.update(*answer)
        self._has_shown_leaves = False

    def advance(self, actions: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Play an action in each game and keep its subtree. It returns what `Batch.step` does."""
        stepped = np.zeros((2, len(self)), np.int8)
        self._core.advance(actions_of(actions, len(self)), stepped)
        self._has_shown_leaves = False
        return outcomes(stepped)

    @property
    def visits(self) -> NDArray[np.int64]:
        """Shape `(n, actions)`: how often each action of the root has been tried."""
        visits = np.empty((len(self), self.size**2 + 1), np.int64)
        self._core.visits(visits)
        return visits

    @property
    def values(self) -> NDArray[np.float32]:
        """Shape `(n,)`: the mean of the values found, for the side to move at the root."""
        return np.array(self._core.values(), np.float32)

    @property
    def observations(self) -> NDArray[np.bool_]:
        """Shape `(n, 2, size, size)`: the planes of the roots."""
        return filled_array(self._core.observations, (len(self), 2, self.size, self.size), np.bool_)

    @property
    def positions(self) -> list[Position]:
        """The Position at each root."""
        return self._core.positions()

    @property
    def nodes(self) -> int:
        """The number of nodes in all the trees."""
        return self._core.nodes()

    @property
    def size(self) -> int:
        """The number of rows, and of columns, of every board."""
        return self._size

    def __len__(self) -> int:
        return self._games

    def __repr__(self) -> str:
        return f"<Mcts of {len(self)} on {self.size}x{self.size}>"

    def __getstate__(self) -> tuple[Any, ...]:
        attributes = {name: value for name, value in vars(self).items() if name != "_core"}
        return (_PICKLE_VERSION, *self._core.state(), attributes)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        check_version(state[0], _PICKLE_VERSION, "Mcts")
        _, starts, reached, attributes = state
        vars(self).update(attributes)
        try:
            self._core = MctsCore(starts, self._settings, thread_count(self._threads), reached)
        except OthelloError as error:
            raise OthelloError(f"this pickle is damaged: {error}") from None


def _floats(numbers: ArrayLike, name: str, shape: tuple[int, ...]) -> NDArray[np.float32]:
    given = array(numbers, name)
    if given.dtype.kind not in "biuf":
        raise TypeError(f"{name} must be numbers, not {given.dtype}")
    if given.shape != shape:
        raise ArgumentError(f"{name} must have shape {shape}, not {given.shape}")
    if given.dtype != np.float32:
        # A number that is too large becomes infinite, and is then refused with its place.
        with np.errstate(over="ignore"):
            given = given.astype(np.float32)
    return in_one_piece(given)
