"""Environments for Gymnasium and PettingZoo. They need the `rl` extra.

>>> env = OthelloEnv(opponent="greedy")
>>> observation, info = env.reset(seed=1)
>>> info["action_mask"].nonzero()[0].tolist()
[19, 26, 37, 44]
"""

try:
    import gymnasium
    import pettingzoo  # noqa: F401
except ImportError as error:
    raise ImportError(
        "othello.envs needs Gymnasium and PettingZoo: pip install gymnasium pettingzoo"
    ) from error

from othello._support.public_names import publish
from othello.envs._single import OthelloEnv
from othello.envs._two_agents import pettingzoo_env
from othello.envs._vector import OthelloVectorEnv

__all__ = ["OthelloEnv", "OthelloVectorEnv", "pettingzoo_env"]
publish(__name__)

gymnasium.register(
    "Othello-v0",
    entry_point="othello.envs:OthelloEnv",
    vector_entry_point="othello.envs._vector:make_vector",
)
