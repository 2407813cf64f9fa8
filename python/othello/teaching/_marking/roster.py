"""Lists the class: the students in the download, and those whom an earlier run has marked."""

import warnings
from dataclasses import dataclass, field, replace
from pathlib import Path

from othello.teaching._marking.names import labels_of
from othello.teaching._marking.submission import Submission
from othello.teaching._marking.unpacking import is_archive

ANY_ENDING = "*"


@dataclass
class Student:
    """Describes a student or group. A results folder stores it, to keep a mark without the work."""

    name: str
    id: str = ""
    late: bool | None = None
    files: str = ""  # This is the fingerprint of the work.
    endings: list[str] = field(default_factory=list)  # The work's files end in these.
    passed_over: list[str] = field(default_factory=list)  # The download's reader skipped these.
    members: list[tuple[str, str]] = field(default_factory=list)  # A group's names and ids.
    replaced: str = ""  # Work added by hand replaced the work with this fingerprint.
    prepared: str = ""  # The fields below come from preparing the work with this key.
    language: str = ""
    marked: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    source: str | None = None

    def is_described(self, work: str) -> bool:
        return self.prepared == work and self.source is not None

    @property
    def people(self) -> list[tuple[str, str]]:
        """List the name and id of everyone who gets this mark."""
        return self.members or [(self.name, self.id)]


class Roster:
    """Holds the `students` by label, and the `submissions` of those who are in the download.

    `people` gives a label to each name and id that gets a mark, so it lists a group's members.
    `new_work` has the labels of the students whose work differs from the earlier run's.
    """

    def __init__(self, submissions: list[Submission], earlier: list[Student]) -> None:
        before = {(student.name, student.id): student for student in earlier}
        present = {(one.name, one.id): one for one in submissions}
        everyone = {who: _student(one, before.get(who)) for who, one in present.items()}
        # An earlier run may have listed a group's member, or work added by hand, as a student.
        member_ids = {id for one in submissions for _, id in one.members if id}
        aliases = {(one.alias, "") for one in submissions}
        by_id = {student.id: student for student in everyone.values() if student.id}
        for who, student in before.items():
            other = by_id.get(student.id)
            if who in present or (other and other.files == student.files):  # Only a name is new.
                continue
            if who in aliases or student.id in member_ids:
                continue
            if other and (other.name, other.id) not in before:
                doubt = f"{student.name} and {other.name} have the same id, {other.id}"
                warnings.warn(f"{doubt}; both keep a mark", RuntimeWarning, stacklevel=2)
            everyone[who] = student
        labels = labels_of(sorted(everyone))
        self.students = {label: everyone[who] for who, label in labels.items()}
        self.submissions = {labels[who]: submission for who, submission in present.items()}
        self.new_work = {
            labels[who]
            for who in present
            if who not in before or before[who].files != everyone[who].files
        }
        self.people = labels_of(sorted(who for one in everyone.values() for who in one.people))
        earlier_people = labels_of(who for one in earlier for who in one.people)
        self.old_labels = set(earlier_people.values()) - set(self.people.values())


def _student(submission: Submission, earlier: Student | None) -> Student:
    student = replace(earlier) if earlier else Student(submission.name, submission.id)
    student.late, student.passed_over = submission.is_late, submission.left_out
    student.members = submission.members
    # Work added by hand may be given again, without the download whose work it replaced.
    student.replaced = submission.alias and (submission.replaced or student.replaced)
    try:
        student.files = submission.fingerprint()
        student.endings = sorted({_ending_of(file) for _, file in submission.files()})
    except (OSError, RecursionError):  # Preparing it will fail too, and say why.
        student.files = f"the unreadable work of {submission.name} {submission.id}"
    return student


def _ending_of(file: Path) -> str:
    return ANY_ENDING if is_archive(file) else file.suffix.lower()
