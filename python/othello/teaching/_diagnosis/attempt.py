"""One run of a solution on some games, with its verdict."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from othello.teaching._problem.games import Game


@dataclass(frozen=True)
class Attempt:
    games: Sequence[Game]
    verdict: str
    actual: str
    stderr: str = ""
    exit_code: int = 0
    seconds: float = 0
    has_read: bool = True


Solution = Callable[[Sequence[Game]], Attempt]
