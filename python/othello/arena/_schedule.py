"""Who plays whom, from which opening."""

import itertools
import random

from othello import Position, othello
from othello.arena._match import Fixture
from othello.players import RandomPlayer

_TRIES_FOR_A_NEW_OPENING = 20


def fixtures_by_pair(
    names: list[str], games: int, size: int, plies: int, seed: int
) -> list[list[Fixture]]:
    """Every pair plays the same openings, each twice with colours swapped."""
    openings = _openings((games + 1) // 2, size, plies, seed)
    generator, numbers = random.Random(seed), itertools.count()
    schedule = []
    for (first, one), (second, other) in itertools.combinations(enumerate(names), 2):
        # With an odd number of games, this shares out the extra Black evenly.
        colours = [(one, other), (other, one)]
        if (first + second) % 2 == 0:
            colours.reverse()
        fixtures = []
        for game in range(games):
            game_seed = int(generator.random() * 2**31)
            fixtures.append(
                Fixture(next(numbers), *colours[game % 2], openings[game // 2], game_seed)
            )
        schedule.append(fixtures)
    return schedule


def _openings(count: int, size: int, plies: int, seed: int) -> list[othello]:
    """Random starts, different from each other as far as the board allows."""
    player, openings = RandomPlayer(seed), []
    seen: set[Position] = set()
    for _ in range(count):
        for _ in range(_TRIES_FOR_A_NEW_OPENING):
            game = othello(size=size)
            while len(game.history) < plies and not game.is_over:
                game.play(None if game.must_pass else player(game.position))
            if not game.is_over and game.position.canonical() not in seen:
                break
        seen.add(game.position.canonical())
        openings.append(game)
    return openings
