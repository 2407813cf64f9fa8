"""The Gymnasium environment."""

from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from othello import OthelloError, othello
from othello._hosting.resolve import PlayerLike
from othello._support.arguments import checked_plies
from othello.batch import from_action
from othello.envs import _shared
from othello.envs._shared import Planes, after_reply, new_game, opponent_of


class OthelloEnv(gymnasium.Env[Planes, SupportsIndex]):
    """A game against `opponent`: any player, its class, a level, a name or a file.

    A step is the agent's action, as in `othello.batch`, and the reply. An observation has the
    agent's discs and then the opponent's, and `info["action_mask"]` the legal actions. The reward
    is 1, 0 or -1 at the end. `side` is the agent's colour; `None` draws it for each game. An
    illegal action loses the game, or with `on_illegal="raise"` raises IllegalMoveError. Each game
    begins with `opening_plies` random plies, which follow the seed of `reset`.
    """

    metadata = {"render_modes": _shared.RENDER_MODES, "render_fps": 1}  # noqa: RUF012
    _opening_plies = 0  # Older pickles lack it.

    def __init__(
        self,
        opponent: PlayerLike = "random",
        *,
        side: str | None = "B",
        size: int = 8,
        goal: str = "most",
        on_illegal: str = "lose",
        render_mode: str | None = None,
        opening_plies: int = 0,
    ) -> None:
        self._game = othello(_shared.first_position(size, goal))
        self._opening_plies = checked_plies(opening_plies, self._game.size)
        self._player = opponent_of(opponent)
        self._chosen_side = _shared.side_of(side)
        self._illegal_loses = _shared.loses_by_illegal_action(on_illegal)
        self._side, self._is_running = "B", False
        self.render_mode = _shared.checked_render_mode(render_mode)
        self.observation_space = _shared.observation_space(self._game.size)
        self.action_space = _shared.action_space(self._game.size)

    @property
    def game(self) -> othello:
        """A copy of the game so far."""
        return self._game.copy()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Planes, dict[str, Any]]:
        """Start a game, from the option `position` if given, and return `(observation, info)`."""
        start = _shared.start_of(options, self._game.size, self._game.goal, self._opening_plies)
        super().reset(seed=seed)
        self._player = _shared.following_seed(self._player, seed)
        side = self._chosen_side or "BW"[self.np_random.integers(2)]
        self._game = new_game(start, side, self._player, self.np_random)
        self._side, self._is_running = side, True
        if self.render_mode == "human":
            self.render()
        return self._observation(), self._info(illegal=False)

    def step(self, action: SupportsIndex) -> tuple[Planes, float, bool, bool, dict[str, Any]]:
        """Play `action` and the reply: `(observation, reward, terminated, truncated, info)`."""
        if not self._is_running:
            raise OthelloError("no game is under way; call reset() first")
        move = from_action(action, self._game.size)
        if self._illegal_loses and not self._game.is_legal(move):
            self._is_running = False
            return self._observation(), -1.0, True, False, self._info(illegal=True)
        self._game = after_reply(self._game, move, self._player, self.np_random)
        self._is_running = not self._game.is_over
        if self.render_mode == "human":
            self.render()
        reward = _shared.reward(self._game.position, self._side)
        return self._observation(), reward, self._game.is_over, False, self._info(illegal=False)

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, as booleans."""
        return _shared.action_mask(self._game.position).view(np.bool_)

    def render(self) -> Any:
        """Text for the `render_mode` "ansi", or pixels for "rgb_array". "human" prints instead."""
        return _shared.rendered(self._game, self.render_mode)

    def _observation(self) -> Planes:
        return _shared.observation(self._game.position, self._side)

    def _info(self, *, illegal: bool) -> dict[str, Any]:
        return {"action_mask": _shared.action_mask(self._game.position), "illegal_action": illegal}
