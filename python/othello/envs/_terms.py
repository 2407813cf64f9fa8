"""What the environments agree on: spaces, observations, rewards and arguments."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from othello import Position, othello
from othello._base.opponents import player_from
from othello._support.arguments import ArgumentError
from othello.batch import to_planes
from othello.players import Player, named

Planes: TypeAlias = NDArray[np.int8]
Mask: TypeAlias = NDArray[np.int8]
Opponent: TypeAlias = Player | type | int | str

RENDER_MODES = ["ansi", "human"]


def observation_space(size: int) -> spaces.Space[Any]:
    return spaces.Box(0, 1, (2, size, size), np.int8)


def action_space(size: int) -> spaces.Space[Any]:
    return spaces.Discrete(size * size + 1)


def observation(position: Position, side: str) -> Planes:
    """The discs of `side`, then its opponent's."""
    return to_planes(Position(position, side)).view(np.int8)


def action_mask(position: Position) -> Mask:
    """A finished game allows the pass, so that sampling from a mask never fails."""
    mask = np.zeros(position.size**2 + 1, np.int8)
    mask[position.legal_actions() or [-1]] = 1
    return mask


def reward(position: Position, side: str) -> float:
    end = position.outcome
    if end is None or end.winner is None:
        return 0.0
    return 1.0 if end.winner == side else -1.0


def player_of(opponent: Opponent) -> Callable[..., Any] | None:
    """`None` stands for random moves, which an environment draws from its own generator."""
    is_random = isinstance(opponent, str) and opponent.strip().lower() == "random"
    return None if is_random else player_from(opponent, named)


def side_of(side: str | None) -> str | None:
    return None if side is None else Position(turn=side).turn


def loses_by_illegal_action(on_illegal: str) -> bool:
    if on_illegal not in ("lose", "raise"):
        raise ArgumentError(f"on_illegal must be 'lose' or 'raise', not {on_illegal!r}")
    return on_illegal == "lose"


def rendered(game: othello, mode: str | None) -> str | None:
    """The board as text in the mode "ansi". The mode "human" prints it."""
    if mode == "human":
        print(game.render("pretty"), end="\n\n")
    return game.render("pretty") if mode == "ansi" else None


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise ArgumentError(f"render_mode must be 'ansi', 'human' or None, not {mode!r}")
    return mode
