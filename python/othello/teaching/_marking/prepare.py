"""Turns a student's files into work that is ready to run. It is unpacked and built once."""

import os
import shutil
import sys
import threading
import uuid
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from othello import othello
from othello._hosting.python_files import outline_of
from othello._results.journal import key_of
from othello._sandbox.cell import Cell
from othello._sandbox.commands import filled
from othello._sandbox.jobs import MachineError, TryAloneError
from othello._sandbox.limits import Limits
from othello._sandbox.run import Run, run_once
from othello.players import Clock
from othello.teaching._marking.copies import (
    Access,
    Built,
    Confinement,
    Copies,
    Prepared,
    Snapshot,
    check_for_shortage,
    launch_in,
    make_runnable,
    places_in,
)
from othello.teaching._marking.course import Course, is_tool
from othello.teaching._marking.given_files import complete, own_sources, remove_our_handout
from othello.teaching._marking.languages import Language
from othello.teaching._marking.recognise import (
    Recognised,
    SourceFile,
    language_of,
    recognise,
    take_all,
    take_whole,
)
from othello.teaching._marking.submission import Origin, Submission, Work, files_in
from othello.teaching._marking.terms import Terms
from othello.teaching._marking.unpacking import UnusableError

BUILD_LIMITS = Limits(time=60, memory=4096, output=1)
# The rest of Java's memory goes on its code, its stacks and itself.
_HEAP_SHARE = 0.7
_SECONDS_FOR_A_TRIAL = 10


class Preparer:
    """Builds students' work, and keeps it in `scratch`. A missing tool raises MachineError."""

    def __init__(self, terms: Terms, confinement: Confinement, scratch: Path) -> None:
        self._terms, self._course = terms, terms.course
        self._confinement, self._scratch = confinement, scratch
        self._access: Access = terms.course.imports or "none"
        self._trial_errors: dict[str, UnusableError | None] = {}
        self._trying = threading.Lock()

    def prepare(self, submission: Submission, must_be_own: bool, is_alone: bool) -> Prepared:
        """Unpack and build a submission. With `must_be_own`, an unchanged starter is unusable."""
        result: Built | UnusableError
        with self._confinement.cell(self._access) as cell:
            work, language = submission.copy_to(cell.folder / "work"), ""
            remove_our_handout(work, self._course.languages)
            _refuse_only_a_notebook(work, self._course)
            sources = own_sources(work, self._course)
            try:
                if sources is None and must_be_own:
                    raise UnusableError("the starter is unchanged", kind="The starter is unchanged")
                if sources is None:
                    work.notes.append("no change to the starter, which would earn nothing")
                found = self._find_program(work, submission)
                language = found.main.language.name
                result = self._built(found, submission, cell, is_alone)
            except UnusableError as error:
                check_for_shortage(error.details, is_alone)
                result = error
        source = key_of(sources) if sources else ""
        prepared = Prepared(result, self._confinement, language, work.marked, work.left_out, source)
        if isinstance(result, Built) and self._is_function(prepared, found):
            return replace(prepared, work=replace(result, is_function=True))
        return prepared

    def _find_program(self, work: Work, submission: Submission) -> Recognised:
        """Add the course's files to the work, and then find the program among them."""
        course, languages = self._course, self._course.languages
        root = complete(work, course)
        entry = root / course.entry.file if course.entry else None
        try:
            if (
                not entry
                and course.uses("", "name")
                and not course.uses("main", "sources", "class")
            ):
                found = take_all(work, languages)
            elif self._chooses_its_own_files() or (entry and not language_of(entry, languages)):
                return take_whole(work, languages, entry, root, course.own_words)
            else:
                found = recognise(work, languages, entry)
                found = replace(found, folder=root) if entry or course.has_own_commands else found
        finally:
            work.marked += work.notes
        is_named = course.adapter or course.uses("name") or found.main.path.name in course.own_words
        return _out_of_the_way(found) if len(work.origins) == 1 and not is_named else found

    def _chooses_its_own_files(self) -> bool:
        """Say whether the course picks the files to run, so that we need not find the main one."""
        course = self._course
        if course.uses("main", "sources", "class"):
            return False
        if not self._terms.runs_a_program or (course.adapter and not course.adapter.takes_command):
            return True
        return course.build is not None and course.run is not None

    def _built(
        self, found: Recognised, submission: Submission, cell: Cell, is_alone: bool
    ) -> Built:
        course, language = self._course, found.main.language
        is_python = language.name == "python"
        if self._terms.task == "functions" and not is_python:
            raise UnusableError("the functions must be in Python", kind="It is not Python")
        if course.has_own_commands:  # They may need files that our trial program lacks.
            build = language.build if course.build is None else course.build
            language = replace(language, trial="", build=build, run=course.run or language.run)
        with self._trying:
            if language.name not in self._trial_errors:
                self._trial_errors[language.name] = self._try_tools(language)
        try:
            command = self._build(language, found, cell, submission, is_alone)
        except UnusableError:
            if error := self._trial_errors[language.name]:
                raise _broken_tools(language, str(error)) from None
            raise
        adapter = None
        if course.adapter:
            shutil.rmtree(cell.folder / "adapter", ignore_errors=True)
            (cell.folder / "adapter").mkdir()
            adapter = Path(shutil.copy(course.adapter.path, cell.folder / "adapter"))
        return Built(
            Snapshot.of(cell.folder, self._scratch / f"{uuid.uuid4().hex}.tar"),
            home=cell.folder,
            folder=found.folder,
            command=command,
            python_file=found.main.path if is_python else None,
            provided=[found.folder / name for name in files_in(course.provided)],
            adapter=adapter,
            player_name=(named := course.adapter or course.entry) and named.name,
        )

    def _build(
        self, language: Language, found: Recognised, cell: Cell, work: Submission, is_alone: bool
    ) -> list[str]:
        """Build the work, and return the command that runs it."""
        (cell.folder / "built").mkdir()

        def command(template: Sequence[str]) -> list[str]:
            words = self._filled(template, found, cell.folder, work)
            if self._course.has_own_commands and words and not is_tool(template[0]):
                make_runnable(found.folder / words[0], cell.folder, template[0])
            return words

        if language.build:
            run = self._run(command(language.build), found, cell)
            if run.exceeded in ("time", "memory") and not is_alone:
                raise TryAloneError
            if run.exceeded or run.exit_code:
                cause = f"{run.exceeded} limit" if run.exceeded else f"exit code {run.exit_code}"
                printed = run.stdout[:4096].decode(errors="backslashreplace") + run.stderr
                raise UnusableError(f"The build failed ({cause}).", printed, "The build failed")
        return command(language.run)

    def _run(self, command: list[str], found: Recognised, cell: Cell) -> Run:
        return run_once(launch_in(cell, command, found.folder, self._access, 0), "", BUILD_LIMITS)

    def _try_tools(self, language: Language) -> UnusableError | None:
        """Try a tiny program. Return a build error, as the command may just need more files."""
        for tool in filter(is_tool, language.build[:1] + language.run[:1]):
            if shutil.which(tool) is None:
                raise MachineError(f"{tool} is not installed, and {language.name} needs it")
            if self._confinement.is_isolated and not self._confinement.views["none"].has(tool):
                raise MachineError(f"isolation hides {tool}; install it in a folder called bin")
        if not (language.trial and language.endings):
            return None
        with self._confinement.cell(self._access) as cell:
            path = cell.folder / f"Main{language.endings[0]}"
            path.write_text(language.trial, encoding="utf-8")
            main = SourceFile(path, language, language.trial, Origin(PurePosixPath(path.name)))
            tiny = Recognised(main, [], cell.folder)
            try:
                command = self._build(language, tiny, cell, Submission("Main"), is_alone=True)
            except UnusableError as error:
                check_for_shortage(error.details, is_alone=False)
                return error
            run = self._run(command, tiny, cell)
        if b"ready" not in run.stdout:
            raise _broken_tools(
                language, f"It did not run (exit code {run.exit_code}).\n{run.stderr}"
            )
        return None

    def _filled(
        self, template: Sequence[str], found: Recognised, home: Path, work: Submission
    ) -> list[str]:
        def relative(path: Path) -> str:
            """Return ./PATH, which hides the scratch folder and cannot pass for an option."""
            return os.path.join(os.curdir, os.path.relpath(path, found.folder))

        values = {
            "": str(found.main.path if work.is_one_file else found.folder),
            "name": work.name,
            "main": relative(found.main.path),
            **places_in(home),
            "scratch": str(home / "built"),
            "class": found.java_class(),
            "heap": str(max(16, int(self._terms.run_limits.memory * _HEAP_SHARE))),
        }
        words = []
        for word in template:
            if word == "{sources}":
                words += [relative(source.path) for source in [found.main, *found.others]]
            else:
                word = word.replace("{}/", f"{found.folder}/")
                words.append(filled(word, values))
        return words

    def _is_function(self, prepared: Prepared, found: Recognised) -> bool:
        """Say whether an agent is a function to call, rather than a program to run."""
        course, is_python = self._course, found.main.language.name == "python"
        if self._terms.task != "agent" or course.adapter or course.run or not is_python:
            return False
        outline = outline_of(found.main.text)
        if (course.entry and course.entry.name) or not outline.reads_input:
            return True
        # Its `input()` may be only for trying the function by hand.
        return outline.has_player and not self._answers(prepared)

    def _answers(self, prepared: Prepared) -> bool:
        """Say whether the work plays two moves by the protocol. One could be a printed test."""
        game, clock = othello(self._terms.start), Clock(_SECONDS_FOR_A_TRIAL, None)
        limits = Limits(memory=self._terms.game_limits.memory)
        with Copies(prepared, self._course.imports or "rules").agent(0, limits) as host:
            for _ in range(2):
                game.play(game.legal_moves()[0])
                if host.ask(game, clock).fault:
                    return False
        return True


def _out_of_the_way(found: Recognised) -> Recognised:
    """Rename a lone file that hides a module, as a student's random.py would hide `random`."""
    path = found.main.path
    if path.suffix != ".py" or path.stem not in {*sys.stdlib_module_names, "othello"}:
        return found
    return replace(
        found, main=replace(found.main, path=path.rename(path.with_stem(f"{path.stem}_")))
    )


def _refuse_only_a_notebook(work: Work, course: Course) -> None:
    """Raise MachineError if the work is only a notebook. It may be good, so it must not get 0."""
    notebooks = [origin.name for file, origin in work.origins.items() if file.suffix == ".ipynb"]
    named = [course.entry.file if course.entry else "", *course.own_words]
    is_read = language_of(Path("a.ipynb"), course.languages) or any("ipynb" in one for one in named)
    has_source = any(language_of(file, course.languages) for file in work.origins)
    if notebooks and not is_read and not (has_source and own_sources(work, course)):
        raise MachineError(f"the work is only a notebook, {notebooks[0]}; export it as a script")


def _broken_tools(language: Language, cause: str) -> MachineError:
    return MachineError(f"the tools for {language.name} fail on a tiny program. {cause}".strip())
