"""Reads the table [submission], which says how work is built and run."""

import ast
import functools
import os
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Annotated, Literal, NamedTuple, TypeAlias

from pydantic import Field

from othello import OthelloError
from othello._hosting.python_files import outline_of
from othello._hosting.resolve import file_and_name
from othello._sandbox.commands import words_of
from othello._support.files import PathLike, read_at_most
from othello.teaching._marking.languages import Language, load_languages
from othello.teaching._marking.recognise import language_of
from othello.teaching._marking.submission import files_in, one_submission
from othello.teaching._marking.toml_tables import KeyMistakeError, Table, existing_file, read_by

Imports: TypeAlias = Literal["none", "rules", "all"]

# The last three are for a program that is run once for each move.
_PLACEHOLDERS = (
    *("main", "sources", "program", "folder", "class", "python", "heap", "", "name", "scratch"),
    *("board", "side", "seconds"),
)
_FOR_A_SHELL = re.compile(r"&&|\|\|?|;|[<>]|2>&1|[^\s-]*\*\S*|\$\(?\w+\)?")
_LARGEST_ADAPTER_MIB = 1


class Entry(NamedTuple):
    """Names the `file` that is the program, and optionally a function or class in it."""

    file: str
    name: str | None


class Adapter(NamedTuple):
    """An adapter is the teacher's player, which joins the course's interface to ours."""

    path: Path
    name: str | None
    takes_command: bool


def _entry(text: str, _folder: Path) -> Entry:
    file, name = file_and_name(text)
    path = PureWindowsPath(file)  # It knows both kinds of slash.
    if path.anchor or ".." in path.parts or not path.name or ":" in file:
        raise OthelloError("it must be FILE or FILE:NAME, within a student's work")
    return Entry(str(PurePosixPath(*path.parts)), name)


def placeholders_in(word: str) -> list[str]:
    """List the {placeholders} in `word`. A shell's ${NAME} does not count as one."""
    return re.findall(r"(?<!\$)\{(\w*)\}", word)


def command_in(written: str | list[str], _folder: Path) -> list[str]:
    """Split and check a command, but take a list as it is. An empty command means no build."""
    words = words_of(written) if written else []
    if not isinstance(written, str):
        return words
    for word in words:
        for found in placeholders_in(word):
            if found not in _PLACEHOLDERS:
                known = ", ".join(f"{{{one}}}" for one in _PLACEHOLDERS)
                raise OthelloError(f"there is no placeholder {{{found}}}; they are {known}")
        if _FOR_A_SHELL.fullmatch(word):
            raise OthelloError(f"no shell reads it, so {word} has no meaning; use sh -c '...'")
    return words


def _given_folder(name: str, home: Path) -> Path:
    folder = home / name
    if not folder.is_dir():
        raise OthelloError(f"there is no folder {folder}")
    if home.resolve().is_relative_to(folder.resolve()):
        raise OthelloError("students are given that folder, so it cannot hold the assignment")
    if not files_in(folder):
        raise OthelloError(f"{folder} has no files")
    return folder


def _languages(name: str, folder: Path) -> list[Language]:
    return load_languages(existing_file(name, folder))


def _adapter(text: str, folder: Path) -> Adapter:
    """Check the adapter's file without running it, since it may import a student's modules."""
    file, wanted = file_and_name(text)
    path = existing_file(file, folder)
    source = read_at_most(path, _LARGEST_ADAPTER_MIB)
    try:
        module = ast.parse(source, path.name)
    except (SyntaxError, ValueError) as error:
        raise OthelloError(f"the adapter is not Python: {error}") from None
    if wanted is None and not outline_of(source).may_have_player:
        raise OthelloError(f"nothing in {path.name} takes a position; name it, as in FILE:NAME")
    if wanted and wanted not in _names_in(module):
        raise OthelloError(f"{path.name} has no function or class called {wanted}")
    return Adapter(path, wanted, "command" in _constructor_arguments(module))


def _names_in(module: ast.Module) -> Iterator[str]:
    for node in ast.walk(module):
        match node:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                yield name
            case ast.Name(id=name, ctx=ast.Store()):
                yield name
            case ast.alias(name=name, asname=other):
                yield other or name


def _constructor_arguments(module: ast.Module) -> Iterator[str]:
    classes = [node for node in ast.walk(module) if isinstance(node, ast.ClassDef)]
    for member in (member for one in classes for member in one.body):
        match member:
            case ast.FunctionDef(name="__init__", args=arguments):
                yield from (one.arg for one in ast.walk(arguments) if isinstance(one, ast.arg))
            case ast.AnnAssign(target=ast.Name(id=name)):  # A dataclass's fields count too.
                yield name


_Folder: TypeAlias = Annotated[Path | None, read_by(_given_folder)]
_Command: TypeAlias = Annotated[list[str] | None, read_by(command_in, str | list[str])]


class Course(Table):
    """This table says how students' work is found, built and run."""

    entry: Annotated[Entry | None, read_by(_entry)] = Field(None, description="FILE or FILE:NAME")
    starter: _Folder = Field(None, description="A folder that fills in what work lacks")
    provided: _Folder = Field(None, description="A folder whose files replace the students'")
    build: _Command = Field(None, description="The command that builds work")
    run: _Command = Field(None, description="The command that runs work")
    languages: Annotated[list[Language], read_by(_languages)] = Field(
        default_factory=load_languages, description="A file that changes the languages' commands"
    )
    adapter: Annotated[Adapter | None, read_by(_adapter)] = Field(
        None, description="FILE:NAME of a player that speaks the course's interface"
    )
    imports: Imports | None = Field(None, description="What work may use of the othello package")

    def check(self, task: str, has_checks: bool) -> None:
        if self.build and self.run is None and "{program}" in " ".join(self.build):
            self.run = ["{program}"]
        for key, cause in self._conflicts(task, has_checks):
            raise KeyMistakeError([key], cause)

    def _conflicts(self, task: str, has_checks: bool) -> Iterator[tuple[str, str]]:
        """Yield each key that conflicts with the others, and the reason."""
        adapter, entry, language = self.adapter, self.entry, self.language_of_entry
        is_python = language is not None and language.name == "python"
        if self.run == []:
            yield "run", "it cannot be empty"
        if adapter and task != "agent":
            yield "adapter", 'only the task "agent" has an adapter'
        if self.run and task == "functions":
            yield "run", "functions are called, and no program is run"
        if entry and entry.name and (task != "agent" or adapter or self.run or not is_python):
            yield "entry", "FILE:NAME is for a Python agent that has neither an adapter nor run"
        if has_checks and entry and not is_python:
            yield "entry", "the functions that are checked must be in a Python file"
        if has_checks and not entry and (adapter or self.has_own_commands):
            yield "entry", "it must name the file that has the functions to check"
        is_imported = adapter and not adapter.takes_command
        if entry and not (language or self.run or is_imported):
            yield "entry", f"{entry.file} is in no language that is known, so give run too"
        if self.build and not (self.run or self.uses("folder") or is_python or is_imported):
            yield "build", "it must write {program} or into {folder}, or else give run too"

    @property
    def language_of_entry(self) -> Language | None:
        return language_of(Path(self.entry.file), self.languages) if self.entry else None

    @property
    def has_own_commands(self) -> bool:
        return self.build is not None or self.run is not None

    @property
    def own_words(self) -> list[str]:
        return [*(self.build or []), *(self.run or [])]

    def uses(self, *placeholders: str) -> bool:
        """Say whether the teacher's commands use any of these placeholders."""
        return any(f"{{{name}}}" in word for name in placeholders for word in self.own_words)

    @property
    def tools(self) -> list[str]:
        """List the programs outside a submission that may build or run it."""
        commands = [self.build, self.run]
        commands += [command for one in self.languages for command in (one.build, one.run)]
        return [command[0] for command in commands if command and is_tool(command[0])]

    @property
    def named_files(self) -> list[Path]:
        """List the teacher's files that the commands name by absolute paths."""
        return [
            Path(word) for word in self.own_words if os.path.isabs(word) and os.path.isfile(word)
        ]

    @property
    def given_files(self) -> dict[PurePosixPath, Path]:
        """Map the name of each file that students are given to its path."""
        return files_in(self.starter) | files_in(self.provided)

    def name_as_given(self, path: Path) -> PurePosixPath | None:
        return next((name for name, file in self.given_files.items() if file.samefile(path)), None)

    def gives_out(self, path: PathLike) -> bool:
        """Say whether `path` is within a folder that students are given."""
        folders = filter(None, [self.starter, self.provided])
        return any(Path(path).resolve().is_relative_to(folder.resolve()) for folder in folders)

    @functools.cached_property
    def facts(self) -> list[object]:
        """List all that results depend on in this table, apart from languages and imports."""
        files = [self.starter, self.provided, self.adapter and self.adapter.path, *self.named_files]
        contents = [file and one_submission(file).fingerprint() for file in files]
        return [self.entry, self.build, self.run, self.adapter and self.adapter.name, contents]


def is_tool(word: str) -> bool:
    """Say whether a command's first word is an installed program, and not part of the work."""
    return "{" not in word and (os.path.isabs(word) or not os.path.dirname(word))
