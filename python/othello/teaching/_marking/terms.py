"""What an assignment says, once it has been checked."""

import functools
import itertools
import math
import operator
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import pydantic
from pydantic import Field

from othello import Position
from othello._games.openings import Openings, openings_of
from othello._sandbox.limits import (
    GAME_LIMITS,
    MOST_MEMORY,
    MOST_OUTPUT,
    MOST_TIME,
    RUN_LIMITS,
    Limits,
)
from othello._support.arguments import FULL_SCORE
from othello._support.text import unused_name
from othello.teaching._exercises.statements import USUAL_EXERCISES
from othello.teaching._marking.course import Course
from othello.teaching._marking.course_tests import Command, Tests
from othello.teaching._marking.game_marks import Against, Games, Positions, Rank, RoundRobin
from othello.teaching._marking.marks import Check, Manual, Mark, Suite
from othello.teaching._marking.starters import TaskName
from othello.teaching._marking.toml_tables import (
    KeyMistakeError,
    Table,
    about,
    existing_file,
    keys_of,
    mistake_in,
    read_by,
)

# Each kind of mark, by the key that identifies it in a `[[marks]]` table.
_KINDS: dict[str, type[Mark]] = {
    "against": Against,
    "class": RoundRobin,
    "rank": Rank,
    "positions": Positions,
    "check": Check,
    "tests": Tests,
    "command": Command,
    "manual": Manual,
    "groups": Suite,
}
_TITLES = {"agent": "Write an Othello agent", "judge": "Othello", "functions": "Othello functions"}


def _kind_of(table: Any) -> str:
    keys = table if isinstance(table, dict) else {}
    if keys.get("against") == "class":
        return "class"
    return next((key for key in keys if key in _KINDS), "groups")


if TYPE_CHECKING:
    _AnyMark = Mark
else:
    _TAGGED = (Annotated[kind, pydantic.Tag(key)] for key, kind in _KINDS.items())
    _AnyMark = Annotated[functools.reduce(operator.or_, _TAGGED), pydantic.Discriminator(_kind_of)]


class LimitsTable(Table):
    """What work may use, and how games begin. Times are in seconds, and sizes in MiB."""

    seconds_per_move: float = Field(GAME_LIMITS.time, gt=0)
    seconds_per_game: float | None = Field(None, gt=0)
    seconds_to_load: float = Field(GAME_LIMITS.time_to_load, gt=0)
    time_limit: float = Field(RUN_LIMITS.time, gt=0, le=MOST_TIME)
    output_limit: float = Field(RUN_LIMITS.output, gt=0, le=MOST_OUTPUT)
    memory_limit: float | None = Field(None, gt=0, le=MOST_MEMORY)
    size: Literal[4, 6, 8, 10, 12, 14, 16] = 8
    games: Games | None = None
    opening_plies: int | None = Field(None, ge=0)
    openings: Annotated[Path | None, read_by(existing_file)] = None


class Terms(Table):
    """An Othello assignment."""

    task: TaskName = Field(description="What students write")
    title: str = Field("", description="It heads the pages, and finds a gradebook's column")
    seed: int | None = Field(None, description="It chooses the tests and the openings")
    isolate: bool | None = Field(None, description="With false, work can do whatever you can")
    goal: Literal["most", "fewest"] = Field("most", description="Who wins, by their discs")
    course: Course = Field(alias="submission", default_factory=lambda: Course.model_validate({}))
    limits: LimitsTable = Field(default_factory=lambda: LimitsTable.model_validate({}))
    marks: list[_AnyMark] = Field(default_factory=list, description="What earns points")

    @classmethod
    def of(cls, tables: dict[str, Any], folder: Path) -> "Terms":
        """Check an assignment's tables, or raise KeyMistakeError. Paths start from `folder`."""
        if tables.get("marks", []) == []:
            tables = tables | {"marks": _usual_marks(tables)}
        try:
            terms = cls.model_validate(tables, context=folder)
        except pydantic.ValidationError as error:
            homes: dict[str, type[Table]] = {"": cls, "submission": Course, "limits": LimitsTable}
            keys = {name: keys_of(table) for name, table in homes.items()}
            keys["marks"] = sorted({key for kind in _KINDS.values() for key in keys_of(kind)})
            raise mistake_in(error, keys) from None
        terms._check(folder)
        return terms

    def _check(self, folder: Path) -> None:
        self.title = self.title or _TITLES[self.task]
        if self.goal != "most" and self.task != "agent":
            raise KeyMistakeError(["goal"], 'only the task "agent" has games to win')
        with about("limits", "openings" if self.limits.openings else "opening_plies"):
            self.openings(seed=0)
        for place, mark in enumerate(self.marks):
            with about("marks", place):
                mark.check_with(self, folder)
            mark.heading = unused_name(mark.heading, [one.heading for one in self.marks[:place]])
        with about("submission"):
            self.course.check(self.task, any(isinstance(one, Check) for one in self.marks))

    @property
    def runs_a_program(self) -> bool:
        """Say whether any mark needs to know which of a student's files is the program."""
        return not all(isinstance(mark, Tests | Manual) for mark in self.marks)

    def unused_limits(self) -> Iterator[str]:
        used = {"memory_limit", *itertools.chain(*(mark.uses for mark in self.marks))}
        yield from sorted(self.limits.model_fields_set - used)

    @property
    def start(self) -> Position:
        return Position(size=self.limits.size, goal=self.goal)

    def openings(self, seed: int) -> Openings:
        return openings_of(self.limits.openings, self.limits.opening_plies, self.start, seed)

    @property
    def max_score(self) -> float:
        return float(round(sum(mark.points for mark in self.marks), 2))

    @functools.cached_property
    def game_limits(self) -> Limits:
        usual_memory = GAME_LIMITS.memory if self.task == "agent" else RUN_LIMITS.memory
        return Limits(
            time=float(self.limits.seconds_per_move),
            memory=float(self.limits.memory_limit or usual_memory),
            time_per_game=float(self.limits.seconds_per_game or math.inf),
            time_to_load=float(self.limits.seconds_to_load),
        )

    @functools.cached_property
    def run_limits(self) -> Limits:
        """The limits on a run of the suite, or of a student's function."""
        return Limits(
            time=float(self.limits.time_limit),
            memory=self.game_limits.memory,
            output=float(self.limits.output_limit),
            time_to_load=self.game_limits.time_to_load,
        )


def _usual_marks(tables: dict[str, Any]) -> list[dict[str, Any]]:
    if tables.get("task") == "functions":
        return [{"check": name, "points": 25} for name in USUAL_EXERCISES]
    if tables.get("task") != "agent":
        return [{"points": FULL_SCORE}]
    # A stored assignment for the fewest discs must keep its marks, and those had no level.
    baselines = ["random"] if tables.get("goal") == "fewest" else ["random", "level3"]
    return [{"against": name, "points": FULL_SCORE / len(baselines)} for name in baselines]


def json_schema() -> dict[str, Any]:
    schema = Terms.model_json_schema()
    # The mark against "class" also fits the schema of a mark against a baseline.
    marks = schema["properties"]["marks"]["items"]
    marks["anyOf"] = marks.pop("oneOf")
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}
