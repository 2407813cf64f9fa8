"""Seeded choices that come out the same on every platform and Python version."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

from othello._support.arguments import whole_number

T = TypeVar("T")


class Chooser:
    """Built on `Random.random` alone, the one method whose sequence Python promises to keep."""

    def __init__(self, seed: int, purpose: str) -> None:
        self.fraction = random.Random(f"{whole_number(seed, 'seed')} {purpose}").random

    def chance(self, probability: float) -> bool:
        return self.fraction() < probability

    def choice(self, items: Sequence[T]) -> T:
        return items[int(self.fraction() * len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.fraction())
