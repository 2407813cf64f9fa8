"""What grading found, as objects, text and JSON."""

from dataclasses import asdict, dataclass
from typing import Any

from othello._support.arguments import checked_visibility
from othello._support.text import printable
from othello.teaching._diagnosis.failure import Failure

CREDIT = {"accepted": 1.0, "presentation_error": 0.5}


@dataclass(frozen=True)
class GroupResult:
    """The verdict on one group of tests, and the points that it earned."""

    name: str
    verdict: str
    score: float
    max_score: float


@dataclass(frozen=True, repr=False)
class Report:
    """The marks of one program. It is true if the program is accepted.

    `error` says why a submission has the verdict `not_run`, which is a mark of 0, or `unmarked`,
    which is the grader's own failure and no mark. `id` and `late` are from the learning platform.
    """

    verdict: str
    groups: tuple[GroupResult, ...]
    seed: int
    failure: Failure | None = None
    error: str | None = None
    id: str = ""
    language: str = ""
    late: bool = False

    @property
    def is_marked(self) -> bool:
        return self.verdict != "unmarked"

    @property
    def score(self) -> float:
        return round(sum(group.score for group in self.groups), 2)

    @property
    def max_score(self) -> float:
        return round(sum(group.max_score for group in self.groups), 2)

    @property
    def hint(self) -> str | None:
        return self.failure.hint if self.failure else self.error

    def __bool__(self) -> bool:
        return self.verdict == "accepted"

    def __repr__(self) -> str:
        return f"<Report: {self._summary()}>"

    def _summary(self) -> str:
        if not self.is_marked:
            return "not marked, through no fault of the program"
        return f"{self.verdict.replace('_', ' ')}, score {self.score:g} of {self.max_score:g}"

    def _details(self) -> str:
        return str(self.failure) if self.failure else printable((self.error or "").expandtabs())

    def __str__(self) -> str:
        rows = [f"{group.name:12}{group.verdict.replace('_', ' ')}" for group in self.groups]
        parts = ["\n".join(rows), self._details(), f"Result: {self._summary()}"]
        return "\n\n".join(filter(None, parts))

    def to_dict(self) -> dict[str, Any]:
        """The object that `othello grade --json` prints."""
        fields = {
            "verdict": self.verdict,
            "score": self.score if self.is_marked else None,
            "max_score": self.max_score,
            "seed": self.seed,
            "groups": [asdict(group) for group in self.groups],
        }
        if self.id or self.language:
            fields |= {"id": self.id, "language": self.language, "late": self.late}
        if self.failure:
            names = ["input", "expected", "actual", "hint", "stderr", "command"]
            fields |= {name: getattr(self.failure, name) for name in names}
        elif self.error:
            fields["hint"] = self.error
        return fields

    def to_gradescope(self, visibility: str = "visible") -> dict[str, Any]:
        """The contents of Gradescope's results.json, with a test for each group."""
        checked_visibility(visibility)
        explained = min(self.groups, key=lambda group: CREDIT.get(group.verdict, 0))
        tests = []
        for group in self.groups:
            details = self._details() if group is explained else ""
            tests.append(
                {
                    "name": group.name,
                    "score": group.score,
                    "max_score": group.max_score,
                    "status": "passed" if group.verdict == "accepted" else "failed",
                    "output": f"{group.verdict.replace('_', ' ')}\n\n{details}".strip(),
                    "visibility": visibility,
                }
            )
        return {"score": self.score, "visibility": visibility, "tests": tests}
