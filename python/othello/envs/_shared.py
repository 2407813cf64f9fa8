"""What the environments agree on: spaces, observations, rewards, arguments and the opponent."""

import secrets
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from othello import ArgumentError, OthelloError, Position, othello
from othello._base.types import Square
from othello._hosting.host import PythonHost
from othello._hosting.resolve import PlayerLike, opponent_from
from othello.batch import to_planes
from othello.envs._pixels import pixels
from othello.players import EnginePlayer
from othello.players._seeding import reseeded
from othello.records._games import game_of

Planes: TypeAlias = NDArray[np.int8]
Mask: TypeAlias = NDArray[np.int8]

RENDER_MODES = ["ansi", "human", "rgb_array"]
_TRIES_FOR_A_START = 100
# `None` stands for random moves, which an environment draws from its own generator.
PlayerOrRandom: TypeAlias = Callable[..., Any] | None


class Start(NamedTuple):
    """Games begin from `position`, after so many random `plies`."""

    position: Position
    plies: int

    @property
    def is_usual(self) -> bool:
        return self == (Position(size=self.position.size, goal=self.position.goal), 0)


def first_position(size: int, goal: str) -> Position:
    position = Position(size=size, goal=goal)
    if position.size > 8:
        raise ArgumentError(f"an environment takes only boards up to 8x8, not {size}x{size}")
    return position


def start_of(options: Mapping[str, Any] | None, size: int, goal: str, plies: int) -> Start:
    """Check the `options` of `reset`, and return the start that they ask for."""
    if unknown := [name for name in options or {} if name != "position"]:
        raise ArgumentError(f"reset has no option {unknown[0]!r}; its one option is 'position'")
    position = Position(size=size, goal=goal)
    if options:
        position = game_of(options["position"], size=size, goal=goal).position
    if position.goal != goal:
        raise ArgumentError(
            f"the position has the goal {position.goal}, but the environment {goal}"
        )
    if position.size != size:
        raise ArgumentError(f"the position has size {position.size}, but the environment {size}")
    if position.is_over:
        raise ArgumentError("the position is a finished game")
    return Start(position, plies)


def observation_space(size: int) -> spaces.Space[Any]:
    return spaces.Box(0, 1, (2, size, size), np.int8)


def action_space(size: int) -> spaces.Space[Any]:
    return spaces.Discrete(size * size + 1)


def observation(position: Position, side: str) -> Planes:
    """The discs of `side`, then its opponent's."""
    return to_planes(Position(position, side)).view(np.int8)


def action_mask(position: Position) -> Mask:
    """Return the legal actions. A finished game allows the pass, so that sampling never fails."""
    mask = np.zeros(position.size**2 + 1, np.int8)
    mask[position.legal_actions() or [-1]] = 1
    return mask


def reward(position: Position, side: str) -> float:
    end = position.outcome
    if end is None or end.winner is None:
        return 0.0
    return 1.0 if end.winner == side else -1.0


def side_of(side: str | None) -> str | None:
    return None if side is None else Position(turn=side).turn


def loses_by_illegal_action(on_illegal: str) -> bool:
    if on_illegal not in ("lose", "raise"):
        raise ArgumentError(f"on_illegal must be 'lose' or 'raise', not {on_illegal!r}")
    return on_illegal == "lose"


def rendered(game: othello, mode: str | None) -> Any:
    """The board as text in the mode "ansi", or as pixels. The mode "human" prints it."""
    if mode == "rgb_array":
        return pixels(game.position)
    if mode == "human":
        print(game.render("pretty"), end="\n\n")
    return game.render("pretty") if mode == "ansi" else None


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise ArgumentError(f"render_mode must be one of {RENDER_MODES} or None, not {mode!r}")
    return mode


def opponent_of(given: PlayerLike) -> PlayerOrRandom:
    is_random = isinstance(given, str) and given.strip().lower() == "random"
    return None if is_random else opponent_from(given)


def following_seed(opponent: PlayerOrRandom, seed: int | None) -> PlayerOrRandom:
    """Reseed the opponent. An unseeded engine gets a random seed, or it would repeat one game."""
    if seed is None and isinstance(opponent, EnginePlayer) and opponent._generator is None:
        seed = secrets.randbits(64)
    return opponent if seed is None else reseeded(opponent, seed)


def new_game(
    start: Start, side: str | None, opponent: PlayerOrRandom, generator: np.random.Generator
) -> othello:
    """An unfinished game in which `side`, if one is given, is to move."""
    for _ in range(_TRIES_FOR_A_START):
        game = othello(start.position)
        while len(game.history) < start.plies and not game.is_over:
            _reply(game, None, generator)
        if side not in (None, game.turn) and not game.is_over:
            _reply(game, opponent, generator)
        if not game.is_over:
            return game
    raise OthelloError("from this start, the game ends before the agent has a turn")


def after_reply(
    game: othello, move: Square | None, opponent: PlayerOrRandom, generator: np.random.Generator
) -> othello:
    """A copy of `game` after `move` and the reply, so that a failure changes nothing."""
    game.position.after(move)
    following = game.copy()
    following.play(move)
    if not following.is_over:
        _reply(following, opponent, generator)
    return following


def _reply(game: othello, opponent: PlayerOrRandom, generator: np.random.Generator) -> None:
    if game.must_pass:
        game.pass_turn()
    elif opponent is None:
        moves = game.legal_moves()
        game.play(moves[generator.integers(len(moves))])
    else:
        move, fault, _, _ = PythonHost(opponent).ask(game)
        if fault and fault.kind in ("illegal_move", "bad_type"):
            place = game.transcript() or "the start"
            message = f"the opponent's move after {place} is bad: it {fault.reason}"
            raise OthelloError(message) from fault.error
        if fault:
            raise fault.error
        game.play(move)
