"""The starts of a tournament's games. Every pair plays the same ones."""

import itertools
import os
import random
from collections.abc import Iterator
from typing import Any

from othello import OthelloError, Position, othello, records
from othello.players import RandomPlayer

USUAL_PLIES = {4: 2, 6: 4, 8: 6}
_TRIES_FOR_A_NEW_OPENING = 20
_MOST_GIVEN = 1_000_000


def random_openings(size: int, plies: int, seed: int) -> Iterator[othello]:
    """They differ from each other as far as the board allows."""
    player = RandomPlayer(seed)
    seen: set[Position] = set()
    while True:
        for _ in range(_TRIES_FOR_A_NEW_OPENING):
            game = othello(size=size)
            while len(game.history) < plies and not game.is_over:
                game.play(None if game.must_pass else player(game.position))
            if not game.is_over and game.position.canonical() not in seen:
                break
        seen.add(game.position.canonical())
        yield game


def given_openings(source: Any, size: int) -> list[othello]:
    """From a file, or from games, records, positions and transcripts."""
    if isinstance(source, str | os.PathLike) or hasattr(source, "read"):
        source = records.read(source, size=size)
    elif isinstance(source, othello | Position | records.Record):
        source = [source]
    openings = [_game(item, size) for item in itertools.islice(source, _MOST_GIVEN)]
    if not openings:
        raise OthelloError("there are no openings to play from")
    for number, game in enumerate(openings, 1):
        if game.size != size:
            raise OthelloError(
                f"opening {number} has size {game.size}, but the tournament has {size}"
            )
        if game.is_over:
            raise OthelloError(f"opening {number} is a finished game")
    return openings


def _game(item: Any, size: int) -> othello:
    if isinstance(item, str):
        return othello.from_transcript(item, Position(size=size))
    # A record's copy is a plain game, which a player's process can unpickle.
    return (item if isinstance(item, records.Record) else records.Record(item)).game()


def shuffled_for_ever(openings: list[othello], seed: int) -> Iterator[othello]:
    generator = random.Random(seed)
    return itertools.cycle(sorted(openings, key=lambda _: generator.random()))
