"""Does one run of marking, from a download to a folder of results."""

import os
import warnings
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from othello import ArgumentError, OthelloError
from othello._results.folder import UPLOAD
from othello._results.journal import Journal, Stored, open_journal
from othello._sandbox.isolation import NoIsolationError, best_means
from othello._sandbox.watchdog import scratch_folder
from othello._support.arguments import drawn_seed
from othello._support.files import PathLike, refuse_to_replace_input
from othello._support.notices import notify
from othello.teaching._marking import migration
from othello.teaching._marking.adjustments import AdjustmentCell, Adjustments
from othello.teaching._marking.copies import Confinement
from othello.teaching._marking.course import is_tool
from othello.teaching._marking.course_tests import Command, Tests
from othello.teaching._marking.download import Download
from othello.teaching._marking.game_marks import Against, PlayedMark
from othello.teaching._marking.gradebook import Gradebook
from othello.teaching._marking.handout import refuse_to_give_out
from othello.teaching._marking.marks import Mark
from othello.teaching._marking.people import one_for_each_owner
from othello.teaching._marking.pipeline import Pipeline, Resources
from othello.teaching._marking.report import AssignmentReport
from othello.teaching._marking.results import Results
from othello.teaching._marking.roster import Roster, Student
from othello.teaching._marking.submission import one_submission
from othello.teaching._marking.tasks import JobOutcome
from othello.teaching._marking.terms import Terms
from othello.teaching._marking.upload import Sent, Upload

_KIND = "assignment"
_StoredAdjustments = dict[str, list[AdjustmentCell]]


class ClassOptions(NamedTuple):
    """These are the options of `Assignment.mark` that are about the class and its marks."""

    layout: str | None
    gradebook: PathLike | None
    column: str | None
    overwrite: bool
    adjustments: PathLike | None


@dataclass(frozen=True)
class Marker:
    """Marks by `terms`, which were made from `tables`. Their paths start from `folder`."""

    terms: Terms
    tables: dict[str, Any]
    folder: Path
    isolate: bool | None
    workers: int
    executor: Executor | None
    progress: bool | None

    def mark_one(self, path: PathLike) -> AssignmentReport:
        terms = _for_one_student(self.terms)
        roster = Roster([one_submission(path)], [])
        seed = drawn_seed() if terms.seed is None else terms.seed
        confinement = self._confinement([path], is_required=False)
        with (
            scratch_folder() as scratch,
            open_journal(None, _KIND, JobOutcome, resume=False) as journal,
        ):
            pipeline = Pipeline(
                terms, seed, roster, journal, confinement, self._resources(scratch), is_class=False
            )
            pipeline.run()
        (report,) = Results(terms, seed, roster, pipeline).reports.values()
        for mark in report.marks:
            if mark.score is None:
                cause = f"{mark.summary}\n{mark.details}".strip()
                raise OthelloError(f"{path} could not be marked: {cause}")
        return report

    def mark_class(
        self, download: PathLike, output: PathLike | None, resume: bool, given: ClassOptions
    ) -> dict[str, AssignmentReport]:
        terms = self.terms
        if withheld := [mark.heading for mark in terms.marks if _is_withheld(mark)]:
            raise OthelloError(f"{withheld[0]} cannot be marked: only a handout withholds anything")
        if output is not None:
            refuse_to_give_out(output, terms.course)
        with (
            open_journal(output, _KIND, JobOutcome, resume=resume) as journal,
            scratch_folder() as scratch,
        ):
            if journal.version_1:
                journal.options = migration.options_of(journal)
            options = self._updated_options(journal.options, given)
            stored = journal.checked(_StoredAdjustments, options.get("adjustments", {}))
            ours = [options["gradebook"], output, given.adjustments, *stored]
            exported = _gradebook_of(journal, terms)
            if journal.version_1 and journal.folder and exported:
                options["sent"] = migration.sent_from(journal.folder, exported)
            # Given Canvas's gradebook, even a few Canvas-style file names mean Canvas's layout.
            is_canvas = exported is not None and exported.platform == "canvas"
            layout = options["layout"] or ("canvas" if is_canvas else None)
            found = Download(download, layout, terms.course.languages, not given.layout)
            earlier = journal.checked(list[Student], options.get("class", []))
            submissions = one_for_each_owner(
                found.submissions(scratch / "download", ours), earlier, exported
            )
            roster = Roster(submissions, earlier)
            upload = None
            if exported:
                upload = Upload(exported, submissions, terms.max_score, given.overwrite)
                upload.check(roster.people)
            elif given.overwrite:
                raise ArgumentError("overwrite goes with a gradebook")
            adjustments = Adjustments(stored, terms.marks, roster)
            adjustments.read(given.adjustments)
            options |= {"class": list(roster.students.values()), "adjustments": adjustments.files}
            seed, resources = options["seed"], self._resources(scratch)
            confinement = self._confinement([download, *ours], is_required=True)
            pipeline = Pipeline(terms, seed, roster, journal, confinement, resources, is_class=True)
            if journal.version_1:
                migration.adopt_outcomes(journal, terms, roster, pipeline)
            try:
                pipeline.run()
            except KeyboardInterrupt:
                if journal.results:
                    _write(journal, Results(terms, seed, roster, pipeline, adjustments), None)
                raise
            results = Results(terms, seed, roster, pipeline, adjustments)
            _write(journal, results, upload)
        results.warn()
        return results.reports

    def _updated_options(self, options: dict[str, Any], given: ClassOptions) -> dict[str, Any]:
        """Bring a folder's options up to date. What is not given stays as it was."""
        if given.gradebook is not None:
            options |= {"gradebook": os.path.abspath(given.gradebook), "column": None}
        options["layout"] = options.get("layout") if given.layout is None else given.layout
        options["column"] = options.get("column") if given.column is None else given.column
        options.setdefault("gradebook", None)
        _refuse_another_task(options, self.terms.task, "the folder")
        if self.terms.seed is None:  # Stored apart, so a run with a given seed cannot lose it.
            options.setdefault("drawn_seed", options.get("seed", drawn_seed()))
        options["seed"] = options["drawn_seed"] if self.terms.seed is None else self.terms.seed
        # `isolate` is not stored, so it must be asked for each time. Players are stored by name.
        tables = {key: one for key, one in self.tables.items() if key not in ("isolate", "seed")}
        for place, mark in enumerate(self.terms.marks):
            if isinstance(mark, Against) and callable(mark.against):
                marks = tables["marks"] = list(tables["marks"])
                marks[place] = marks[place] | {"against": mark.name, "withheld": True}
        options |= {"assignment": tables, "folder": str(self.folder)}
        return options

    def _confinement(self, private: list[Any], *, is_required: bool) -> Confinement:
        is_wanted = self.terms.isolate if self.isolate is None else self.isolate
        is_isolated = is_wanted is not False
        if is_wanted is None and not is_required:
            try:
                best_means()
            except NoIsolationError:
                notify("This machine has no isolation, so the work can do whatever you can")
                is_isolated = False
        course, secrets = self.terms.course, [self.folder, *filter(None, private)]
        commands = [mark.command[0] for mark in self.terms.marks if isinstance(mark, Command)]
        tools = [*course.tools, *filter(is_tool, commands)]
        return Confinement(is_isolated, tools, course.named_files, map(Path, secrets))

    def _resources(self, scratch: Path) -> Resources:
        return Resources(scratch, self.workers, self.executor, self.progress)


def stored_assignment(folder: Path, task: str | None) -> tuple[dict[str, Any], Path]:
    """Return the tables that a folder of results was marked by, and where their paths start."""
    stored = Stored.read(folder)
    options = migration.assignment_of(stored, folder) if stored.version == 1 else stored.options
    if "assignment" not in options:
        raise OthelloError(f"{folder} does not store an assignment; resume it as it was begun")
    _refuse_another_task(options, task, folder)
    return options["assignment"] | {"seed": options["seed"]}, Path(options["folder"])


def _refuse_another_task(options: dict[str, Any], task: str | None, folder: object) -> None:
    stored = options.get("assignment", {}).get("task")
    if stored and task not in (None, stored):
        raise OthelloError(f'{folder} has marks for the task "{stored}"; give a new folder')


def _gradebook_of(journal: Journal[JobOutcome], terms: Terms) -> Gradebook | None:
    """Check the teacher's gradebook before the long work."""
    gradebook, column = journal.options["gradebook"], journal.options["column"]
    if gradebook is None:
        if column is not None:
            raise ArgumentError("a column goes with a gradebook")
        return None
    if journal.folder is None:
        raise ArgumentError("a gradebook needs an output folder, for the upload")
    refuse_to_replace_input(journal.folder / UPLOAD, [gradebook])
    return Gradebook(gradebook, column, terms.title)


def _write(journal: Journal[JobOutcome], results: Results, upload: Upload | None) -> None:
    if journal.folder:
        journal.options["isolation"] = results.isolation
        journal.save(again=True)
        results.write(journal.folder)
        if upload:
            sent = journal.checked(Sent, journal.options.get("sent", {}))
            journal.options["sent"] = upload.write(journal.folder, results.reports.values(), sent)
            journal.save(again=True)


def _is_withheld(mark: Mark) -> bool:
    return isinstance(mark, Against | Tests) and mark.withheld


def _for_one_student(terms: Terms) -> Terms:
    marks = []
    for mark in terms.marks:
        if mark.needs:
            note = f"{mark.heading}, for {mark.points:g} points, is left out: it needs {mark.needs}"
            warnings.warn(note, RuntimeWarning, stacklevel=4)
        else:
            marks.append(mark)
    has_lost_games = any(isinstance(mark, PlayedMark) and mark.needs for mark in terms.marks)
    if has_lost_games and not any(isinstance(mark, Against) for mark in marks):
        marks.append(Against.trial(terms, games=2))
    return terms.model_copy(update={"marks": marks})
