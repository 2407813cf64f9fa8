"""The marking scheme, and the report on one program as an object, as text and as JSON."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from othello import ArgumentError
from othello._results.folder import Part, for_gradescope
from othello._support.arguments import checked_visibility, shares_of
from othello._support.text import printable
from othello.teaching._diagnosis.compare import CREDIT
from othello.teaching._diagnosis.failure import Failure
from othello.teaching._suite.groups import GROUPS, group_named

MOST_POINTS = 10**6
_MOST_LISTED = 30


@dataclass(frozen=True)
class GroupResult:
    """The verdict on one group of tests, and the points that it earned."""

    name: str
    verdict: str
    score: float
    max_score: float


@dataclass(frozen=True, repr=False)
class Report:
    """The marks of one program: its `score` out of `max_score`. It is true if accepted.

    The verdict `not_run` is a mark of 0. The verdict `unmarked` means that the grader itself
    failed, so `is_marked` is false. For both, `error` says why. `id` and `late` come from the
    learning platform; `late` is `None` if unknown. `mistake` names the kind of fault, in the same
    words for every student. A submission also has a `language`, its `marked_files`, and the
    files that were `left_out`, each with the reason.
    """

    verdict: str
    groups: tuple[GroupResult, ...]
    seed: int
    failure: Failure | None = None
    error: str | None = None
    id: str = ""
    language: str = ""
    late: bool | None = False
    mistake: str = field(default="", compare=False)
    marked_files: tuple[str, ...] = field(default=(), compare=False)
    left_out: tuple[str, ...] = field(default=(), compare=False)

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
        files = files_text(self.marked_files, self.left_out)
        return "\n\n".join(filter(None, [files, findings_of(self), f"Result: {self._summary()}"]))

    def to_dict(self) -> dict[str, Any]:
        """Return the data that `othello grade --json` prints."""
        fields: dict[str, Any] = {
            "verdict": self.verdict,
            "score": self.score if self.is_marked else None,
            "max_score": self.max_score,
            "seed": self.seed,
            "groups": [asdict(group) for group in self.groups],
        }
        if self.id or self.language:
            fields |= {"id": self.id, "language": self.language, "late": self.late}
        if self.marked_files or self.left_out:
            fields |= {"marked_files": list(self.marked_files), "left_out": list(self.left_out)}
        if self.failure:
            names = ["input", "expected", "actual", "hint", "stderr", "command"]
            fields |= {name: getattr(self.failure, name) for name in names}
        elif self.error:
            fields["hint"] = self.error
        return fields

    def to_gradescope(self, visibility: str = "visible") -> dict[str, Any]:
        """Return the contents of Gradescope's results.json, with a test for each group."""
        checked_visibility(visibility)
        return for_gradescope(self.score, _parts_of(self), visibility=visibility)


def files_text(marked: Sequence[str], left_out: Sequence[str]) -> str:
    """List a submission's files, for its report."""
    lines = []
    for title, names in [("Marked", marked), ("Left out", left_out)]:
        shown = [printable(name, keep="") for name in names[:_MOST_LISTED]]
        if len(names) > _MOST_LISTED:
            shown.append(f"and {len(names) - _MOST_LISTED:,} more")
        if shown:
            lines.append(f"{title}: {', '.join(shown)}")
    return "\n".join(lines)


def findings_of(report: Report) -> str:
    """List each group's verdict, and then describe the failure."""
    rows = [f"{group.name:12}{group.verdict.replace('_', ' ')}" for group in report.groups]
    return "\n\n".join(filter(None, ["\n".join(rows), report._details()]))


def _parts_of(report: Report) -> list[Part]:
    """Make a Gradescope test of each group. Only the worst one shows the failure's details."""
    worst = min(report.groups, key=lambda group: CREDIT.get(group.verdict, 0))
    parts = []
    for group in report.groups:
        status = "passed" if group.verdict == "accepted" else "failed"
        details = report._details() if group is worst else ""
        output = f"{group.verdict.replace('_', ' ')}\n\n{details}".strip()
        parts.append(Part(group.name, group.score, group.max_score, status, output))
    return parts


@dataclass(frozen=True)
class Scheme:
    """Which tests are run, and what they are worth."""

    seed: int
    groups: list[str]
    points: float

    def results(self, verdicts: Sequence[str]) -> tuple[GroupResult, ...]:
        shares = shares_of(self.points, len(self.groups), digits=4)
        return tuple(
            GroupResult(name, verdict, round(share * CREDIT.get(verdict, 0), 5), share)
            for name, verdict, share in zip(self.groups, verdicts, shares, strict=True)
        )

    def not_run(self, reason: str, mistake: str) -> Report:
        results = self.results(["not_run"] * len(self.groups))
        return Report("not_run", results, self.seed, error=reason, mistake=mistake)


def groups_among(names: Iterable[str] | None) -> list[str]:
    """Check the names of groups, and return them in the suite's order. `None` means all groups."""
    names = [names] if isinstance(names, str) else names
    chosen = set(map(group_named, GROUPS if names is None else names))
    if not chosen:
        raise ArgumentError(f"give at least one group of {', '.join(GROUPS)}")
    return [name for name in GROUPS if name in chosen]
