"""Who plays whom, and in what order."""

import itertools
import random
import zlib
from collections.abc import Iterator
from dataclasses import dataclass

from othello import othello
from othello.arena._game import Fixture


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

    def pairs(self) -> list[tuple[int, int]]:
        """Places in the entrants followed by the baselines."""
        own = range(len(self.entrants))
        if self.baselines:
            return list(itertools.product(own, range(len(own), len(own) + len(self.baselines))))
        return list(itertools.combinations(own, 2))

    def matches(self, openings: Iterator[othello]) -> Iterator[list[Fixture]]:
        """Round by round, each pair plays one opening with both colours."""
        names, pairs = self.entrants + self.baselines, self.pairs()
        generator = random.Random(self.seed)
        seeds = [] if self.is_open else [generator.random() for _ in range(self.games * len(pairs))]
        in_turn = sorted(enumerate(pairs), key=lambda numbered: self._turn_of(*numbered[1]))
        for first_repeat, opening in zip(range(0, self.games, 2), openings, strict=False):
            for place, (one, other) in in_turn:
                colours = self._colours(names[one], names[other], one + other)
                fixtures = []
                for repeat in range(first_repeat, min(first_repeat + 2, self.games)):
                    number, (black, white) = place * self.games + repeat, colours[repeat % 2]
                    by_name = f"{self.seed} {black!a} {white!a} {repeat}"
                    fraction = random.Random(by_name).random() if self.is_open else seeds[number]
                    fixtures.append(
                        Fixture(number, repeat, black, white, opening, int(fraction * 2**31))
                    )
                yield fixtures

    def _turn_of(self, one: int, other: int) -> int:
        """Nobody plays twice in a turn, so that everybody has played about as often at any time."""
        return other if self.baselines else (one + other) % len(self.entrants)

    def _colours(self, one: str, other: str, places: int) -> list[tuple[str, str]]:
        """With an odd number of games, this shares out the extra Black evenly."""
        if self.is_open:
            one, other = sorted([one, other])
            places = zlib.adler32(f"{one!a}{other!a}".encode())
        return [(one, other), (other, one)] if places % 2 else [(other, one), (one, other)]
