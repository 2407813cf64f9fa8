"""The files that a teacher and a student begin from."""

import textwrap
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, get_args

from othello._support.arguments import drawn_seed, one_of
from othello.teaching._exercises.statements import ALL_EXERCISES, USUAL_EXERCISES

FILE_NAME = "assignment.toml"
TaskName = Literal["agent", "judge", "functions"]
_FILES = Path(__file__).with_name("files")
_PROGRAMS = ("python/agent.py", "cpp/agent.cpp", "java/Agent.java")


def new_files(task: str) -> dict[str, str]:
    """Return the files of a working assignment, by their paths."""
    one_of(task, "task", get_args(TaskName))
    if task == "functions":
        starter = {"starter/exercises.py": functions_to_complete(USUAL_EXERCISES)}
    else:
        name = "agent.py" if task == "agent" else "solution.py"
        starter = {f"starter/{name}": _text_of(f"{task}/{name}")}
    terms = _text_of(f"{task}/{FILE_NAME}").replace("@SEED@", str(drawn_seed()))
    return {FILE_NAME: terms, **starter}


def functions_to_complete(exercises: Iterable[str]) -> str:
    functions = []
    for exercise in (ALL_EXERCISES[name] for name in exercises):
        summary = exercise.statement.partition("\n\n")[0]
        lines = textwrap.wrap(summary, 80, initial_indent="# ", subsequent_indent="# ")
        functions.append("\n".join([*lines, exercise.starter]))
    return "\n\n\n".join(functions) + "\n"


def starter_programs() -> dict[str, str]:
    """Return the starter agents that speak our protocol, by their paths."""
    return {name: _text_of(f"programs/{name}") for name in _PROGRAMS}


def starter_program_files() -> list[Path]:
    return [_FILES / "programs" / name for name in _PROGRAMS]


def _text_of(name: str) -> str:
    return (_FILES / name).read_text(encoding="utf-8")
