"""The openings that games begin from. A seed must always give the same ones."""

import hashlib
import itertools
import random
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from othello import ArgumentError, OthelloError, Position, othello
from othello._support.arguments import checked_plies
from othello.players import RandomPlayer
from othello.records import games_of
from othello.records._reading import of_goal

_USUAL_PLIES = {4: 2, 6: 4}
_PLIES_FROM_8X8 = 6
_TRIES_FOR_A_NEW_OPENING = 20
_MOST_GIVEN_OPENINGS = 1_000_000


class Openings(NamedTuple):
    """An endless supply of opening `games`, the same for every pair. `name` identifies the set."""

    games: Iterator[othello]
    name: str


def openings_of(source: Any, plies: int | None, start: Position, seed: int) -> Openings:
    """Take openings from `source`, or else make random ones, with the size and goal of `start`."""
    size = start.size
    if source is None:
        plies = _USUAL_PLIES.get(size, _PLIES_FROM_8X8) if plies is None else plies
        plies = checked_plies(plies, size)
        return Openings(_random_openings(start, plies, seed), f"{plies} random plies")
    if plies is not None:
        raise ArgumentError("give either openings or opening_plies, but not both")
    given, generator = _given_openings(source, start), random.Random(seed)
    shuffled = sorted(given, key=lambda _: generator.random())
    digest = hashlib.sha256(repr(given).encode()).hexdigest()[:16]
    return Openings(itertools.cycle(shuffled), f"a list of {len(given)}, {digest}")


def random_plies_in(name: str) -> int | None:
    """Return the length of random openings from their `name`, which is all that a folder stores."""
    found = re.fullmatch(r"(\d+) random plies", name)
    return int(found[1]) if found else None


def _random_openings(start: Position, plies: int, seed: int) -> Iterator[othello]:
    """Yield random openings for ever, avoiding repeats as far as the board allows."""
    player = RandomPlayer(seed)
    seen: set[Position] = set()
    while True:
        for _ in range(_TRIES_FOR_A_NEW_OPENING):
            game = othello(start)
            while len(game.history) < plies and not game.is_over:
                game.play(None if game.must_pass else player(game.position))
            if not game.is_over and game.position.canonical() not in seen:
                break
        seen.add(game.position.canonical())
        yield game


def _given_openings(source: Any, start: Position) -> list[othello]:
    size = start.size
    given = itertools.islice(games_of(source, size=size), _MOST_GIVEN_OPENINGS)
    found = (of_goal(record, start.goal) for record in given)
    openings = [othello.from_transcript(one.history, one.start, goal=start.goal) for one in found]
    if not openings:
        raise OthelloError("there are no openings to play from")
    for number, game in enumerate(openings, 1):
        if game.size != size:
            sizes = f"size {game.size}, but the games have {size}"
            raise OthelloError(f"opening {number} has {sizes}")
        if game.is_over:
            raise OthelloError(f"opening {number} is a finished game")
    return openings
