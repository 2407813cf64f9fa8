"""What students are given: a page, the starter, and the assignment's file without its secrets."""

import copy
import shlex
import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any

from othello import ArgumentError, Position, __version__
from othello._course.build import BUILD_LIMITS
from othello._course.course import Course
from othello._course.given_files import files_in
from othello._course.imports import BEYOND_THE_RULES
from othello._course.recognise import language_of
from othello._course.submission import WORK_QUOTA
from othello._hosting.programs import MOST_SECONDS_TO_START
from othello._pages import render
from othello._support.files import PathLike
from othello.teaching._assignment.reading import FILE_NAME, read_terms
from othello.teaching._assignment.starters import (
    FILES,
    functions_to_complete,
    secret_seed,
    starter_programs,
)
from othello.teaching._assignment.terms import Against, Check, Positions, Terms
from othello.teaching._exercises.statements import ALL_EXERCISES
from othello.teaching._problem.games import sample_input

Files = dict[str, str | bytes]


def handout_files(terms: Terms, folder: Path) -> Files:
    """For writing to `folder`."""
    import tomli_w

    refuse_to_give_out(folder, terms.course)
    tables = copy.deepcopy(terms.tables)
    starters = _starters(terms)
    files = starters | _move_files(terms, tables) | _remove_secrets(terms, tables)
    page = _page(terms, list(starters), has_file=True)
    return files | {FILE_NAME: tomli_w.dumps(tables), "index.html": page}


def refuse_to_give_out(folder: PathLike, course: Course) -> None:
    if course.gives_out(folder):
        raise ArgumentError(f"{folder} would be among the files for students; put it elsewhere")


def usual_handout() -> Files:
    """For a course that marks with `tournament --class`, and so has no file."""
    terms = read_terms(FILES / "usual.toml")
    terms = replace(terms, course=replace(terms.course, is_from_flags=True))
    starters = _starters(terms)
    return starters | {"index.html": _page(terms, list(starters), has_file=False)}


def _starters(terms: Terms) -> Files:
    """The folder `starter` has the provided files too, so that it works as it stands."""
    course = terms.course
    given = files_in(course.starter) | files_in(course.provided)
    files: Files = {f"starter/{name}": file.read_bytes() for name, file in given.items()}
    if terms.task == "functions" and not course.starter:
        name = f"starter/{course.entry or 'exercises.py'}"
        files.setdefault(name, functions_to_complete(_exercises_in(terms)))
    if terms.task == "agent" and _takes_any_language(terms):
        files |= starter_programs()
    return files


def _takes_any_language(terms: Terms) -> bool:
    course = terms.course
    return not (course.entry or course.adapter or course.has_own_commands or _exercises_in(terms))


def _exercises_in(terms: Terms) -> list[str]:
    return list(dict.fromkeys(mark.exercise for mark in terms.marks if isinstance(mark, Check)))


def _move_files(terms: Terms, tables: dict[str, Any]) -> Files:
    """The files that `tables` name, which are changed to name them within the handout."""
    course, submission, files = terms.course, tables.get("submission", {}), Files()
    if course.starter:
        submission["starter"] = "starter"
    if course.provided:
        submission["provided"] = "marking/provided"
        for name, file in files_in(course.provided).items():
            files[f"marking/provided/{name}"] = file.read_bytes()

    def move(table: dict[str, Any], key: str, file: Path | None, ending: str = "") -> None:
        if file:
            files[f"marking/{file.name}"] = file.read_bytes()
            table[key] = f"marking/{file.name}{ending}"

    if adapter := course.adapter:
        move(submission, "adapter", adapter.path, f":{adapter.name}" if adapter.name else "")
    move(submission, "languages", terms.languages)
    move(tables.get("limits", {}), "openings", terms.openings)
    return files


def _remove_secrets(terms: Terms, tables: dict[str, Any]) -> Files:
    """Returns the positions that stand in for the teacher's."""
    seed, files = secret_seed(), Files()
    if "seed" in tables:
        tables["seed"] = seed if seed != terms.seed else seed + 1
    if tables.get("isolate"):  # A student's own machine may have no isolation.
        del tables["isolate"]
    for mark, table in zip(terms.marks, tables.get("marks", []), strict=False):
        if isinstance(mark, Positions):
            if terms.course.gives_out(mark.positions.path):
                shown = f"{mark.positions.path.name} is handed out, so it is no secret"
                warnings.warn(shown, RuntimeWarning, stacklevel=2)
            table["positions"] = name = f"marking/practice-{len(files) + 1}.obf"
            others = mark.positions.substitutes(seed + len(files))
            files[name] = "".join(f"{position.obf()}\n" for position in others)
        elif isinstance(mark, Against) and not mark.is_built_in:
            given = _name_as_given(mark, terms.course)
            table |= {"against": given} if given else {"against": mark.baseline, "withheld": True}
    return files


def _name_as_given(mark: Against, course: Course) -> str | None:
    """A baseline's name in the handout, if it is among the files that students are given."""
    for name, file in (files_in(course.starter) | files_in(course.provided)).items():
        if mark.file and file.samefile(mark.file):
            function = mark.baseline.rpartition(mark.file.name)[2]
            return f"starter/{name}{function}"
    return None


def _page(terms: Terms, starters: list[str], *, has_file: bool) -> str:
    course = terms.course
    language = course.entry and language_of(Path(course.entry), course.languages)
    may_be_python = not language or language.name == "python"
    return render(
        "handout.html",
        terms=terms,
        course=course,
        has_file=has_file,
        starters=starters,
        provided=list(map(str, files_in(course.provided))),
        may_be_python=may_be_python,
        languages=[language] if language else course.languages,
        as_command=lambda words: shlex.join(words).replace("'{", "{").replace("}'", "}"),
        marks=[(type(mark).__name__, mark) for mark in terms.marks],
        exercises=[ALL_EXERCISES[name] for name in _exercises_in(terms)],
        beyond_the_rules=BEYOND_THE_RULES,
        start=Position(size=terms.size),
        sample=sample_input(),
        version=__version__,
        build_limits=BUILD_LIMITS,
        work_limits=WORK_QUOTA,
        seconds_to_start=MOST_SECONDS_TO_START,
    )
