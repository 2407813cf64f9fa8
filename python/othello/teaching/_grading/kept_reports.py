"""A class's reports from one marker, each kept in the journal as soon as it is reached."""

import warnings
from collections.abc import Callable, Iterable
from concurrent.futures import as_completed
from dataclasses import asdict, replace
from typing import Any, NamedTuple, TypeAlias

from othello import Position
from othello._course.download import labels_of
from othello._course.gradebook import Gradebook
from othello._course.submission import Submission
from othello._support.progress import progress_bar
from othello.teaching._diagnosis.failure import Failure
from othello.teaching._grading.marker import Marker
from othello.teaching._grading.report import GroupResult, Report

NameAndId: TypeAlias = tuple[str, str]


class _Entry(NamedTuple):
    label: str
    report: Report
    fingerprint: str


class KeptReports:
    """Students who were marked before and are missing from this download keep their reports.

    A journal that several markers share tells them apart by `part`.
    """

    def __init__(
        self,
        gradebook: Gradebook | None,
        marker: Marker,
        submissions: Iterable[Submission],
        part: str | None = None,
    ) -> None:
        self._gradebook, self._marker, self._part = gradebook, marker, part
        self._current = current = {(one.name, one.id): one for one in submissions}
        self._fingerprints = {student: marker.fingerprint(one) for student, one in current.items()}
        journal = [one for one in gradebook.entries if one.get("part") == part] if gradebook else []
        earlier = _earlier(journal, self._fingerprints)
        self.earlier_labels = {student: entry.label for student, entry in earlier.items()}
        self.labels = labels_of([*current, *earlier])

        self.reports = {student: entry.report for student, entry in earlier.items()}
        changed = set()
        for student, submission in current.items():
            if (
                student not in earlier
                or earlier[student].fingerprint != self._fingerprints[student]
            ):
                self.reports[student] = marker.scheme.unmarked("Not marked yet.")
                changed.add(student)
            report = self.reports[student]
            self.reports[student] = replace(report, id=submission.id, late=submission.is_late)
        self.replaces_every_mark = bool(earlier) and changed >= earlier.keys()

    def mark_the_rest(
        self, workers: int, progress: bool, after_each: Callable[[NameAndId], None] | None = None
    ) -> None:
        """Whoever could not be marked among others is marked again alone."""
        marker, current, again = self._marker, self._current, []
        due = [student for student in current if not self.reports[student].is_marked]
        bar = progress_bar("students", shown=progress, total=len(due))

        def keep(student: NameAndId, report: Report) -> None:
            self._keep(student, report)
            if after_each:
                after_each(student)
            bar.update()

        with bar, marker.builder.threads(workers) as pool:
            marking = {pool.submit(marker.mark, current[one], is_alone=False): one for one in due}
            for future in as_completed(marking):
                if future.result().is_marked:
                    keep(marking[future], future.result())
                else:
                    again.append(marking[future])
            for student in again:
                keep(student, marker.mark(current[student], is_alone=True))

    def _keep(self, student: NameAndId, report: Report) -> None:
        self.reports[student] = report
        if self._gradebook:
            entry = {"name": self.labels[student], "student": student[0]}
            entry |= {"fingerprint": self._fingerprints[student]}
            entry |= {"part": self._part} if self._part else {}
            self._gradebook.keep({**entry, "report": _stored(report)})


def _earlier(
    journal: list[dict[str, Any]], current: dict[NameAndId, str]
) -> dict[NameAndId, _Entry]:
    """The latest entry of each `(name, id)`. `current` has the fingerprints of this download.

    A student whose name has changed is found by their id and their work.
    """
    entries = {}
    by_id = {id: (name, id) for name, id in current if id}
    for stored in journal:
        label, report = stored["name"], _loaded(stored["report"])
        # The journals of 0.2.0 have only the label, which has a namesake's id.
        student = (stored.get("student", label.removesuffix(f" ({report.id})")), report.id)
        entries[student] = _Entry(label, report, stored["fingerprint"])
    for name, id in [student for student in entries if student not in current]:
        if id in by_id and current[by_id[id]] == entries[name, id].fingerprint:
            entries.setdefault(by_id[id], entries.pop((name, id)))
        elif id in by_id and by_id[id] not in entries:
            doubt = f"{name} and {by_id[id][0]} have the same id, {id}; both keep a mark"
            warnings.warn(doubt, RuntimeWarning, stacklevel=4)
    return entries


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
    files = {name: tuple(fields.get(name, ())) for name in ("marked_files", "left_out")}
    return Report(**{**fields, **files, "groups": groups, "failure": failure})
