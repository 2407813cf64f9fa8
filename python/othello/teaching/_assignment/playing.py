"""Plays the games and the set positions that an assignment's marks need."""

import hashlib
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from othello._course.gradebook import Gradebook
from othello._course.submission import Submission
from othello.arena._entrants import Entrant, entrants_of
from othello.arena._output import KeptGames
from othello.arena._playing import matches_due, play
from othello.arena._schedule import Openings, Schedule, ScheduledGame, openings_of, single_moves
from othello.arena._tournament import schedule_of
from othello.arena.results import PlayedGame
from othello.teaching._assignment.missing_modules import missing_modules_in
from othello.teaching._assignment.terms import Against, PlayedMark, Positions, Terms


@dataclass(frozen=True)
class Played:
    """The `games` in order, and those of each student, who was `due` so many.

    `error` says why any are missing.
    """

    games: tuple[PlayedGame, ...]
    by_student: dict[str, list[PlayedGame]]
    due: int
    error: str

    def first(self, count: int) -> "Played":
        """Each student's first games. One who lacks any game is left with none."""
        whole = {name: own[:count] for name, own in self.by_student.items() if len(own) == self.due}
        return Played(self.games, whole, count, self.error)


@dataclass(frozen=True)
class Games:
    """A game that the `gradebook` has is not played again, unless its conditions have changed."""

    terms: Terms
    gradebook: Gradebook | None
    workers: int
    progress: bool

    def for_marks(
        self, marks: list[PlayedMark], entrants: Mapping[str, Entrant]
    ) -> dict[PlayedMark, Played]:
        """Marks that have the same opponents share their games."""
        sharing: defaultdict[object, list[PlayedMark]] = defaultdict(list)
        for mark in marks:
            opponents = mark.baseline if isinstance(mark, Against) else None
            sharing[mark if isinstance(mark, Positions) else opponents].append(mark)
        played = {}
        for group in sharing.values():
            games = self._for_mark(max(group, key=_games_in), entrants)
            for mark in group:
                played[mark] = games.first(mark.games) if isinstance(mark, Against) else games
        return {mark: played[mark] for mark in marks}

    def _for_mark(self, mark: PlayedMark, entrants: Mapping[str, Entrant]) -> Played:
        terms = self.terms
        ready = {name: one for name, one in entrants.items() if one.player is not None}
        if isinstance(mark, Positions):
            positions = mark.positions.positions
            planned = single_moves(list(ready), positions, terms.seed)
            return self._play(planned, ready, {}, len(positions), repr(positions))
        if not ready or (not isinstance(mark, Against) and len(ready) < 2):
            return Played((), {}, 1, "a rank needs at least two agents")
        starts = openings_of(terms.openings, terms.opening_plies, terms.size, terms.seed)
        players = {mark.baseline: mark.player} if isinstance(mark, Against) else {}
        baselines = entrants_of(players, "against")
        schedule = schedule_of(ready, baselines, mark.games, terms.seed, is_open=True)
        schedule = replace(schedule, goal=terms.goal)
        planned = _alike(schedule, starts) if baselines else schedule.matches(starts.games)
        return self._play(
            planned, ready, baselines, schedule.games_each, starts.name + _modules_beside(mark)
        )

    def _play(
        self,
        planned: Iterable[list[ScheduledGame]],
        students: Mapping[str, Entrant],
        baselines: Mapping[str, Entrant],
        due: int,
        setting: str,
    ) -> Played:
        terms, planned = self.terms, list(planned)
        limits = terms.limits
        clocks = limits.time, limits.time_per_game, limits.time_to_load, limits.memory
        conditions = ascii([setting, terms.seed, terms.size, terms.goal, *clocks])
        everyone = {
            name: replace(one, fingerprint=_digest(one.fingerprint + conditions))
            for name, one in {**students, **baselines}.items()
        }
        kept = KeptGames(self.gradebook, [], everyone, lambda game: _is_void(game, baselines))
        matches = list(matches_due(planned, everyone, limits, kept))
        total, progress = sum(map(len, planned)), self.progress and bool(matches)
        runner = play(matches, kept, total, self.workers, progress=progress)
        if runner.was_interrupted:
            raise KeyboardInterrupt
        games, by_student = kept.in_order(), defaultdict(list)
        for game in games:
            for name in students.keys() & {game.black, game.white}:
                by_student[name].append(game)
        error = f"a game was not played: {runner.errors[0]}" if runner.errors else ""
        return Played(games, dict(by_student), due, error)


def _is_void(game: PlayedGame, baselines: Container[str]) -> bool:
    """Whether it failed for a reason that the teacher may since have mended."""
    said = [one.reason for one in game.forfeits] + [effort.printed for effort in game.efforts]
    lacked_a_module = bool(game.forfeit) and any(map(missing_modules_in, said))
    return lacked_a_module or any(one.player in baselines for one in game.forfeits)


def _modules_beside(mark: PlayedMark) -> str:
    """A baseline may change with the modules that it imports."""
    if not (isinstance(mark, Against) and mark.file):
        return ""
    files = sorted(mark.file.parent.glob("*.py"))
    return Submission("", parts={file.name: file for file in files}).fingerprint()


def _games_in(mark: PlayedMark) -> int:
    return 0 if isinstance(mark, Positions) else mark.games


def _alike(schedule: Schedule, starts: Openings) -> Iterator[list[ScheduledGame]]:
    """Everybody has the same colours and seeds, so that a name cannot change a mark."""
    for match in replace(schedule, entrants=[""]).matches(starts.games):
        for place, name in enumerate(schedule.entrants):
            yield [
                replace(
                    game,
                    number=place * schedule.games + game.repeat,
                    black=game.black or name,
                    white=game.white or name,
                )
                for game in match
            ]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
