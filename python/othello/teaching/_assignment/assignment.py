"""The public face of an assignment."""

import warnings
from dataclasses import replace
from pathlib import Path

from othello import OthelloError
from othello._course.build import Builder
from othello._course.classroom import Classroom
from othello._course.gradebook import open_gradebook
from othello._course.submission import one_submission
from othello._support.arguments import MOST_JOBS, worker_count
from othello._support.files import PathLike, write_new_folder
from othello._support.processes.watchdog import scratch_folder
from othello.players import RandomPlayer
from othello.teaching._assignment.handout import handout_files, refuse_to_give_out
from othello.teaching._assignment.marking import Marking
from othello.teaching._assignment.reading import read_terms
from othello.teaching._assignment.report import AssignmentReport
from othello.teaching._assignment.results import students_of, write_results
from othello.teaching._assignment.starters import new_files
from othello.teaching._assignment.terms import Against, Rank, Terms, is_withheld


class Assignment:
    """A course's assignment, as its `assignment.toml` sets it. Make one with `load` or `new`.

    It has a `title`, a `task` and a `max_score`.
    """

    def __init__(self, terms: Terms) -> None:
        if not isinstance(terms, Terms):
            raise TypeError("an assignment is read with Assignment.load(path)")
        self._terms = terms

    @classmethod
    def load(cls, path: PathLike) -> "Assignment":
        """Read and check the file. A mistake in it raises OthelloError, with its key and line."""
        return cls(read_terms(path))

    @classmethod
    def new(cls, folder: PathLike, task: str = "agent") -> "Assignment":
        """Write a working assignment, with its starter, to a new or empty `folder`."""
        write_new_folder(folder, new_files(task))
        return cls.load(folder)

    @property
    def title(self) -> str:
        return self._terms.title

    @property
    def task(self) -> str:
        """`"agent"`, `"judge"` or `"functions"`."""
        return self._terms.task

    @property
    def max_score(self) -> float:
        return self._terms.max_score

    def __repr__(self) -> str:
        return f"<Assignment: {self.title!r}, {self.task}, out of {self.max_score:g}>"

    def handout(self, folder: PathLike) -> Path:
        """Write what students get to a new or empty `folder`, and return its path."""
        write_new_folder(folder, handout_files(self._terms, Path(folder)))
        return Path(folder)

    def mark_one(
        self, submission: PathLike, *, jobs: int | None = None, progress: bool | None = None
    ) -> AssignmentReport:
        """Build, run and mark one file, folder or zip, just as `mark` does.

        A rank, and a baseline that a handout lacks, are left out with a warning. If the work cannot
        be marked, it raises OthelloError.
        """
        work, workers = one_submission(submission), worker_count(jobs, "jobs", MOST_JOBS)
        terms = _for_one_student(self._terms)
        builder = Builder(terms.course, terms.limits.memory, [terms.path.parent, submission])
        with scratch_folder() as scratch:
            marking = Marking(terms, builder, None, scratch, workers, progress, is_class=False)
            # Under a label of its own, a file may be named as a baseline is.
            (report,) = marking.mark({"/work": work}).reports.values()
        for mark in report.marks:
            if mark.score is None:
                cause = f"{mark.summary}\n{mark.details}".strip()
                raise OthelloError(f"{submission} could not be marked: {cause}")
        return report

    def mark(
        self,
        download: PathLike,
        output: PathLike | None = None,
        *,
        resume: bool = False,
        layout: str | None = None,
        gradebook: PathLike | None = None,
        column: str | None = None,
        jobs: int | None = None,
        progress: bool | None = None,
    ) -> dict[str, AssignmentReport]:
        """Mark a class's folder or zip, `jobs` at a time, and give the reports by name.

        `output` is a new folder for the results. With `resume` it may be an earlier run's, and then
        only what is new or changed is run. `layout` names the download's platform, if that is
        unclear. `gradebook` is a CSV from Canvas or Moodle, whose `column` is filled in.
        """
        terms, workers = self._terms, worker_count(jobs, "jobs", MOST_JOBS)
        if withheld := [mark.name for mark in terms.marks if is_withheld(mark)]:
            raise OthelloError(f"{terms.path} is a handout's, and cannot mark {withheld[0]}")
        if output is not None:
            refuse_to_give_out(output, terms.course)
        private = [terms.path.parent, download, output, gradebook]
        with (
            open_gradebook(output, "assignment", resume=resume) as book,
            scratch_folder() as scratch,
        ):
            builder = Builder(terms.course, terms.limits.memory, private)
            submissions = Classroom(download, layout, gradebook, column).submissions(
                terms.course, book, scratch / "download", terms.max_score, title=terms.title
            )
            earlier = {label for *_, label in book.options.get("students", [])} if book else set()
            students = students_of(book, submissions)
            marking = Marking(terms, builder, book, scratch, workers, progress, is_class=True)
            marked = marking.mark(students)
            if book:
                write_results(book, terms, marked, earlier)
        return marked.reports


def _for_one_student(terms: Terms) -> Terms:
    left_out = [mark for mark in terms.marks if isinstance(mark, Rank) or is_withheld(mark)]
    for mark in left_out:
        why = "needs the class" if isinstance(mark, Rank) else "needs a player that the teacher has"
        note = f"{mark.name}, for {mark.points:g} points, is left out: it {why}"
        warnings.warn(note, RuntimeWarning, stacklevel=3)
    marks = [mark for mark in terms.marks if mark not in left_out]
    if left_out and not any(isinstance(mark, Against) for mark in marks):
        marks.append(Against("trial games", 0, "random", RandomPlayer(), None, 2, None))
    return replace(terms, marks=marks)
