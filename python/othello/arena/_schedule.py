"""Who plays whom, from which openings, and in what order."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from othello import ArgumentError, othello
from othello._support.arguments import whole_number

_MOST_GAMES = 1_000_000
_MOST_PLAYERS = 300
_MOST_AGAINST_BASELINES = 2000


class ScheduledGame(NamedTuple):
    """A game to play. `number` is its place in the result. A `round`'s games share one opening."""

    number: int
    round: int
    black: str
    white: str
    opening: othello
    # With an odd number of games, the last opening is played with only one of the two colours.
    has_return_game: bool


@dataclass(frozen=True)
class Schedule:
    """The plan: `games` for each pair of `entrants`, or for each entrant against each baseline."""

    entrants: list[str]
    baselines: list[str]
    games: int

    @classmethod
    def checked(cls, entrants: list[str], baselines: list[str], games: int) -> "Schedule":
        if shared := set(entrants) & set(baselines):
            raise ArgumentError(f"{min(shared)!r} names both a player and a baseline")
        least, most = (1, _MOST_AGAINST_BASELINES) if baselines else (2, _MOST_PLAYERS)
        whole_number(len(entrants), "the number of players", least, most)
        schedule = cls(entrants, baselines, 1)
        return replace(
            schedule, games=whole_number(games, "games", 1, _MOST_GAMES // schedule.total)
        )

    @property
    def games_each(self) -> int:
        return self.games * (len(self.baselines) or len(self.entrants) - 1)

    @property
    def total(self) -> int:
        return self.games * len(self._pairs())

    def _pairs(self) -> list[tuple[int, int]]:
        """Return the pairs that meet, as indexes into `entrants + baselines`."""
        own = range(len(self.entrants))
        if self.baselines:
            return list(itertools.product(own, range(len(own), len(own) + len(self.baselines))))
        return list(itertools.combinations(own, 2))

    def in_turn(self, openings: Iterator[othello]) -> Iterator[ScheduledGame]:
        """Round by round, each pair plays one opening with both colours."""
        names = self.entrants + self.baselines
        pairs = sorted(enumerate(self._pairs()), key=lambda numbered: self._turn_of(*numbered[1]))
        for first, opening in zip(range(0, self.games, 2), openings, strict=False):
            repeats = range(first, min(first + 2, self.games))
            for (place, (one, other)), repeat in itertools.product(pairs, repeats):
                # With an odd number of games, this shares out the extra Black evenly.
                black, white = (one, other) if (one + other + repeat) % 2 else (other, one)
                number, sides = place * self.games + repeat, (names[black], names[white])
                yield ScheduledGame(number, first // 2, *sides, opening, len(repeats) == 2)

    def _turn_of(self, one: int, other: int) -> int:
        """Return a key that orders the pairs so that all entrants progress at a similar rate."""
        return other if self.baselines else (one + other) % len(self.entrants)
