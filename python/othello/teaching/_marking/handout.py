"""Makes the handout: a page, the starter, and the assignment's file without its secrets."""

import copy
import re
import shlex
import warnings
from collections import defaultdict
from pathlib import Path
from typing import Any

import tomli_w

from othello import ArgumentError, __version__
from othello._hosting.contenders import is_built_in
from othello._hosting.file_player import FilePlayer
from othello._hosting.programs import MOST_SECONDS_TO_START
from othello._pages import render
from othello._sandbox import limits
from othello._support.arguments import drawn_seed
from othello._support.files import PathLike
from othello.teaching._exercises.statements import ALL_EXERCISES
from othello.teaching._marking.course import Course
from othello.teaching._marking.course_tests import Command, Tests
from othello.teaching._marking.game_marks import WORK, Against, PlayedMark, Positions
from othello.teaching._marking.marks import Check, Manual, Suite
from othello.teaching._marking.prepare import BUILD_LIMITS
from othello.teaching._marking.recognise import language_of
from othello.teaching._marking.starters import FILE_NAME, functions_to_complete, starter_programs
from othello.teaching._marking.submission import WORK_QUOTA, files_in
from othello.teaching._marking.terms import Terms
from othello.teaching._problem.games import sample_input

FileContents = dict[str, str | bytes]
_PLAIN_WORD = re.compile(r"[\w{}=+,./-]+", re.ASCII)


def handout_files(terms: Terms, tables: dict[str, Any], home: Path, folder: Path) -> FileContents:
    """Make the files for `folder`. The `terms` are from `tables`, whose paths start from `home`."""
    refuse_to_give_out(folder, terms.course)
    tables, starters = copy.deepcopy(tables), _starters(terms)
    files = starters | _move_files(terms, tables, home) | _remove_secrets(terms, tables)
    return files | {FILE_NAME: tomli_w.dumps(tables), "index.html": _page(terms, list(starters))}


def refuse_to_give_out(folder: PathLike, course: Course) -> None:
    if course.gives_out(folder):
        raise ArgumentError(f"{folder} would be among the files for students; put it elsewhere")


def _starters(terms: Terms) -> FileContents:
    """Make the starter files. They include the provided files, so that they work as they stand."""
    course = terms.course
    files: FileContents = {
        f"starter/{name}": file.read_bytes() for name, file in course.given_files.items()
    }
    if terms.task == "functions" and not course.starter:
        name = f"starter/{course.entry.file if course.entry else 'exercises.py'}"
        files.setdefault(name, functions_to_complete(_exercises_in(terms)))
    if terms.task == "agent" and _takes_any_language(terms):
        names = {name.name for name in course.given_files}
        programs = starter_programs().items()
        files |= {name: text for name, text in programs if Path(name).name not in names}
    return files


def _takes_any_language(terms: Terms) -> bool:
    course = terms.course
    return not (course.entry or course.adapter or course.has_own_commands or _exercises_in(terms))


def _exercises_in(terms: Terms) -> list[str]:
    return list(dict.fromkeys(mark.check for mark in terms.marks if isinstance(mark, Check)))


def _move_files(terms: Terms, tables: dict[str, Any], home: Path) -> FileContents:
    """Return the files that `tables` name, and change `tables` to name the handout's copies."""
    course = terms.course
    submission = tables.get("submission", {})
    files = FileContents()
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
    if "languages" in submission:
        move(submission, "languages", home / submission["languages"])
    move(tables.get("limits", {}), "openings", terms.limits.openings)
    return files


def _remove_secrets(terms: Terms, tables: dict[str, Any]) -> FileContents:
    """Take the secrets out of `tables`, and return files of practice positions to use instead."""
    seed, files = drawn_seed(), FileContents()
    tables["seed"] = seed
    if tables.get("isolate"):  # A student's own machine may have no isolation.
        del tables["isolate"]
    for mark, table in zip(terms.marks, tables.get("marks", []), strict=False):
        if isinstance(mark, Positions):
            if terms.course.gives_out(mark.positions):
                shown = f"{mark.positions.name} is handed out, so it is no secret"
                warnings.warn(shown, RuntimeWarning, stacklevel=2)
            table["positions"] = name = f"marking/practice-{len(files) + 1}.obf"
            table["secret"] = False
            others = mark.set_positions.substitutes(seed + len(files))
            files[name] = "".join(f"{position.obf()}\n" for position in others)
        elif isinstance(mark, Against) and (mark.work or not is_built_in(mark.player)):
            given = _name_as_given(mark, terms.course)
            table |= {"against": given} if given else {"against": mark.name, "withheld": True}
        elif isinstance(mark, Tests):
            hidden = {"tests": mark.heading, "withheld": True}
            table |= {"tests": f"starter/{mark.given_as}"} if mark.given_as else hidden
    return files


def _name_as_given(mark: Against, course: Course) -> str | None:
    """Return a baseline's name in the handout, if it is among the files given to students."""
    if mark.work and mark.work.is_dir():
        return f"{WORK}starter" if course.starter and mark.work.samefile(course.starter) else None
    if mark.work and (name := course.name_as_given(mark.work)):
        return f"{WORK}starter/{name}"
    player = mark.player
    if isinstance(player, FilePlayer) and (name := course.name_as_given(player.path)):
        return f"starter/{name}:{player.name}" if player.name else f"starter/{name}"
    return None


def _may_be_python(terms: Terms) -> bool:
    """Guess whether work may be in Python, from the course's entry, files and commands."""
    course = terms.course
    files = [Path(course.entry.file)] if course.entry else []
    if course.has_own_commands or course.adapter:
        files += [*course.given_files.values(), *map(Path, course.own_words)]
    languages = [found.name for file in files if (found := language_of(file, course.languages))]
    return not languages or "python" in languages[: 1 if course.language_of_entry else None]


def _as_typed(words: list[str]) -> str:
    """Write a command as it would be typed. A placeholder's braces alone need no quotes."""
    return " ".join(word if _PLAIN_WORD.fullmatch(word) else shlex.quote(word) for word in words)


def _page(terms: Terms, starters: list[str]) -> str:
    course, language = terms.course, terms.course.language_of_entry
    allowed_for = defaultdict(list)
    marks = [mark for mark in terms.marks if not isinstance(mark, Manual)]
    for mark in marks:
        allowed_for[mark.allowed(terms)].append(mark.heading)
    return render(
        "handout.html",
        terms=terms,
        course=course,
        starters=starters,
        allowed_for=allowed_for,
        provided=list(map(str, files_in(course.provided))),
        may_be_python=_may_be_python(terms),
        has_tests=any(isinstance(mark, Tests) for mark in terms.marks),
        has_command=any(isinstance(mark, Command) for mark in terms.marks),
        languages=[language] if language else course.languages,
        as_command=_as_typed,
        plays=any(isinstance(mark, PlayedMark) for mark in terms.marks),
        has_suite=any(isinstance(mark, Suite) for mark in terms.marks),
        exercises=[ALL_EXERCISES[name] for name in _exercises_in(terms)],
        start=terms.start,
        sample=sample_input(),
        version=__version__,
        build_limits=BUILD_LIMITS,
        work_limits=WORK_QUOTA,
        job_limits=limits,
        seconds_to_start=MOST_SECONDS_TO_START,
    )
