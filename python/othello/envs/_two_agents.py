"""The PettingZoo environment."""

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from othello import othello
from othello._support.arguments import checked_plies
from othello.batch import from_action
from othello.envs import _shared

_SIDES = {"player_0": "B", "player_1": "W"}
_OTHER = {"player_0": "player_1", "player_1": "player_0"}


def pettingzoo_env(
    *,
    size: int = 8,
    on_illegal: str = "lose",
    render_mode: str | None = None,
    opening_plies: int = 0,
    goal: str = "most",
) -> AECEnv:
    """A turn-based environment in which `player_0` is Black and `player_1` is White.

    An observation is a dict of `observation` and `action_mask`. Actions, planes, rewards and the
    arguments are those of `OthelloEnv`.
    """
    return OrderEnforcingWrapper(TwoAgents(size, on_illegal, render_mode, opening_plies, goal))


class TwoAgents(AECEnv):  # type: ignore[misc]
    """The PettingZoo environment. Its agents always alternate, since a forced pass is an action."""

    metadata = {  # noqa: RUF012
        "name": "othello_v0",
        "render_modes": _shared.RENDER_MODES,
        "is_parallelizable": False,
    }
    # Older pickles lack these.
    _opening_plies = 0
    _generator: np.random.Generator | None = None

    def __init__(
        self, size: int, on_illegal: str, render_mode: str | None, opening_plies: int, goal: str
    ) -> None:
        super().__init__()
        self._game = othello(_shared.first_position(size, goal))
        self._opening_plies = checked_plies(opening_plies, self._game.size)
        self._illegal_loses = _shared.loses_by_illegal_action(on_illegal)
        self.render_mode = _shared.checked_render_mode(render_mode)
        self.possible_agents = list(_SIDES)
        self.observation_spaces = {agent: _observation_space(self._game.size) for agent in _SIDES}
        self.action_spaces = {agent: _shared.action_space(self._game.size) for agent in _SIDES}

    @property
    def game(self) -> othello:
        """A copy of the game so far."""
        return self._game.copy()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a game, from the option `position` if given. `seed` chooses the opening plies."""
        # PettingZoo's own `api_test` gives an option called "options".
        given = {name: value for name, value in (options or {}).items() if name != "options"}
        start = _shared.start_of(given, self._game.size, self._game.goal, self._opening_plies)
        if seed is not None or self._generator is None:
            self._generator = np.random.default_rng(seed)
        self._game = _shared.new_game(start, None, None, self._generator)
        self.agents = list(_SIDES)
        self.agent_selection = "player_0" if self._game.turn == "B" else "player_1"
        self.rewards = dict.fromkeys(_SIDES, 0.0)
        self._cumulative_rewards = dict.fromkeys(_SIDES, 0.0)
        self.terminations = dict.fromkeys(_SIDES, False)
        self.truncations = dict.fromkeys(_SIDES, False)
        self.infos = {agent: {"illegal_action": False} for agent in _SIDES}

    def observe(self, agent: str) -> dict[str, Any]:
        position, side = self._game.position, _SIDES[agent]
        mask = _shared.action_mask(position)
        return {
            "observation": _shared.observation(position, side),
            "action_mask": mask if agent == self.agent_selection else np.zeros_like(mask),
        }

    def step(self, action: SupportsIndex) -> None:
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        move = from_action(action, self._game.size)
        is_forfeit = self._illegal_loses and not self._game.is_legal(move)
        if is_forfeit:
            self.infos[agent] = {"illegal_action": True}
            self.rewards = {agent: -1.0, _OTHER[agent]: 1.0}
        else:
            # `play` alone would take a square as the other side's when this one must pass.
            position = self._game.position.after(move)
            self._game.play(move)
            self.rewards = {name: _shared.reward(position, side) for name, side in _SIDES.items()}
        self.terminations = dict.fromkeys(_SIDES, is_forfeit or self._game.is_over)
        self.agent_selection = _OTHER[agent]
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> Any:
        return _shared.rendered(self._game, self.render_mode)

    def close(self) -> None:
        """There is nothing to release, but PettingZoo wants this beside `render`."""


def _observation_space(size: int) -> spaces.Dict:
    mask = spaces.Box(0, 1, (size * size + 1,), np.int8)
    return spaces.Dict({"observation": _shared.observation_space(size), "action_mask": mask})
