"""Who is being marked: those in the download, and those whom an earlier run has marked."""

import warnings
from dataclasses import dataclass, field, replace
from pathlib import Path

from othello.teaching._marking.download import labels_of
from othello.teaching._marking.submission import Submission
from othello.teaching._marking.unpacking import is_archive

ANY_ENDING = "*"


@dataclass
class Student:
    """A folder of results stores this, so that it can keep a mark without the work.

    `files` is the work's fingerprint, and `endings` are those of its files. The platform's download
    had the files that were `passed_over`. A group has its `members`, each a name and an id. Work
    that was added by hand `replaced` that with another fingerprint. The last four are from
    preparing the work whose key is `prepared`.
    """

    name: str
    id: str = ""
    late: bool | None = None
    files: str = ""
    endings: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    members: list[tuple[str, str]] = field(default_factory=list)
    replaced: str = ""
    prepared: str = ""
    language: str = ""
    marked: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    source: str | None = None

    def is_described(self, work: str) -> bool:
        return self.prepared == work and self.source is not None

    @property
    def people(self) -> list[tuple[str, str]]:
        """These are all who get its mark."""
        return self.members or [(self.name, self.id)]


class Roster:
    """Its `students` are by their labels. Those who are in the download have `submissions`.

    `people` has a label for each name and id that gets a mark, with groups as their members.
    `new_work` has the labels of those whose work is not what an earlier run had.
    """

    def __init__(self, submissions: list[Submission], earlier: list[Student]) -> None:
        before = {(student.name, student.id): student for student in earlier}
        present = {(one.name, one.id): one for one in submissions}
        everyone = {who: _student(one, before.get(who)) for who, one in present.items()}
        # An earlier run may have taken a group's member, or work added by hand, for an entrant.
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
    # Work by hand may come again without the download that it was added to.
    student.replaced = submission.alias and (submission.replaced or student.replaced)
    try:
        student.files = submission.fingerprint()
        student.endings = sorted({_ending_of(file) for _, file in submission.files()})
    except (OSError, RecursionError):  # Preparing it will fail too, and say why.
        student.files = f"the unreadable work of {submission.name} {submission.id}"
    return student


def _ending_of(file: Path) -> str:
    return ANY_ENDING if is_archive(file) else file.suffix.lower()
