"""What an assignment's file says, once it has been checked."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from othello._course.course import Course
from othello._support.processes.limits import Limits
from othello.players import EnginePlayer, GreedyPlayer, RandomPlayer
from othello.teaching._assignment.positions import SetPositions

TASKS = ("agent", "judge", "functions")


@dataclass(frozen=True, eq=False)
class Mark:
    """`name` heads its column."""

    name: str
    points: float


@dataclass(frozen=True, eq=False)
class Suite(Mark):
    groups: list[str]


@dataclass(frozen=True, eq=False)
class Check(Mark):
    exercise: str


@dataclass(frozen=True, eq=False)
class Against(Mark):
    """The `player` is `None` in a handout, if the teacher keeps it. It may be in a `file`."""

    baseline: str
    player: Any
    file: Path | None
    games: int
    wins: int | None

    @property
    def is_built_in(self) -> bool:
        return isinstance(self.player, RandomPlayer | GreedyPlayer | EnginePlayer)


@dataclass(frozen=True, eq=False)
class Positions(Mark):
    positions: SetPositions


@dataclass(frozen=True, eq=False)
class Rank(Mark):
    games: int


PlayedMark: TypeAlias = Against | Positions | Rank


@dataclass(frozen=True)
class Terms:
    """`limits` are for games, and `run_limits` for the suite and for functions.

    `tables` are the file's own, from which the handout's file is made.
    """

    path: Path
    tables: dict[str, Any]
    title: str
    task: str
    seed: int
    goal: str
    course: Course
    languages: Path | None
    limits: Limits
    run_limits: Limits
    size: int
    opening_plies: int | None
    openings: Path | None
    marks: list[Mark]

    @property
    def max_score(self) -> float:
        return round(sum(mark.points for mark in self.marks), 2)


def is_withheld(mark: Mark) -> bool:
    return isinstance(mark, Against) and mark.player is None
