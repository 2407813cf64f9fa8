"""Who plays whom, from which openings, and in what order. A seed must always give the same."""

import hashlib
import itertools
import random
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from othello import ArgumentError, OthelloError, Position, othello
from othello._support.arguments import whole_number
from othello.players import RandomPlayer
from othello.records._games import games_of

_USUAL_PLIES = {4: 2, 6: 4, 8: 6}
MOST_PLIES = 32
_TRIES_FOR_A_NEW_OPENING = 20
_MOST_GIVEN_OPENINGS = 1_000_000


@dataclass(frozen=True)
class ScheduledGame:
    """`number` is its place in the result, and `repeat` its place among its pair's games.

    If it `is_one_move`, one player is both sides, and is only asked for a move in the `opening`.
    """

    number: int
    repeat: int
    black: str
    white: str
    opening: othello
    seed: int
    goal: str = "most"
    is_one_move: bool = False


@dataclass(frozen=True)
class Schedule:
    """`games` for each pair of `entrants`, or for each entrant and each of the `baselines`.

    If it `is_open`, a game depends on its players' names and not on who else takes part, so that a
    late entrant changes no other game.
    """

    entrants: list[str]
    baselines: list[str]
    games: int
    seed: int
    is_open: bool
    goal: str = "most"

    @property
    def games_each(self) -> int:
        """How many games an entrant is to play."""
        return self.games * (len(self.baselines) or len(self.entrants) - 1)

    @property
    def total(self) -> int:
        return self.games * len(self.pairs())

    def pairs(self) -> list[tuple[int, int]]:
        """Places in the entrants followed by the baselines."""
        own = range(len(self.entrants))
        if self.baselines:
            return list(itertools.product(own, range(len(own), len(own) + len(self.baselines))))
        return list(itertools.combinations(own, 2))

    def matches(self, openings: Iterator[othello]) -> Iterator[list[ScheduledGame]]:
        """Round by round, each pair plays one opening with both colours."""
        names, pairs = self.entrants + self.baselines, self.pairs()
        generator = random.Random(self.seed)
        drawn = [] if self.is_open else [generator.random() for _ in range(self.games * len(pairs))]
        in_turn = sorted(enumerate(pairs), key=lambda numbered: self._turn_of(*numbered[1]))
        for first_repeat, opening in zip(range(0, self.games, 2), openings, strict=False):
            for place, (one, other) in in_turn:
                colours, match = self._colours(names[one], names[other], one + other), []
                for repeat in range(first_repeat, min(first_repeat + 2, self.games)):
                    number, (black, white) = place * self.games + repeat, colours[repeat % 2]
                    by_name = f"{self.seed} {black!a} {white!a} {repeat}"
                    fraction = random.Random(by_name).random() if self.is_open else drawn[number]
                    seed = int(fraction * 2**31)
                    game = ScheduledGame(number, repeat, black, white, opening, seed, self.goal)
                    match.append(game)
                yield match

    def _turn_of(self, one: int, other: int) -> int:
        """Nobody plays twice in a turn, so that everybody has played about as often at any time."""
        return other if self.baselines else (one + other) % len(self.entrants)

    def _colours(self, one: str, other: str, places: int) -> list[tuple[str, str]]:
        """With an odd number of games, this shares out the extra Black evenly."""
        if self.is_open:
            one, other = sorted([one, other])
            places = zlib.adler32(f"{one!a}{other!a}".encode())
        return [(one, other), (other, one)] if places % 2 else [(other, one), (one, other)]


def single_moves(
    entrants: list[str], positions: Sequence[Position], seed: int
) -> Iterator[list[ScheduledGame]]:
    """A match for each entrant, in which it is asked about every position."""
    for place, name in enumerate(entrants):
        first = place * len(positions)
        yield [
            ScheduledGame(first + at, at, name, name, othello(one), seed % 2**31, is_one_move=True)
            for at, one in enumerate(positions)
        ]


class Openings(NamedTuple):
    """Every pair plays the same `games`, which never run out. The `name` tells them from others."""

    games: Iterator[othello]
    name: str


def openings_of(source: Any, plies: int | None, size: int, seed: int) -> Openings:
    if source is None:
        plies = _USUAL_PLIES[size] if plies is None else plies
        plies = whole_number(plies, "opening_plies", 0, size * size // 2)
        return Openings(_random_openings(size, plies, seed), random_openings_name(plies))
    if plies is not None:
        raise ArgumentError("give either openings or opening_plies, but not both")
    given, generator = _given_openings(source, size), random.Random(seed)
    shuffled = sorted(given, key=lambda _: generator.random())
    digest = hashlib.sha256(repr(given).encode()).hexdigest()[:16]
    return Openings(itertools.cycle(shuffled), f"a list of {len(given)}, {digest}")


def random_openings_name(plies: int) -> str:
    return f"{plies} random plies"


def _random_openings(size: int, plies: int, seed: int) -> Iterator[othello]:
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


def _given_openings(source: Any, size: int) -> list[othello]:
    found = itertools.islice(games_of(source, size=size), _MOST_GIVEN_OPENINGS)
    openings = [record.game() for record in found]
    if not openings:
        raise OthelloError("there are no openings to play from")
    for number, game in enumerate(openings, 1):
        if game.size != size:
            sizes = f"size {game.size}, but the tournament has {size}"
            raise OthelloError(f"opening {number} has {sizes}")
        if game.is_over:
            raise OthelloError(f"opening {number} is a finished game")
    return openings
