"""The Gymnasium vector environment."""

from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from othello import ArgumentError, IllegalMoveError, OthelloError, othello
from othello._hosting.resolve import PlayerLike
from othello._support.arguments import checked_plies, whole_number
from othello.batch import from_action
from othello.envs import _shared
from othello.envs._shared import Planes, PlayerOrRandom, Start, opponent_of
from othello.envs._tables import Flags, PlayerTables, RandomTables

_MOST_GAMES = 2**20


class OthelloVectorEnv(VectorEnv[Planes, ArrayLike, NDArray[Any]]):
    """`n` games of `OthelloEnv`, with its arguments, that step together.

    As is Gymnasium's default, a game that ends shows its last position; the next step ignores its
    action and starts it again. Against `"random"`, from the usual start, the whole step is done on
    arrays. A game is truncated after `max_episode_steps`. With a `render_mode`, `render` gives a
    picture of each game.
    """

    metadata = {  # noqa: RUF012
        "autoreset_mode": AutoresetMode.NEXT_STEP,
        "render_modes": _shared.RENDER_MODES,
        "render_fps": 1,
    }
    # Older pickles lack these.
    _opening_plies, _goal = 0, "most"
    _most_steps: int | None = None

    def __init__(
        self,
        n: int,
        opponent: PlayerLike = "random",
        *,
        side: str | None = "B",
        size: int = 8,
        goal: str = "most",
        on_illegal: str = "lose",
        opening_plies: int = 0,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        self.num_envs = n = whole_number(n, "n", 1, _MOST_GAMES)
        self._size, self._goal = _shared.first_position(size, goal).size, goal
        size = self._size
        self._chosen_side, player = _shared.side_of(side), opponent_of(opponent)
        self._illegal_loses = _shared.loses_by_illegal_action(on_illegal)
        self._opening_plies = checked_plies(opening_plies, size)
        self.render_mode = _shared.checked_render_mode(render_mode)
        if max_episode_steps is not None:
            self._most_steps = whole_number(max_episode_steps, "max_episode_steps", 1)
        self._tables = self._tables_for(
            _shared.start_of(None, size, goal, self._opening_plies), player
        )
        self._masks = self._tables.masks()
        # `None` until the first reset.
        self._ended: Flags | None = None
        self.single_observation_space = _shared.observation_space(size)
        self.single_action_space = _shared.action_space(size)
        self.observation_space = batch_space(self.single_observation_space, n)
        self.action_space = batch_space(self.single_action_space, n)

    def _tables_for(self, start: Start, player: PlayerOrRandom) -> RandomTables | PlayerTables:
        """Use a fast Batch if possible. It restarts a game that ends, so cannot render the end."""
        if player is None and start.is_usual and self.render_mode is None:
            return RandomTables(self.num_envs, start.position)
        return PlayerTables(self.num_envs, start, player)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Planes, dict[str, Any]]:
        """Start every game, and return `(observations, info)`. One `seed` serves them all.

        Until the next reset, every game begins from the option `position`, if it is given. With
        the option `reset_mask`, only the games where that is true start again.
        """
        if options and "reset_mask" in options:
            return self._reset_some(seed, options)
        start = _shared.start_of(options, self._size, self._goal, self._opening_plies)
        super().reset(seed=seed)
        self._tables = self._tables_for(start, _shared.following_seed(self._tables.player, seed))
        self._ended, self._steps = None, np.zeros(self.num_envs, np.int64)
        nowhere = np.zeros(self.num_envs, np.bool_)
        _, self._ended = self._play(np.zeros(self.num_envs, np.int64), nowhere, ~nowhere)
        return self._tables.observations(), self._info(nowhere)

    def _reset_some(
        self, seed: int | None, options: dict[str, Any]
    ) -> tuple[Planes, dict[str, Any]]:
        starting = np.asarray(options["reset_mask"])
        if starting.dtype != np.bool_ or starting.shape != (self.num_envs,):
            raise ArgumentError(f"reset_mask must be booleans of shape ({self.num_envs},)")
        if starting.all():
            others = {name: value for name, value in options.items() if name != "reset_mask"}
            return self.reset(seed=seed, options=others)
        if len(options) > 1:
            raise ArgumentError("the games share one start, so reset_mask takes no other option")
        if self._ended is None:
            raise OthelloError("no game is under way; reset all the games first")
        super().reset(seed=seed)
        nowhere = np.zeros(self.num_envs, np.bool_)
        self._play(np.zeros(self.num_envs, np.int64), nowhere, starting)
        self._ended = self._ended & ~starting
        if self._most_steps is not None:
            self._steps[starting] = 0
        return self._tables.observations(), self._info(nowhere)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Planes, NDArray[np.float32], Flags, Flags, dict[str, Any]]:
        """Play an action and the reply in each game. If that raises, no game has moved."""
        if self._ended is None:
            raise OthelloError("no game is under way; call reset() first")
        starting = self._ended
        chosen = self._checked(actions, ignored=starting)
        illegal = ~starting & (self._masks[np.arange(self.num_envs), chosen] == 0)
        if illegal.any() and not self._illegal_loses:
            self._refuse(int(illegal.argmax()), chosen)
        rewards, ended = self._play(chosen, ~starting & ~illegal, starting)
        rewards[illegal] = -1
        terminated, truncated = ended | illegal, np.zeros_like(ended)
        if self._most_steps is not None:
            self._steps = np.where(starting, 0, self._steps + 1)
            truncated = self._steps >= self._most_steps
        self._ended = terminated | truncated
        if self.render_mode == "human":
            self.render()
        return self._tables.observations(), rewards, terminated, truncated, self._info(illegal)

    def render(self) -> tuple[Any, ...] | None:
        """What `OthelloEnv.render` gives, for each game."""
        if self.render_mode is None:
            return None
        games = (othello(self._tables.position(index)) for index in range(self.num_envs))
        return tuple(_shared.rendered(game, self.render_mode) for game in games)

    def action_masks(self) -> Flags:
        """The legal actions of each game, as booleans."""
        return self._masks.astype(np.bool_)

    def _play(
        self, actions: NDArray[np.int64], playing: Flags, starting: Flags
    ) -> tuple[NDArray[np.float32], Flags]:
        if self._chosen_side is None:
            is_white = self.np_random.random(self.num_envs) < 0.5
        else:
            is_white = np.full(self.num_envs, self._chosen_side == "W")
        results = self._tables.step(actions, playing, starting, is_white, self.np_random)
        self._masks = self._tables.masks()
        return results

    def _checked(self, actions: ArrayLike, ignored: Flags) -> NDArray[np.int64]:
        given, last = np.asarray(actions), self._size**2
        if given.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {given.dtype}")
        if given.shape != (self.num_envs,):
            raise ArgumentError(f"actions must have shape ({self.num_envs},), not {given.shape}")
        if (wrong := np.flatnonzero(~ignored & ((given < 0) | (given > last)))).size:
            raise ArgumentError(
                f"index {wrong[0]}: there is no action {given[wrong[0]]}; they run from 0 to {last}"
            )
        return np.where(ignored, 0, given).astype(np.int64)

    def _refuse(self, index: int, actions: NDArray[np.int64]) -> None:
        try:
            self._tables.position(index).after(from_action(actions[index], self._size))
        except IllegalMoveError as error:
            error.index, error.args = index, (f"index {index}: {error}",)
            raise

    def _info(self, illegal: Flags) -> dict[str, Any]:
        """Make the info. Gymnasium wants a `_key` for each key, to say which games have it."""
        info = {"action_mask": self._masks.copy(), "illegal_action": illegal}
        return info | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}


def make_vector(num_envs: int, **options: Any) -> OthelloVectorEnv:
    """What `gymnasium.make_vec` calls."""
    return OthelloVectorEnv(num_envs, **options)
