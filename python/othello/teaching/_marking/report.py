"""One student's marks for an assignment, as objects, text and JSON."""

import textwrap
from dataclasses import dataclass, field
from typing import Any

from othello._games.played import PlayedGame
from othello._support.text import printable
from othello.teaching._grading.report import Report


@dataclass(frozen=True)
class MarkResult:
    """What one of the assignment's marks came to. A `score` of `None` is no mark.

    `summary` is a line, and `details` the rest. If the work forfeited, did not run or failed a
    test, `mistake` is the kind of fault, in the same words for all who have it. Work never `ran` if
    it could not be built or loaded, or forfeited every game. A mark for games has those `games`,
    and one for the suite has its `report`.
    """

    name: str
    score: float | None
    max_score: float
    summary: str
    details: str = ""
    mistake: str = ""
    ran: bool = True
    games: tuple[PlayedGame, ...] = field(default=(), repr=False, compare=False)
    report: Report | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True, repr=False)
class AssignmentReport:
    """A student's `marks`. It is true if all were marked and none has a `mistake`.

    Its `score` is out of `max_score`. `id` and `late` are from the learning platform. `files` says
    which files were marked, and in what `language`. `games` tells of an agent's times, errors,
    output and games. The `seed` chose the tests and the openings, and is no part of the text.
    """

    name: str
    marks: tuple[MarkResult, ...]
    id: str = ""
    language: str = ""
    late: bool | None = None
    files: str = ""
    games: str = ""
    seed: int | None = None

    @property
    def score(self) -> float | None:
        """The sum of the marks, or `None` if any of them could not be given."""
        scores = [mark.score for mark in self.marks if mark.score is not None]
        return round(sum(scores), 2) if len(scores) == len(self.marks) else None

    @property
    def max_score(self) -> float:
        return round(sum(mark.max_score for mark in self.marks), 2)

    @property
    def error(self) -> str | None:
        """Why it has no score. That is never known to be the student's fault."""
        return next((mark.summary for mark in self.marks if mark.score is None), None)

    def __bool__(self) -> bool:
        return self.score is not None and not any(mark.mistake for mark in self.marks)

    def _result(self) -> str:
        return "not marked" if self.score is None else f"{self.score:g} of {self.max_score:g}"

    def __repr__(self) -> str:
        return f"<AssignmentReport: {printable(self.name, keep='')}, {self._result()}>"

    def __str__(self) -> str:
        width = max((len(mark.name) for mark in self.marks), default=0)
        rows = []
        sections: dict[str, str] = {}
        for mark in self.marks:
            score = "-" if mark.score is None else f"{mark.score:g}"
            rows.append(f"{mark.name:{width}}  {score:>5} of {mark.max_score:<5g} {mark.summary}")
            if mark.details:  # Work that does not load has the same details for every mark.
                section = f"{mark.name}:\n{textwrap.indent(mark.details.rstrip(), '  ')}"
                sections.setdefault(mark.details, section)
        parts = [self.name, self.files, "\n".join(rows), *sections.values(), self.games.strip()]
        parts.append(f"Result: {self._result()}")
        return printable("\n\n".join(filter(None, parts)).expandtabs())

    def to_dict(self) -> dict[str, Any]:
        """The object that `othello assignment try --json` prints."""
        totals = {"score": self.score, "max_score": self.max_score, "error": self.error}
        marks = [
            {name: value for name, value in vars(mark).items() if name not in ("games", "report")}
            for mark in self.marks
        ]
        return {**vars(self), **totals, "marks": marks}
