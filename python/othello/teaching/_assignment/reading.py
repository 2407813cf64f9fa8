"""From an assignment's file to its terms."""

import math
from dataclasses import replace
from pathlib import Path

from othello._course.imports import Imports
from othello._support.arguments import positive_number, time_limit, whole_number
from othello._support.files import PathLike
from othello._support.processes.limits import (
    CLASS_LIMITS,
    MOST_MEMORY,
    MOST_OUTPUT,
    MOST_TIME,
    RUN_LIMITS,
    Limits,
)
from othello._support.toml import TomlFile
from othello.arena._schedule import openings_of
from othello.teaching._assignment.reading_marks import marks_of
from othello.teaching._assignment.reading_submission import course_of
from othello.teaching._assignment.tables import Table, flag, one_of, text
from othello.teaching._assignment.terms import (
    TASKS,
    Against,
    Check,
    Mark,
    Positions,
    Rank,
    Suite,
    Terms,
)
from othello.teaching._exercises.statements import EXERCISES

FILE_NAME = "assignment.toml"
_TITLES = {"agent": "Write an Othello agent", "judge": "Othello", "functions": "Othello functions"}
_GAMES, _MOVES = (Against, Rank), (Against, Rank, Positions)
# The kinds of mark for which each limit counts.
_USES: dict[str, tuple[type[Mark], ...]] = {
    "seconds_per_move": _MOVES,
    "seconds_per_game": _MOVES,
    "seconds_to_load": (*_MOVES, Check),
    "memory_limit": (Mark,),
    "time_limit": (Suite, Check),
    "output_limit": (Suite,),
    "size": _MOVES,
    "games": _GAMES,
    "opening_plies": _GAMES,
    "openings": _GAMES,
}


def read_terms(path: PathLike) -> Terms:
    """`path` is the file, or the folder that it is in."""
    path = Path(path, FILE_NAME) if Path(path).is_dir() else Path(path)
    file = TomlFile(path)
    top = Table(path, file, [], file.tables)
    submission, limits = top.table("submission"), top.table("limits")
    task = top.read("task", one_of, TASKS)
    if task is None:
        raise top.error("task", f"it is missing; give one of {', '.join(TASKS)}")
    goal = top.read("goal", one_of, ("most", "fewest")) or "most"
    if goal != "most" and task != "agent":
        raise top.error("goal", 'only the task "agent" has games to win')
    size = limits.read("size", one_of, (4, 6, 8)) or 8
    marks = marks_of(top, limits, task, goal, size)
    for key in limits.values:
        if not any(isinstance(mark, _USES[key]) for mark in marks):
            limits.warn(key, "none of the marks uses it")

    course, languages = course_of(submission, task, marks, _usual_imports(marks))
    game_limits, run_limits = _limits_of(limits, task)
    return Terms(
        path.absolute(),
        file.tables,
        top.read("title", text) or _TITLES[task],
        task,
        top.read("seed", whole_number) or 0,
        goal,
        replace(course, isolate=top.read("isolate", flag)),
        languages,
        game_limits,
        run_limits,
        size,
        *_openings_of(limits, size),
        marks,
    )


def _usual_imports(marks: list[Mark]) -> Imports:
    """The rules are not given to those who are asked to write them."""
    exercises = {mark.exercise for mark in marks if isinstance(mark, Check)}
    has_suite = any(isinstance(mark, Suite) for mark in marks)
    return "none" if has_suite or exercises & EXERCISES.keys() else "rules"


def _limits_of(table: Table, task: str) -> tuple[Limits, Limits]:
    def seconds(key: str, usual: float) -> float:
        limit: float | None = table.read(key, time_limit) if key in table else usual
        return limit or math.inf

    usual_memory = CLASS_LIMITS.memory if task == "agent" else RUN_LIMITS.memory
    memory = float(table.read("memory_limit", positive_number, MOST_MEMORY) or usual_memory)
    to_load = seconds("seconds_to_load", CLASS_LIMITS.time_to_load)
    for_games = Limits(
        time=seconds("seconds_per_move", CLASS_LIMITS.time),
        memory=memory,
        time_per_game=seconds("seconds_per_game", CLASS_LIMITS.time_per_game),
        time_to_load=to_load,
    )
    for_runs = Limits(
        time=float(table.read("time_limit", positive_number, MOST_TIME) or RUN_LIMITS.time),
        memory=memory,
        output=float(table.read("output_limit", positive_number, MOST_OUTPUT) or RUN_LIMITS.output),
        time_to_load=to_load,
    )
    return for_games, for_runs


def _openings_of(table: Table, size: int) -> tuple[int | None, Path | None]:
    plies = table.read("opening_plies", whole_number, 0, size * size // 2)

    def playable(value: object, name: str) -> Path:
        file = table.existing_file(value, name)
        openings_of(file, plies, size, 0)
        return file

    return plies, table.read("openings", playable)
