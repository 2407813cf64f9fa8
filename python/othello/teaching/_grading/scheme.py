"""The marking scheme."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from othello._support.arguments import ArgumentError, positive_number, whole_number
from othello.teaching._grading.report import CREDIT, GroupResult, Report
from othello.teaching._suite.groups import GROUPS, group_named


@dataclass(frozen=True)
class Scheme:
    """Which tests are run, and what they are worth."""

    seed: int
    groups: list[str]
    points: float

    @classmethod
    def checked(cls, seed: int, groups: Iterable[str] | None, points: float) -> "Scheme":
        names = GROUPS if groups is None else [groups] if isinstance(groups, str) else groups
        chosen = set(map(group_named, names))
        if not chosen:
            raise ArgumentError(f"give at least one group of {', '.join(GROUPS)}")
        ordered = [name for name in GROUPS if name in chosen]
        return cls(whole_number(seed, "seed"), ordered, positive_number(points, "points", 10**6))

    def results(self, verdicts: Sequence[str]) -> tuple[GroupResult, ...]:
        # Rounding the running total keeps the shares short and their sum exact.
        count = len(self.groups)
        totals = [round(self.points * done / count, 4) for done in range(count + 1)]
        results = []
        for index, (name, verdict) in enumerate(zip(self.groups, verdicts, strict=True)):
            share = round(totals[index + 1] - totals[index], 4)
            score = round(share * CREDIT.get(verdict, 0), 5)
            results.append(GroupResult(name, verdict, score, share))
        return tuple(results)

    def not_run(self, reason: str) -> Report:
        results = self.results(["not_run"] * len(self.groups))
        return Report("not_run", results, self.seed, error=reason)

    def unmarked(self, reason: str) -> Report:
        results = self.results(["unmarked"] * len(self.groups))
        return Report("unmarked", results, self.seed, error=reason)

    def not_started(self, error: OSError) -> Report:
        return self.not_run(f"It could not be started: {error}")
