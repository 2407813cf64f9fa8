"""The exercises, as students read them."""

import textwrap
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType

from othello._pages import render
from othello._support.toml import read_toml

_TABLES = read_toml(Path(__file__).with_name("statements.toml"))
PARAMETERS = {
    name: one["parameters"] for name, one in (_TABLES["rules"] | _TABLES["search"]).items()
}


@dataclass(frozen=True, repr=False)
class Exercise:
    """A task for `check`: its `statement`, and `starter` code for the student to complete."""

    name: str
    statement: str
    starter: str

    def __repr__(self) -> str:
        paragraphs = [textwrap.fill(part, 80) for part in self.statement.split("\n\n")]
        return "\n\n".join([*paragraphs, self.starter])

    def _repr_html_(self) -> str:
        parts = {"name": self.name, "starter": self.starter}
        return render("notebook_exercise.html", paragraphs=self.statement.split("\n\n"), **parts)


def _exercises(table: str) -> MappingProxyType[str, Exercise]:
    exercises = {}
    for name, fields in _TABLES[table].items():
        paragraphs = fields["statement"].format(**_TABLES["shared"]).split("\n\n")
        statement = "\n\n".join(paragraph.replace("\n", " ") for paragraph in paragraphs)
        starter = f"def {name}({', '.join(PARAMETERS[name])}):\n    ..."
        exercises[name] = Exercise(name, statement, starter)
    return MappingProxyType(exercises)


EXERCISES, SEARCH_EXERCISES = _exercises("rules"), _exercises("search")
ALL_EXERCISES = EXERCISES | SEARCH_EXERCISES
# An assignment that marks functions uses these exercises by default.
USUAL_EXERCISES = ("count_discs", "flips", "legal_moves", "apply_move")
