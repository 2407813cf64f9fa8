"""A course as its teacher sets it: the one value by which every submission is built and run."""

import functools
import os
from dataclasses import dataclass
from pathlib import Path

from othello._course.gradebook import Gradebook
from othello._course.imports import Imports
from othello._course.languages import Language, load_languages
from othello._course.submission import one_submission
from othello._support.files import PathLike


@dataclass(frozen=True)
class Adapter:
    """The teacher's player, which joins the course's interface to ours."""

    path: Path
    name: str | None
    takes_command: bool


@dataclass(frozen=True)
class Course:
    """`entry` is the file that is the program, and `entry_name` a function or class in it.

    A `build` or `run` of `None` is the language's own. An `isolate` of `None` is where possible.
    """

    languages: list[Language]
    imports: Imports
    isolate: bool | None
    entry: str | None = None
    entry_name: str | None = None
    starter: Path | None = None
    provided: Path | None = None
    build: list[str] | None = None
    run: list[str] | None = None
    adapter: Adapter | None = None
    is_from_flags: bool = False

    @classmethod
    def from_flags(
        cls,
        languages: PathLike | None,
        allow_othello: bool,
        isolate: bool,
        earlier: Gradebook | None = None,
    ) -> "Course":
        """That of `grade` and `tournament`. What is not given is taken from an `earlier` run."""
        if earlier:
            languages = earlier.recalled("languages", languages)
            allow_othello = bool(earlier.recalled("allow_othello", allow_othello or None))
            isolate = bool(earlier.recalled("isolate", isolate or None))
            earlier.options |= {
                "languages": languages and os.path.abspath(languages),
                "allow_othello": allow_othello,
                "isolate": isolate,
            }
        imports: Imports = "all" if allow_othello else "rules"
        return cls(load_languages(languages), imports, bool(isolate), is_from_flags=True)

    @property
    def imports_of_programs(self) -> Imports:
        """The flags give the rules only to a function, which is handed a Position."""
        return "none" if self.is_from_flags and self.imports == "rules" else self.imports

    @property
    def has_own_commands(self) -> bool:
        return self.build is not None or self.run is not None

    @property
    def own_words(self) -> list[str]:
        return [*(self.build or []), *(self.run or [])]

    @property
    def tools(self) -> list[str]:
        """The programs outside a submission that may build or run it."""
        commands = [self.build, self.run]
        commands += [command for one in self.languages for command in (one.build, one.run)]
        return [command[0] for command in commands if command and is_tool(command[0])]

    def gives_out(self, path: PathLike) -> bool:
        """Whether `path` is within a folder that students are given."""
        folders = filter(None, [self.starter, self.provided])
        return any(Path(path).resolve().is_relative_to(folder.resolve()) for folder in folders)

    @functools.cached_property
    def fingerprint(self) -> str:
        """Of what an assignment's file adds to the flags. Journals store it."""
        if self.is_from_flags:
            return ""
        files = [self.starter, self.provided, self.adapter and self.adapter.path]
        contents = [file and one_submission(file).fingerprint() for file in files]
        names = [self.entry, self.entry_name, self.adapter and self.adapter.name]
        return ascii([self.imports, self.build, self.run, *names, *contents])


def is_tool(word: str) -> bool:
    """Whether a command's first word names neither what is built nor a file of the work."""
    return "{" not in word and (os.path.isabs(word) or not os.path.dirname(word))
