"""Holds one student's marks for an assignment, and shows them as text and JSON."""

import textwrap
from dataclasses import dataclass, field
from typing import Any

from othello._games.played import PlayedGame
from othello._support.text import printable
from othello.teaching._grading.report import Report


@dataclass(frozen=True)
class MarkResult:
    """Holds a student's result for one mark. Its `score` is `None` if no mark could be given.

    `summary` is one line, and `details` has the rest. If the work forfeited, did not run or failed
    a test, `mistake` names the kind of fault, in the same words for every student. `ran` is false
    if the work could not be built or loaded, or forfeited every game. A mark for games has `games`,
    and one for the suite has a `report`. `private` has details for the teacher alone, which would
    give away a secret such as a set position. A `manual` mark is given by hand.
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
    private: str = field(default="", repr=False)
    manual: bool = False


@dataclass(frozen=True)
class Adjustment:
    """Changes a score by points or by a percentage. If `overrides` is true, it sets the score."""

    overrides: bool
    amount: float
    is_percent: bool
    reason: str

    def __str__(self) -> str:
        what = f"Changed by {self.amount:+g}{'%' if self.is_percent else ''}"
        what = f"Set to {self.amount:g}" if self.overrides else what
        return f"{what}: {self.reason}" if self.reason else what


@dataclass(frozen=True, repr=False)
class AssignmentReport:
    """Holds a student's `marks`. It is true if it has a score and no mark has a `mistake`.

    Its `score` is out of `max_score`. `id` and `late` are from the learning platform. `files` says
    which files were marked, and in what `language`. `games` describes an agent's times, errors,
    output and games. The `seed` chose the tests and the openings. `similar` lists classmates with
    similar work. The report's text shows the teacher's `adjustments`, but not `seed` or `similar`.
    """

    name: str
    marks: tuple[MarkResult, ...]
    id: str = ""
    language: str = ""
    late: bool | None = None
    files: str = ""
    games: str = ""
    seed: int | None = None
    adjustments: tuple[Adjustment, ...] = ()
    similar: tuple[str, ...] = ()

    @property
    def score(self) -> float | None:
        """The score is the adjusted sum of the marks, or `None` if any could not be given."""
        for adjustment in self.adjustments:
            if adjustment.overrides:
                return adjustment.amount
        scores = [mark.score for mark in self.marks if mark.score is not None]
        if len(scores) < len(self.marks):
            return None
        changes = (
            one.amount * (sum(scores) / 100 if one.is_percent else 1) for one in self.adjustments
        )
        return round(max(0.0, sum(scores) + sum(changes)), 2)

    @property
    def max_score(self) -> float:
        return round(sum(mark.max_score for mark in self.marks), 2)

    @property
    def error(self) -> str | None:
        """Say why there is no score, unless it only awaits a manual mark. No student is blamed."""
        missing = (mark.summary for mark in self.marks if mark.score is None and not mark.manual)
        return next(missing, None) if self.score is None else None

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
            # The real reason could reveal the teacher's files, or something about a classmate.
            summary = "not marked yet" if mark.score is None else mark.summary
            rows.append(
                f"{mark.name:{width}}  {score:>5} of {mark.max_score:<5g} {summary}".rstrip()
            )
            if mark.details and mark.score is not None:
                # Work that does not load has the same details for every mark.
                section = f"{mark.name}:\n{textwrap.indent(mark.details.rstrip(), '  ')}"
                sections.setdefault(mark.details, section)
        parts = [self.name, self.files, "\n".join(rows), *sections.values(), self.games.strip()]
        parts.append("\n".join(map(str, self.adjustments)))
        parts.append(f"Result: {self._result()}")
        return printable("\n\n".join(filter(None, parts)).expandtabs())

    def to_dict(self) -> dict[str, Any]:
        """Return the object that `othello assignment try --json` prints."""
        totals = {"score": self.score, "max_score": self.max_score, "error": self.error}
        marks = [
            {
                name: value
                for name, value in vars(mark).items()
                if name not in ("games", "report", "private")
            }
            for mark in self.marks
        ]
        lists = {"adjustments": list(map(vars, self.adjustments)), "similar": list(self.similar)}
        return {**vars(self), **totals, **lists, "marks": marks}
