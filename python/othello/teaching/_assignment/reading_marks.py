"""The tables [[marks]], which say what earns points."""

import itertools
import os
import shlex
from dataclasses import replace
from pathlib import Path
from typing import Any

from othello import OthelloError
from othello._hosting.file_player import FilePlayer
from othello._hosting.programs import ProgramPlayer, may_be_a_path
from othello._hosting.resolve import COMMAND, resolve
from othello._support.arguments import positive_number, whole_number
from othello._support.processes.child import words_of
from othello.players import RandomPlayer
from othello.teaching._assignment.positions import SetPositions
from othello.teaching._assignment.tables import Table, flag, one_of, text
from othello.teaching._assignment.terms import Against, Check, Mark, Positions, Rank, Suite
from othello.teaching._exercises.statements import ALL_EXERCISES
from othello.teaching._grading.report import MOST_POINTS, Scheme

USUAL_EXERCISES = ("count_discs", "flips", "legal_moves", "apply_move")
_USUAL_GAMES, _USUAL_GAMES_FOR_A_RANK, _MOST_GAMES = 10, 2, 500
# Each kind of mark is known by one key, and may have these others beside `points`.
_KINDS = {
    "against": ("games", "wins", "withheld"),
    "check": (),
    "positions": (),
    "rank": ("games",),
    "groups": (),
}
_TASK_OF = {"against": "agent", "positions": "agent", "rank": "agent", "groups": "judge"}


def marks_of(top: Table, limits: Table, task: str, goal: str, size: int) -> list[Mark]:
    games = limits.read("games", whole_number, 1, _MOST_GAMES)
    marks: dict[str, Mark] = {}
    programs: dict[str, str] = {}
    for table in top.tables("marks") or top.with_marks(_usual_marks(task, goal)):
        mark = _mark_of(table, task, goal, size, games)
        if isinstance(mark, Against) and COMMAND.fullmatch(mark.baseline):
            # Students see a baseline's name, and a command may hold a secret.
            label = programs.setdefault(mark.baseline, f"program {len(programs) + 1}")
            mark = replace(mark, name=f"against {label}", baseline=label)
        names = itertools.chain([mark.name], (f"{mark.name} ({n})" for n in itertools.count(2)))
        name = next(name for name in names if name not in marks)
        marks[name] = replace(mark, name=name)
    return list(marks.values())


def _usual_marks(task: str, goal: str) -> list[dict[str, Any]]:
    if task == "judge":
        return [{"points": 100}]
    if task == "functions":
        return [{"check": name, "points": 25} for name in USUAL_EXERCISES]
    baselines = ["random", "level3"] if goal == "most" else ["random"]
    return [{"against": name, "points": 100 / len(baselines)} for name in baselines]


def _mark_of(table: Table, task: str, goal: str, size: int, usual_games: int | None) -> Mark:
    kind = _kind_of(table, task)
    points = table.read("points", positive_number, MOST_POINTS)
    if points is None:
        raise table.error("points", "it is missing; say what this mark is worth")
    games = table.read("games", whole_number, 1, _MOST_GAMES) or usual_games
    if kind == "against":
        return _against(table, points, games or _USUAL_GAMES, goal)
    if exercise := table.read("check", one_of, ALL_EXERCISES):
        return Check(exercise, points, exercise)
    if positions := table.read("positions", _positions, table, goal, size):
        return Positions("positions", points, positions)
    if kind == "rank":
        if not table.read("rank", flag):
            raise table.error("rank", "it can only be true; remove this mark instead")
        return Rank("rank", points, games or _USUAL_GAMES_FOR_A_RANK)
    return Suite("suite", points, table.read("groups", _groups) or _groups(None, ""))


def _kind_of(table: Table, task: str) -> str:
    kinds = [key for key in table.values if key in _KINDS]
    if not kinds and task == "judge":
        kinds = ["groups"]
    if not kinds:
        raise table.error("points", "say what they are for, with against, check, positions or rank")
    kind = kinds[0]
    if kinds[1:]:
        raise table.error(kinds[1], f"it needs a [[marks]] of its own, apart from {kind}")
    if _TASK_OF.get(kind, task) != task:
        raise table.error(kind, f'it is for the task "{_TASK_OF[kind]}", not "{task}"')
    for key in table.values:
        if key not in (kind, "points", *_KINDS[kind]):
            owners = " or ".join(one for one, keys in _KINDS.items() if key in keys)
            raise table.error(key, f"it goes only with {owners}")
    return kind


def _positions(value: object, name: str, table: Table, goal: str, size: int) -> SetPositions:
    return SetPositions.read(table.existing_file(value, name), goal, size)


def _groups(value: Any, name: str) -> list[str]:
    if not isinstance(value, list | str | None):
        raise TypeError(f"{name} must be a list of names, not {value!r}")
    return Scheme.checked(0, value, 1).groups


def _against(table: Table, points: float, games: int, goal: str) -> Against:
    baseline = table.read("against", _name_of_player) or ""
    wins = table.read("wins", whole_number, 1, games)
    player = file = None
    if not table.read("withheld", flag):
        player = table.read("against", _player, table.folder, goal)
        file = _file_of(baseline, table.folder)
    return Against(f"against {baseline}", points, baseline, player, file, games, wins)


def _name_of_player(value: object, name: str) -> str:
    return f"level{value}" if type(value) is int else text(value, name)


def _file_of(name: str, folder: Path) -> Path | None:
    """That of FILE.py or FILE.py:FUNCTION."""
    if COMMAND.fullmatch(name):
        return None
    file = name if name.lower().endswith(".py") else name.rpartition(":")[0]
    return folder / file if file.lower().endswith(".py") else None


def _player(value: object, name: str, folder: Path, goal: str) -> Any:
    """The files that it names are in `folder`."""
    written = _name_of_player(value, name)
    if command := COMMAND.fullmatch(written):
        words = [_in(folder, word, at) for at, word in enumerate(words_of(command["command"]))]
        written = f"{command['protocol']}:{shlex.join(words)}"
    elif _file_of(written, folder):
        written = os.path.join(folder, written)
    player = resolve(written)
    if goal == "fewest" and not isinstance(player, RandomPlayer | FilePlayer | ProgramPlayer):
        raise OthelloError(
            f'{value} plays for the most discs, but the goal is "fewest";'
            " use random, or a player of your own"
        )
    return player


def _in(folder: Path, word: str, place: int) -> str:
    is_path = may_be_a_path(word, place) and os.path.exists(folder / word)
    return (folder / word).as_posix() if is_path else word
