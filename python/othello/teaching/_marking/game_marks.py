"""Defines the kinds of mark in which an agent plays: games, rank in class, and set positions."""

import builtins
import difflib
import itertools
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, TypeAlias

from pydantic import Field, WithJsonSchema

from othello import OthelloError, square_name
from othello._base.types import Square
from othello._games.own_games import cause_of, exception_of, forfeits_of
from othello._games.played import Forfeit, PlayedGame
from othello._hosting.contenders import Contender
from othello._hosting.file_player import FilePlayer
from othello._hosting.resolve import COMMAND, located, resolve
from othello._sandbox.jobs import Undone
from othello._support.arguments import whole_number
from othello._support.text import clipped, counted
from othello.players._other_engines import check_can_play
from othello.teaching._marking.marks import Done, DoneByStudent, Job, Mark
from othello.teaching._marking.positions import SetPositions
from othello.teaching._marking.report import MarkResult
from othello.teaching._marking.submission import Submission
from othello.teaching._marking.tasks import Baseline, GameTask, MoveTask
from othello.teaching._marking.toml_tables import about, existing_file, read_by

if TYPE_CHECKING:
    from othello.teaching._marking.terms import Terms

_MOST_GAMES_IN_ALL = 1_000_000
Games: TypeAlias = Annotated[int, Field(ge=1, le=_MOST_GAMES_IN_ALL)]

WORK = "work:"
_SHOWN_POSITIONS = 3
_MOVE_LIMITS = ("seconds_per_move", "seconds_per_game", "seconds_to_load", "size")
_MISTAKES = {
    "timeout": "It ran out of time",
    "exception": "It raised an exception",
    "exit": "It ended before it answered",
    "illegal_move": "It made an illegal move",
    "bad_type": "It answered with no square",
    "memory": "It used too much memory",
    "not_run": "It could not be built or started",
    "unusable_work": "It does not keep to the course's interface",
}


class PlayedMark(Mark):
    task: ClassVar[str | None] = "agent"

    def _result(
        self,
        student: str,
        games: Sequence[PlayedGame],
        share: float,
        summary: str,
        details: str = "",
    ) -> MarkResult:
        forfeits = forfeits_of(games, student)
        if forfeits:
            summary += f"; {counted(len(forfeits), 'forfeit')}: {clipped(forfeits[0].reason, 120)}"
        # Agents that never ran may tie with each other, and would then earn a share by rank.
        ran = len(forfeits) < len(games)
        score = round(share * self.points, 2) if ran else 0.0
        mistake = _first_mistake(games, student)
        whole = tuple(game for game in games if game.black != game.white)
        return MarkResult(self.heading, score, self.points, summary, details, mistake, ran, whole)


def _first_mistake(games: Sequence[PlayedGame], student: str) -> str:
    for game in games:
        for forfeit in forfeits_of([game], student):
            exception = exception_of(forfeit, game)
            is_crash = exception and forfeit.kind in ("exception", "exit")
            return f"It raised {exception}" if is_crash else _MISTAKES[forfeit.kind]
    return ""


class _GamesMark(PlayedMark):
    games: Games | None = Field(None, description="How many, against each opponent")

    uses = (*_MOVE_LIMITS, "games", "opening_plies", "openings")
    usual_games: ClassVar[int] = 10

    def game_count(self, terms: "Terms") -> int:
        return self.games or terms.limits.games or self.usual_games

    def _tasks(self, terms: "Terms", seed: int, baseline: Baseline | None) -> Iterator[GameTask]:
        """Make a task for each opening. The first player is Black."""
        for round, opening in enumerate(terms.openings(seed).games):
            rules = self.allowed(terms), terms.game_limits, seed
            yield GameTask(*rules, round, opening, baseline, is_first_black=True)

    def score(self, student: str, done: Sequence[Done]) -> MarkResult:
        games = [one.game for one in done]
        earned = [game.points[student] for game in games]
        summary = f"won {earned.count(1)} of {counted(len(games), 'game')}"
        summary += f", drew {earned.count(0.5)}" if 0.5 in earned else ""
        return self._result(student, games, *self._share(earned, summary))

    def _share(self, earned: list[float], summary: str) -> tuple[float, str]:
        return sum(earned) / len(earned), summary


class Against(_GamesMark):
    """The agent earns points for its games against a baseline, which is an opponent you choose."""

    against: Annotated[Any, WithJsonSchema({"type": ["string", "integer"]})]
    name: str | None = Field(None, description="What students see the baseline called")
    wins: int | None = Field(None, description="So many wins earn all the points")
    withheld: bool = Field(False, description="In a handout, the teacher keeps this baseline")

    key = "against"
    _player: Any = None
    _work: Path | None = None
    _is_numbered: bool = False

    @classmethod
    def trial(cls, terms: "Terms", games: int) -> "Against":
        """Make a mark worth no points, whose games only show whether the work can play."""
        mark = cls.model_construct(against="random", games=games, points=0)
        mark.check_with(terms, Path())
        mark.heading = "trial games"
        return mark

    @property
    def player(self) -> Any:
        return self._player

    @property
    def work(self) -> Path | None:
        """Return the baseline's path, if it is built and run like a student's work."""
        return self._work

    @property
    def needs(self) -> str:
        return "a player that the teacher has" if self.withheld else ""

    def check_with(self, terms: "Terms", folder: Path) -> None:
        super().check_with(terms, folder)
        written = f"level{self.against}" if type(self.against) is int else self.against
        is_text = isinstance(written, str)
        with about("wins"):
            whole_number(1 if self.wins is None else self.wins, "it", 1, self.game_count(terms))
        with about("against"):
            if isinstance(written, list):
                raise OthelloError("it names one baseline; give each its own [[marks]]")
            if is_text and difflib.get_close_matches(written.lower(), ["class"], cutoff=0.85):
                raise OthelloError(f'there is no player {written!r}; did you mean "class"?')
            if is_text and written.startswith(WORK) and not self.withheld:
                self._work = folder / written.removeprefix(WORK).strip()
                self.name = self.name or self._work.name
                if folder.resolve().is_relative_to(self._work.resolve(strict=True)):
                    raise OthelloError("it must name the baseline's own file or folder")
            elif not self.withheld:
                self._player = resolve(located(written, folder) if is_text else written, "it")
            check_can_play(self._player, terms.start)
        if not self.name and (not is_text or COMMAND.fullmatch(written)):
            # Students see a baseline's name, and a command may hold a secret.
            self.name = self._numbered_name(terms.marks)
            self._is_numbered = True
        self.name = self.name or written
        self.heading = f"against {self.name}"

    def _numbered_name(self, marks: Sequence[Mark]) -> str:
        """Make up a name that no other baseline has. Marks with the same baseline share it."""
        others = [mark for mark in marks if isinstance(mark, Against)]
        for other in others:
            if other._is_numbered and other.against == self.against:
                return str(other.name)
        names = (f"program {number}" for number in itertools.count(1))
        return next(name for name in names if all(other.name != name for other in others))

    def description(self, terms: "Terms") -> str:
        games = f"{counted(self.game_count(terms), 'game')} against {self.name}"
        if self.wins:
            return f"winning at least {self.wins} of {games}"
        return f"your share of {games}, where a draw is half a win"

    def jobs(self, terms: "Terms", seed: int, students: Sequence[str]) -> Iterator[Job]:
        """List the games. Every student gets the same openings, colours and seeds."""
        name = str(self.name)
        beside = ""
        games = self.game_count(terms)
        whole_number(games * len(students), "the games of all students", most=_MOST_GAMES_IN_ALL)
        if isinstance(self._player, FilePlayer):  # Its play may depend on the modules beside it.
            modules = sorted(self._player.path.parent.glob("*.py"))
            beside = Submission("", parts={file.name: file for file in modules}).fingerprint()
        baseline = Baseline(name, None if self._work else Contender.of(name, self._player), beside)
        openings = self._tasks(terms, seed, baseline)
        both_colours = (one for task in openings for one in (task, task.swapped()))
        tasks = list(itertools.islice(both_colours, games))
        shown = f"{name} (baseline)" if name in students else name
        return (Job(task, (student,), shown, self._work) for student in students for task in tasks)

    def _share(self, earned: list[float], summary: str) -> tuple[float, str]:
        if self.wins is None:
            return super()._share(earned, summary)
        return float(earned.count(1) >= self.wins), f"{summary} ({self.wins} needed)"


class _ClassMark(_GamesMark):
    """Every student plays every other. Work that cannot be marked is treated as not handed in."""

    @property
    def needs(self) -> str:
        return "the class"

    def game_count(self, terms: "Terms") -> int:
        """Round up to an even count, or the students' names would decide who plays Black more."""
        return super().game_count(terms) + super().game_count(terms) % 2

    def jobs(self, terms: "Terms", seed: int, students: Sequence[str]) -> Iterator[Job]:
        rounds = self.game_count(terms) // 2
        pairs = list(itertools.combinations(students, 2))
        whole_number(2 * rounds * len(pairs), "the round robin's games", most=_MOST_GAMES_IN_ALL)
        tasks = list(itertools.islice(self._tasks(terms, seed, None), rounds))
        for (one, other), task in itertools.product(pairs, tasks):
            yield from (Job(task, (one, other)), Job(task, (other, one)))

    def scores(self, outcomes: DoneByStudent) -> dict[str, MarkResult]:
        results = {
            one: self.no_mark(own) for one, own in outcomes.items() if isinstance(own, Undone)
        }
        playing = {
            student: [one for one in own if results.keys().isdisjoint(one.job.students)]
            for student, own in outcomes.items()
            if not isinstance(own, Undone)
        }
        if len(playing) < 2:
            alone = self.no_mark(Undone("a round robin needs at least two agents"))
            return results | dict.fromkeys(playing, alone)
        return results | self._scores(playing)

    def _scores(self, playing: dict[str, list[Done]]) -> dict[str, MarkResult]:
        return {student: self.score(student, own) for student, own in playing.items()}


class RoundRobin(_ClassMark):
    """The agent earns its share of the points in a round robin against the rest of the class."""

    against: Literal["class"]

    key = "against"
    _heading: str = "against class"

    def description(self, terms: "Terms") -> str:
        return f"your share of {self.game_count(terms)} games against each other student"


class Rank(_ClassMark):
    """The agent earns points for the share of the class that ends below it in a round robin."""

    rank: Literal[True]

    key, usual_games = "rank", 2

    def description(self, terms: "Terms") -> str:
        games = self.game_count(terms)
        return f"your place in the class, after {games} games against each other student"

    def _scores(self, playing: dict[str, list[Done]]) -> dict[str, MarkResult]:
        games = {student: [one.game for one in own] for student, own in playing.items()}
        totals = {
            student: sum(game.points[student] for game in games[student]) for student in games
        }
        results = {}
        for student, total in totals.items():
            above = sum(points > total for points in totals.values())
            level = list(totals.values()).count(total) - 1
            summary = f"place {above + 1} of {len(totals)}"
            summary += f", level with {level}" if level else ""
            share = 1 - (above + level / 2) / (len(totals) - 1)
            results[student] = self._result(student, games[student], share, summary)
        return results


class Positions(PlayedMark):
    """The agent earns points for the share of your positions in which it plays a best move."""

    positions: Annotated[Path, read_by(existing_file)] = Field(description="A file of positions")
    secret: bool = Field(
        True, description="With false, reports show the positions that were missed"
    )

    key, uses = "positions", _MOVE_LIMITS
    _set: SetPositions

    @property
    def set_positions(self) -> SetPositions:
        return self._set

    def check_with(self, terms: "Terms", folder: Path) -> None:
        super().check_with(terms, folder)
        with about("positions"):
            self._set = SetPositions.read(self.positions, terms.start)
        self.secret = self.secret and not terms.course.gives_out(self.positions)

    def description(self, terms: "Terms") -> str:
        positions = counted(len(self._set.positions), "set position")
        return f"the share of {positions} in which you find a best move"

    def jobs(self, terms: "Terms", seed: int, students: Sequence[str]) -> Iterator[Job]:
        rules = self.allowed(terms), terms.game_limits, seed
        tasks = [MoveTask(*rules, position) for position in self._set.positions]
        return (Job(task, (student,)) for student in students for task in tasks)

    def score(self, student: str, done: Sequence[Done]) -> MarkResult:
        answers = [one.game for one in done]
        missed = [
            (number, answer, best)
            for number, (answer, best) in enumerate(zip(answers, self._set.best, strict=True), 1)
            if answer.forfeit or answer.game().history[0] not in best
        ]
        # Several forfeits for one cause tell no more than the first.
        unlike = {
            cause_of(answer.forfeit, answer) if answer.forfeit else number: (number, answer, best)
            for number, answer, best in reversed(missed)
        }
        shown = sorted(unlike.values(), key=lambda one: (not one[1].forfeit, one[0]))
        details = "\n\n".join(_miss(*one) for one in shown[:_SHOWN_POSITIONS])
        found = len(answers) - len(missed)
        summary = f"a best move in {found} of {len(answers)}"
        result = self._result(student, answers, found / len(answers), summary, details)
        forfeits = forfeits_of(answers, student)
        if not self.secret or any(one.kind == "not_run" for one in forfeits):
            return result
        # A forfeit's reason, like anything that the work printed, can spell out the position.
        summary += f"; {counted(len(forfeits), 'forfeit')}" if forfeits else ""
        kinds = "\n".join(dict.fromkeys(map(_without_secrets, forfeits)))
        mistake = _MISTAKES[forfeits[0].kind] if forfeits else ""
        return replace(result, summary=summary, details=kinds, mistake=mistake, private=details)


def _without_secrets(forfeit: Forfeit) -> str:
    name = f" ({forfeit.raised})" if hasattr(builtins, forfeit.raised) else ""
    return f"{_MISTAKES[forfeit.kind]}{name}."


def _miss(number: int, answer: PlayedGame, best: set[Square]) -> str:
    game, forfeit = answer.game(), answer.forfeit
    if forfeit:
        lines = [f"Position {number}: {forfeit.reason}"]
    else:
        wanted = " or ".join(map(square_name, sorted(best)))
        played = square_name(game.history[0])
        lines = [f"Position {number}: it played {played}, but the best is {wanted}"]
    board = "" if forfeit and forfeit.kind == "not_run" else game.start.render("pretty")
    blocks = [board, forfeit and forfeit.traceback, answer.efforts[0].printed]
    return "\n".join(lines + [textwrap.indent(one.rstrip(), "  ") for one in blocks if one])
