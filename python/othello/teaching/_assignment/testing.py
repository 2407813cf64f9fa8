"""The marks that run tests: the suite of UVa 220, and the exercises of `check`."""

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from othello._course.build import Builder
from othello._course.gradebook import Gradebook
from othello._course.recognise import Recognised
from othello._course.submission import Submission
from othello._course.unpacking import UnusableError
from othello._hosting.calling import Fault
from othello.arena._entrants import submitted_function
from othello.arena._hosts import HostedFunction, MachineError
from othello.teaching._assignment.missing_modules import missing_modules_in
from othello.teaching._assignment.report import MarkResult
from othello.teaching._assignment.terms import Check, Suite, Terms
from othello.teaching._exercises.check import result_of
from othello.teaching._grading.kept_reports import KeptReports
from othello.teaching._grading.marker import Marker
from othello.teaching._grading.report import Report, Scheme, findings_of


@dataclass(frozen=True)
class _FunctionMarker(Marker):
    """The one group of its scheme is the exercise."""

    def test(self, found: Recognised, scratch: Path) -> Report:
        (name,), seed = self.scheme.groups, self.scheme.seed
        if found.main.language.name != "python":
            raise UnusableError(f"{name} must be a function in Python", kind="It is not Python")
        player = submitted_function(found, name, self.builder, scratch)
        function = HostedFunction(player, self.limits, self.builder.cancelled)
        try:
            with contextlib.closing(function):
                function.begin_game(seed)
                result = result_of(name, function, seed, self.limits.time)
        except Fault as fault:
            summary, kind = f"on loading, it {fault.reason}", "A function could not be loaded"
            raise UnusableError(summary, fault.traceback or "", kind) from None
        except MachineError as error:
            return self.scheme.unmarked(str(error))
        if result:
            return Report("accepted", self.scheme.results(["accepted"]), seed)
        results, details = self.scheme.results(["wrong_answer"]), str(result).partition("\n\n")[2]
        return Report("wrong_answer", results, seed, error=details, mistake=f"{name} fails")


def kept_reports(
    mark: Suite | Check,
    terms: Terms,
    builder: Builder,
    gradebook: Gradebook | None,
    students: Mapping[str, Submission],
) -> KeptReports:
    """The journal's name for them leaves the points out, so that those can change."""
    scheme, limits = _scheme_of(mark, terms.seed), terms.run_limits
    marker = (Marker if isinstance(mark, Suite) else _FunctionMarker)(None, builder, limits, scheme)
    part = f"{', '.join(scheme.groups)}; seed {terms.seed}; {limits.time_to_load:g} s to load"
    kept = KeptReports(gradebook, marker, students.values(), part)
    for student, report in kept.reports.items():
        if missing_modules_in(report):
            kept.reports[student] = scheme.unmarked("Not marked yet.")
    return kept


def _scheme_of(mark: Suite | Check, seed: int) -> Scheme:
    return Scheme(seed, mark.groups if isinstance(mark, Suite) else [mark.exercise], mark.points)


def result_from(mark: Suite | Check, report: Report) -> MarkResult:
    reason, _, details = (report.error or "").partition("\n")
    if not report.is_marked:
        return MarkResult(mark.name, None, mark.points, reason, details.strip("\n"))
    verdicts = [group.verdict for group in report.groups]
    score = replace(report, groups=_scheme_of(mark, report.seed).results(verdicts)).score
    if report.verdict == "not_run":
        summary = f"not run: {reason}"
    elif isinstance(mark, Check):
        summary, details = "passed" if report else "failed", report.error or ""
    else:
        summary, details = report.verdict.replace("_", " "), "" if report else findings_of(report)
    mistake = "" if report else report.mistake or summary
    ran = report.verdict != "not_run"
    return MarkResult(mark.name, score, mark.points, summary, details.strip("\n"), mistake, ran)


def never_ran(report: Report) -> bool:
    return all(group.verdict in ("not_run", "runtime_error") for group in report.groups)
