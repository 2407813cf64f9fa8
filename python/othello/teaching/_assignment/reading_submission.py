"""The table [submission], which says how work is built and run."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath, PureWindowsPath

from othello import OthelloError
from othello._course.build import PLACEHOLDERS
from othello._course.course import Adapter, Course
from othello._course.given_files import files_in
from othello._course.imports import IMPORTS, Imports
from othello._course.languages import Language, load_languages
from othello._course.recognise import language_of
from othello._hosting.python_files import outline_of
from othello._support.files import read_at_most
from othello._support.processes.child import words_of
from othello.teaching._assignment.tables import Table, one_of, text
from othello.teaching._assignment.terms import Check, Mark

_FOR_A_SHELL = re.compile(r"&&|\|\|?|;|[<>]|2>&1|[^\s-]*\*\S*|\$\(?\w+\)?")
_LARGEST_ADAPTER_MIB = 1


def course_of(
    table: Table, task: str, marks: list[Mark], imports: Imports
) -> tuple[Course, Path | None]:
    """The course, and its file of languages."""
    changes = table.read("languages", table.existing_file)
    languages = table.read("languages", lambda *_: load_languages(changes)) or load_languages()
    entry, entry_name = table.read("entry", _entry) or (None, None)
    build, run = table.read("build", _command), table.read("run", _command)
    if run == []:
        raise table.error("run", "it cannot be empty")
    if build and run is None and any("{program}" in word for word in build):
        run = ["{program}"]
    course = Course(
        languages,
        table.read("imports", one_of, IMPORTS) or imports,
        None,
        entry,
        entry_name,
        table.read("starter", _given_folder, table),
        table.read("provided", _given_folder, table),
        build,
        run,
        table.read("adapter", _adapter, table),
    )
    for key, cause in _conflicts(course, task, marks):
        raise table.error(key, cause)
    return course, changes


def _conflicts(course: Course, task: str, marks: list[Mark]) -> Iterator[tuple[str, str]]:
    """Each key that cannot stand with the others, and why."""
    adapter, language = course.adapter, _language_of_entry(course)
    is_python = language is not None and language.name == "python"
    has_checks = any(isinstance(mark, Check) for mark in marks)
    if adapter and task != "agent":
        yield "adapter", 'only the task "agent" has an adapter'
    if course.run and task == "functions":
        yield "run", "functions are called, and no program is run"
    if course.entry_name and (task != "agent" or adapter or course.run or not is_python):
        yield "entry", "FILE:NAME is for a Python agent that has neither an adapter nor run"
    if has_checks and course.entry and not is_python:
        yield "entry", "the functions that are checked must be in a Python file"
    if has_checks and not course.entry and (adapter or course.has_own_commands):
        yield "entry", "it must name the file that has the functions to check"
    is_imported = adapter and not adapter.takes_command
    if course.entry and not (language or course.run or is_imported):
        yield "entry", f"{course.entry} is in no language that is known, so give run too"
    places = "{folder}" in " ".join(course.build or [])
    if course.build and not (course.run or places or is_python or is_imported):
        yield "build", "it must write {program} or into {folder}, or else give run too"


def _language_of_entry(course: Course) -> Language | None:
    return language_of(Path(course.entry), course.languages) if course.entry else None


def _file_and_name(value: object, name: str) -> tuple[str, str | None]:
    file, _, inner = text(value, name).rpartition(":")
    return (file, inner) if file and inner.isidentifier() else (text(value, name), None)


def _entry(value: object, name: str) -> tuple[str, str | None]:
    file, inner = _file_and_name(value, name)
    path = PureWindowsPath(file)  # It knows both kinds of slash.
    if path.anchor or ".." in path.parts or not path.name or ":" in file:
        raise OthelloError(f"{name} must be FILE or FILE:NAME, within a student's work")
    return str(PurePosixPath(*path.parts)), inner


def _command(value: object, name: str) -> list[str]:
    """It is empty for a language that needs no build."""
    if value in ("", []):
        return []
    words = words_of(value if isinstance(value, list) else text(value, name))
    for word in words:
        for found in re.findall(r"(?<!\$)\{(\w*)\}", word):
            if found not in PLACEHOLDERS:
                known = ", ".join(f"{{{one}}}" for one in PLACEHOLDERS)
                raise OthelloError(f"there is no placeholder {{{found}}}; they are {known}")
        if isinstance(value, str) and _FOR_A_SHELL.fullmatch(word):
            raise OthelloError(f"no shell reads it, so {word} has no meaning; use sh -c '...'")
    return words


def _given_folder(value: object, name: str, table: Table) -> Path:
    folder = table.existing_folder(value, name)
    if table.folder.resolve().is_relative_to(folder.resolve()):
        raise OthelloError("students are given that folder, so it cannot hold this file")
    if not files_in(folder):
        raise OthelloError(f"{folder} has no files")
    return folder


def _adapter(value: object, name: str, table: Table) -> Adapter:
    """It is not run here, since it may import a student's modules."""
    file, wanted = _file_and_name(value, name)
    path = table.existing_file(file, name)
    source = read_at_most(path, _LARGEST_ADAPTER_MIB)
    try:
        module = ast.parse(source, path.name)
    except (SyntaxError, ValueError) as error:
        raise OthelloError(f"the adapter is not Python: {error}") from None
    if wanted is None and not outline_of(source).may_have_player:
        raise OthelloError(f"nothing in {path.name} takes a position; name it, as in FILE:NAME")
    if wanted and wanted not in _names_in(module):
        raise OthelloError(f"{path.name} has no function or class called {wanted}")
    classes = [one for one in ast.walk(module) if isinstance(one, ast.ClassDef)]
    parameters = [
        node.arg
        for method in (method for one in classes for method in one.body)
        if isinstance(method, ast.FunctionDef) and method.name == "__init__"
        for node in ast.walk(method.args)
        if isinstance(node, ast.arg)
    ]
    fields = [
        node.target for one in classes for node in one.body if isinstance(node, ast.AnnAssign)
    ]
    return Adapter(path, wanted, "command" in [*parameters, *map(ast.unparse, fields)])


def _names_in(module: ast.Module) -> Iterator[str]:
    for node in ast.walk(module):
        match node:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                yield name
            case ast.Name(id=name, ctx=ast.Store()):
                yield name
            case ast.alias(name=name, asname=other):
                yield other or name
