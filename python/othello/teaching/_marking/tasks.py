"""Defines what one job does with a student's work: a game, a move, the suite, or an exercise."""

import contextlib
import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from othello import Position, othello
from othello._base.basics import moves_text
from othello._games.own_games import forfeits_of
from othello._games.played import PlayedGame
from othello._games.referee import Side, play_game, play_one_move, player_seed
from othello._guest.faults import Fault
from othello._hosting.contenders import Contender
from othello._results.journal import key_of
from othello._sandbox.jobs import MachineError, TryAloneError
from othello._sandbox.limits import Limits
from othello._sandbox.run import Program
from othello.teaching._exercises.check import run_check
from othello.teaching._grading.program import grade_program
from othello.teaching._grading.report import Report, Scheme
from othello.teaching._marking.copies import Access, Copies, Prepared, check_for_shortage
from othello.teaching._marking.unpacking import UnusableError

# A stored game calls each side by its index in the job, so that no result holds a name.
PLACES = ("0", "1")
_MISSING_MODULE = re.compile(r"No module named '([a-zA-Z]\w*)")


@dataclass(frozen=True)
class OwnTestResult:
    """Holds the result of a course's own test: the `share` that passed, and any `fault`."""

    share: float
    fault: str = ""
    details: str = ""
    ran: bool = True
    is_doubtful: bool = False  # The fault, such as a missing file, could be the course's.
    is_unusable: bool = False  # The work never started, so `details` show nothing of the test.


@dataclass(frozen=True)
class JobOutcome:
    """Records a job in the journal: its `game`, `report` or `trial`, and the `isolation` it had.

    `refused` has the indexes of the job's students who tried a forbidden part of the package.
    `missing` pairs a student's index with each module that their work failed to import. A `trial`
    is a run of a course's own test. Journals store the names of these fields, so keep them.
    """

    game: PlayedGame | None = None
    report: Report | None = None
    refused: list[int] = field(default_factory=list)
    isolation: str = "unknown"
    trial: OwnTestResult | None = None
    missing: list[tuple[int, str]] = field(default_factory=list)


def missing_modules(errors: Sequence[str | None]) -> list[tuple[int, str]]:
    """Find the modules that Python could not import, from each student's own error output."""
    return [
        (place, module)
        for place, text in enumerate(errors)
        for module in sorted(set(_MISSING_MODULE.findall(text or "")) - {"othello"})
    ]


def errors_in(game: PlayedGame, player: str) -> str | None:
    """Return a player's traceback and output, or `None` if it did not forfeit."""
    printed = game.efforts[game.black != player].printed
    return next((f"{one.traceback or ''}\n{printed}" for one in forfeits_of([game], player)), None)


def with_names(
    game: PlayedGame, names: Sequence[str], places: Sequence[str] = PLACES
) -> PlayedGame:
    name_of = dict(zip(places, names, strict=False))
    first, second = (
        one and replace(one, player=name_of[one.player])
        for one in (game.forfeit, game.second_forfeit)
    )
    black, white = name_of[game.black], name_of[game.white]
    return replace(game, black=black, white=white, forfeit=first, second_forfeit=second)


@dataclass(frozen=True, eq=False)
class Task:
    access: Access
    limits: Limits
    seed: int

    @functools.cached_property
    def key(self) -> str:
        limits = self.limits
        times = limits.time, limits.time_per_game, limits.time_to_load
        return key_of(self.access, times, limits.memory, limits.output, self.seed, self._facts())

    def _facts(self) -> list[object]:
        """List whatever else the outcome depends on."""
        raise NotImplementedError

    def _run(self, works: Sequence[Copies], is_alone: bool) -> JobOutcome:
        raise NotImplementedError

    def run(self, prepared: Sequence[Prepared], is_alone: bool) -> JobOutcome:
        works = [Copies(one, self.access) for one in prepared]
        outcome = self._run(works, is_alone)
        for work in works:
            if work.errors is not None:
                check_for_shortage(work.errors, is_alone)
        forfeits = outcome.game.forfeits if outcome.game else []
        if not is_alone and any(one.kind in ("timeout", "memory") for one in forfeits):
            raise TryAloneError
        refused = [place for place, work in enumerate(works) if work.was_refused]
        missing = missing_modules([work.errors for work in works])
        isolation = prepared[0].confinement.name
        return replace(outcome, refused=refused, missing=missing, isolation=isolation)


class Baseline(NamedTuple):
    """Describes the teacher's opponent. With no `contender`, it is the job's second built work."""

    name: str
    contender: Contender | None
    modules: str = ""  # This is the fingerprint of the Python files beside the player's file.

    @property
    def facts(self) -> tuple[str, str]:
        return self.contender.fingerprint if self.contender else "work", self.modules


@dataclass(frozen=True, eq=False)
class GameTask(Task):
    """Plays one game between a student and the `baseline`, or else a second student."""

    round: int
    opening: othello
    baseline: Baseline | None
    is_first_black: bool

    def swapped(self) -> "GameTask":
        return replace(self, is_first_black=not self.is_first_black)

    def _facts(self) -> list[object]:
        opening = self.opening.start.obf(), moves_text(self.opening.history)
        baseline = self.baseline and self.baseline.facts
        return ["game", self.round, opening, self.opening.goal, baseline, self.is_first_black]

    def _run(self, works: Sequence[Copies], is_alone: bool) -> JobOutcome:
        colours = "BW" if self.is_first_black else "WB"
        seeds = [player_seed(self.seed, self.round, colour) for colour in colours]
        with contextlib.ExitStack() as stack:
            hosts = [
                stack.enter_context(work.agent(seed, self.limits))
                for work, seed in zip(works, seeds, strict=False)
            ]
            if self.baseline and self.baseline.contender:
                host = self.baseline.contender.host(seeds[1], self.limits)
                hosts.append(stack.enter_context(contextlib.closing(host)))
            sides = {
                colour: Side(place, host, self.limits)
                for colour, place, host in zip(colours, PLACES, hosts, strict=True)
            }
            game = play_game(sides["B"], sides["W"], self.opening)
        for forfeit in game.forfeits:
            if self.baseline and forfeit.player == PLACES[1]:
                cause = f"the baseline {self.baseline.name} forfeited: {forfeit.reason}"
                raise MachineError(f"{cause}\n{forfeit.traceback or ''}")
        for place, work in zip(PLACES, works, strict=False):
            work.errors = errors_in(game, place)
        return JobOutcome(game)


@dataclass(frozen=True, eq=False)
class MoveTask(Task):
    position: Position

    def _facts(self) -> list[object]:
        return ["move", self.position.obf()]

    def _run(self, works: Sequence[Copies], is_alone: bool) -> JobOutcome:
        with works[0].agent(player_seed(self.seed, self.position.obf()), self.limits) as host:
            game = play_one_move(Side(PLACES[0], host, self.limits), self.position)
        works[0].errors = errors_in(game, PLACES[0])
        return JobOutcome(game)


@dataclass(frozen=True, eq=False)
class SuiteTask(Task):
    groups: tuple[str, ...]

    def _facts(self) -> list[object]:
        return ["suite", self.groups]

    def _run(self, works: Sequence[Copies], is_alone: bool) -> JobOutcome:
        scheme = Scheme(self.seed, list(self.groups), points=1)
        program = Program(functools.partial(works[0].program, player_seed(self.seed)), self.limits)
        try:
            report = grade_program(program, scheme, is_last_try=is_alone)
        except UnusableError as error:
            return JobOutcome(report=scheme.not_run(str(error), error.kind))
        works[0].errors = report.failure.stderr if report.failure else None
        return JobOutcome(report=report)


@dataclass(frozen=True, eq=False)
class CheckTask(Task):
    exercise: str

    def _facts(self) -> list[object]:
        return ["check", self.exercise]

    def _run(self, works: Sequence[Copies], is_alone: bool) -> JobOutcome:
        name, scheme = self.exercise, Scheme(self.seed, [self.exercise], points=1)
        try:
            with works[0].function(name, player_seed(self.seed), self.limits) as function:
                function.load()
                result = run_check(name, function, self.seed, self.limits.time)
        except UnusableError as error:
            return JobOutcome(report=scheme.not_run(str(error), error.kind))
        except Fault as fault:
            if fault.kind in ("timeout", "memory") and not is_alone:
                raise TryAloneError from None
            works[0].errors = fault.traceback or ""
            cause = f"on loading, it {fault.reason}\n{fault.traceback or ''}"
            return JobOutcome(report=scheme.not_run(cause, "A function could not be loaded"))
        if result:
            return JobOutcome(report=Report("accepted", scheme.results(["accepted"]), self.seed))
        if function.has_met_a_limit and not is_alone:
            raise TryAloneError
        works[0].errors = f"{result.traceback}\n{result.printed}"
        groups, details = scheme.results(["wrong_answer"]), result._explanation()
        report = Report("wrong_answer", groups, self.seed, error=details, mistake=f"{name} fails")
        return JobOutcome(report=report)
