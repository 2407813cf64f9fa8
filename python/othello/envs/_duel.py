"""One game between the agent and an opponent."""

from collections.abc import Callable
from typing import Any

import numpy as np

from othello import OthelloError, othello
from othello._base.asking import ask
from othello._base.types import Square


def replied(
    game: othello, player: Callable[..., Any] | None, generator: np.random.Generator
) -> othello:
    """`game` after the opponent's ply, if it has one. No `player` means a random move."""
    moves = game.legal_moves()
    if game.must_pass:
        game.pass_turn()
    elif moves and player is None:
        game.play(moves[generator.integers(len(moves))])
    elif moves and player is not None:
        move = ask(player, game)
        try:
            game.position.after(move)
        except (OthelloError, TypeError) as error:
            raise OthelloError(
                f"the opponent's move after {game.transcript() or 'the start'} is bad: {error}"
            ) from error
        game.play(move)
    return game


def begun(
    size: int, side: str, player: Callable[..., Any] | None, generator: np.random.Generator
) -> othello:
    """A new game in which `side` is to move."""
    game = othello(size=size)
    return game if side == game.turn else replied(game, player, generator)


def stepped(
    game: othello,
    move: Square | None,
    player: Callable[..., Any] | None,
    generator: np.random.Generator,
) -> othello:
    """A copy of `game` after `move` and the reply, so that a failure changes nothing."""
    game.position.after(move)
    following = game.copy()
    following.play(move)
    return replied(following, player, generator)
