"""Loads the commands that build and run each language, with a teacher's changes."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from othello import OthelloError
from othello._sandbox.commands import may_be_a_path, words_of
from othello._support.files import PathLike
from othello._support.toml import read_toml


@dataclass(frozen=True)
class Language:
    name: str
    endings: list[str]
    build: list[str]
    run: list[str]
    trial: str = field(default="", repr=False)  # `migration` relies on the repr.


def load_languages(changes: PathLike | None = None) -> list[Language]:
    """List the languages. The teacher's come first, so they can take over a file ending."""
    ours = _tables(Path(__file__).with_name("languages.toml"))
    theirs = {} if changes is None else _tables(changes)
    try:
        return [
            _changed(name, ours.get(name, {}), theirs.get(name, {})) for name in {**theirs, **ours}
        ]
    except (OthelloError, TypeError) as error:
        raise OthelloError(f"{changes}: {error}") from None


def _tables(path: PathLike) -> dict[str, Any]:
    tables = read_toml(path)
    for name, table in tables.items():
        if not isinstance(table, dict):
            raise OthelloError(f"{path}: {name} must stand under a language, such as [cpp]")
    return {name.lower().replace("c++", "cpp"): table for name, table in tables.items()}


def _changed(name: str, ours: dict[str, Any], theirs: dict[str, Any]) -> Language:
    """Apply the teacher's changes. Drop our trial program if a command names a source file."""
    language = _language(name, ours | theirs)
    arguments = language.build[1:] + language.run[1:]
    names_a_file = any(Path(word).suffix and word[0] not in "-{" for word in arguments)
    return replace(language, trial="") if names_a_file and "trial" not in theirs else language


def _language(name: str, table: dict[str, Any]) -> Language:
    if unknown := table.keys() - {"endings", "build", "run", "trial"}:
        raise OthelloError(f"[{name}] has {min(unknown)}; the keys are endings, build, run, trial")
    if not isinstance(table.get("endings"), list) or "run" not in table:
        raise OthelloError(f"[{name}] is no language that is known, so it needs endings and run")
    endings = [f".{str(ending).lower().lstrip('.')}" for ending in table["endings"]]
    build = words_of(table["build"]) if table.get("build") else []
    return Language(name, endings, build, words_of(table["run"]), str(table.get("trial", "")))


def located_commands(build: list[str], run: list[str], folder: str) -> dict[str, list[str]]:
    """Give the teacher's files in `folder` full paths, since commands run in a student's folder.

    With a `build`, words in `run` stay as they are: a file of that name may be an old build's.
    """
    written = set(map(os.path.normpath, run if build else []))

    def located(place: int, word: str) -> str:
        path = os.path.join(folder, word)
        is_named = may_be_a_path(word, place) and os.path.normpath(word) not in written
        return path if is_named and os.path.isfile(path) else word

    commands = {"build": build, "run": run}
    return {key: [located(*one) for one in enumerate(words)] for key, words in commands.items()}
