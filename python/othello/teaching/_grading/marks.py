"""A class's marks so far, and the files that hold them."""

from dataclasses import asdict, replace
from typing import Any

from othello import Position
from othello._support.files import PathLike
from othello._support.results_folder import ResultsFolder, file_stems
from othello._support.spreadsheets import guarded, table_text
from othello._support.submissions.download import Submission
from othello._support.text import printable
from othello.teaching._diagnosis.failure import Failure
from othello.teaching._grading.class_page import class_page
from othello.teaching._grading.report import GroupResult, Report
from othello.teaching._grading.scheme import Scheme


class Marks:
    """Students who were marked before and are missing from this download keep their marks."""

    def __init__(self, output: PathLike | None, scheme: Scheme, *, resume: bool) -> None:
        self._scheme = scheme
        self._reports: dict[str, Report] = {}
        self._fingerprints: dict[str, str] = {}
        self._folder = None if output is None else ResultsFolder(output, "marking", resume=resume)
        self._has_results = False
        if self._folder:
            self._folder.require(**asdict(scheme))
            for result in self._folder.results:
                self._reports[result["name"]] = _loaded(result["report"])
                self._fingerprints[result["name"]] = result["fingerprint"]
                self._has_results = True

    def has(self, name: str, submission: Submission, fingerprint: str) -> bool:
        """Whether this very work has a mark. If not, the student is listed as not yet marked."""
        # A namesake's arrival or absence changes a student's name here, but never their id.
        for other, report in list(self._reports.items()):
            if submission.id and report.id == submission.id and other != name:
                self._reports[name] = self._reports.pop(other)
                self._fingerprints[name] = self._fingerprints.pop(other, "")
        is_marked = self._fingerprints.get(name) == fingerprint and self._reports[name].is_marked
        report = self._reports[name] if is_marked else self._scheme.unmarked("Not marked yet.")
        self._reports[name] = replace(report, id=submission.id, late=submission.is_late)
        return is_marked

    def add(self, name: str, report: Report, fingerprint: str) -> None:
        self._reports[name] = report
        if self._folder:
            self._folder.keep({"name": name, "fingerprint": fingerprint, "report": _stored(report)})
            self._has_results = True
            self._write_report(self._folder, name, file_stems(self.reports())[name])
            self._folder.write("marks.csv", self._table())

    def finish(self) -> None:
        if self._folder and self._has_results:
            self._folder.write("marks.csv", self._table())
            for name, stem in file_stems(self.reports()).items():
                self._write_report(self._folder, name, stem)
            self._folder.write("index.html", class_page(self.reports()))

    def reports(self) -> dict[str, Report]:
        return dict(sorted(self._reports.items()))

    def _write_report(self, folder: ResultsFolder, name: str, stem: str) -> None:
        folder.write(f"reports/{stem}.txt", f"{printable(name)}\n\n{self._reports[name]}\n")

    def _table(self) -> str:
        head = ["name", "verdict", "score", "max_score", *self._scheme.groups, "hint"]
        rows = [[*head, "id", "language", "late"]]
        for name, report in self.reports().items():
            hint = (report.hint or "").partition("\n")[0]
            rows.append(
                [
                    guarded(printable(name.removesuffix(f" ({report.id})")), is_name=True),
                    report.verdict,
                    f"{report.score:.10g}" if report.is_marked else "",
                    f"{report.max_score:.10g}",
                    *(group.verdict for group in report.groups),
                    guarded(printable(hint)),
                    *(report.id, report.language, "yes" if report.late else "no"),
                ]
            )
        return table_text(rows)


def _stored(report: Report) -> dict[str, Any]:
    fields = asdict(report)
    if report.failure:
        fields["failure"]["position"] = report.failure.position.obf()
    return fields


def _loaded(fields: dict[str, Any]) -> Report:
    failure = fields["failure"]
    if failure:
        failure = Failure(**failure | {"position": Position(failure["position"])})
    groups = tuple(GroupResult(**group) for group in fields["groups"])
    fields.update(groups=groups, failure=failure)
    return Report(**fields)
