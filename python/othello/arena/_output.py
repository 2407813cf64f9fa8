"""What a tournament keeps: each game as it ends, and then the marks, the reports and a page."""

import io
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from othello import ArgumentError, Position, records
from othello._course.gradebook import Gradebook, Mark, Part, report_files
from othello._pages import render
from othello._support.files import PathLike, check_writable
from othello.arena._entrants import Entrant
from othello.arena._own_results import OwnResults, own_results
from othello.arena._replays import replays_of
from othello.arena._schedule import Schedule, ScheduledGame
from othello.arena.results import Effort, Forfeit, PlayedGame, Standing, TournamentResult, is_rated

FULL_SCORE = 100
_GROWING_FORMATS = (".pgn", ".ggf", ".csv")
_FIGURES = ("score", "points", "games", "wins", "draws", "losses", "forfeits", "rating")


def checked_games_file(path: PathLike, gradebook: Gradebook | None) -> Path:
    file = Path(path)
    if file.suffix.lower() not in _GROWING_FORMATS:
        raise ArgumentError("games are saved to a file that ends in .pgn, .ggf or .csv")
    if not file.parent.is_dir():
        raise ArgumentError(f"there is no folder {file.parent} to save the games in")
    if gradebook and file.resolve() == (gradebook.path / "marks.csv").resolve():
        raise ArgumentError(f"{file} will hold the marks; save the games under another name")
    check_writable(file)
    return file


class KeptGames:
    """The `games` so far, by number. Its files grow a game at a time, and are sorted at the end.

    An earlier game is played again if it `is_void`.
    """

    def __init__(
        self,
        gradebook: Gradebook | None,
        files: Iterable[Path],
        entrants: Mapping[str, Entrant],
        is_void: Callable[[PlayedGame], bool] = lambda _: False,
    ) -> None:
        self.games: dict[int, PlayedGame] = {}
        self._gradebook, self._entrants = gradebook, entrants
        self._files = list({file.resolve(): file for file in files}.values())
        self._has_written, self._is_void = False, is_void
        entries = gradebook.entries if gradebook else []
        self._earlier = {tuple(one["key"]): one["game"] for one in entries if "game" in one}

    def recall(self, scheduled: ScheduledGame) -> bool:
        """Take this game from an earlier run, if that played it between the same players."""
        stored = self._earlier.get(self._key(scheduled))
        game = stored and _loaded(stored)
        if not game or self._is_void(game):
            return False
        self._take(scheduled, game)
        return True

    def keep(self, scheduled: ScheduledGame, game: PlayedGame) -> None:
        if scheduled.number in self.games:
            return
        self._take(scheduled, game)
        if self._gradebook:
            stored = asdict(self.games[scheduled.number], dict_factory=_with_positions_as_text)
            self._gradebook.keep({"key": self._key(scheduled), "game": stored})
        if self._has_written:
            for file in filter(Path.is_file, self._files):
                _append(file, game)
        else:
            self.write_files()

    def in_order(self) -> tuple[PlayedGame, ...]:
        return tuple(game for _, game in sorted(self.games.items()))

    def write_files(self) -> None:
        if self.games:
            for file in self._files:
                records.write(file, self.in_order())
            self._has_written = True

    def _take(self, scheduled: ScheduledGame, game: PlayedGame) -> None:
        """The schedule knows the opening, which an older journal does not."""
        plies = len(scheduled.opening.history)
        self.games[scheduled.number] = replace(game, opening_plies=plies)

    def _key(self, scheduled: ScheduledGame) -> tuple[str | int, ...]:
        names = (scheduled.black, scheduled.white)
        fingerprints = (self._entrants[name].fingerprint[:16] for name in names)
        return (*names, scheduled.repeat, *fingerprints)


def games_in(gradebook: Gradebook) -> Path:
    return gradebook.path / "games.pgn"


def _append(file: Path, game: PlayedGame) -> None:
    text = io.StringIO()
    records.write(text, game, format=file.suffix)
    text.seek(0)
    if file.suffix.lower() == ".csv":
        text.readline()  # The file has its column names.
    with open(file, "a", encoding="utf-8", newline="") as stream:
        stream.write(text.read())


def _with_positions_as_text(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    return {name: value.obf() if isinstance(value, Position) else value for name, value in fields}


def _loaded(stored: dict[str, Any]) -> PlayedGame:
    fields = stored.copy()
    for name in ("forfeit", "second_forfeit"):
        if forfeit := fields[name]:
            fields[name] = Forfeit(**forfeit | {"position": Position(forfeit["position"])})
    fields["start"] = Position(fields["start"]) if fields["start"] else None
    fields["efforts"] = tuple(Effort(*effort) for effort in fields["efforts"])
    return PlayedGame(**fields)


def write_results(
    gradebook: Gradebook,
    result: TournamentResult,
    entrants: Mapping[str, Entrant],
    schedule: Schedule,
) -> None:
    own, due = own_results(result.games, entrants), schedule.games_each
    standings = {row.name: row for row in result.standings}
    marks = {name: _mark(own[name], standings.get(name), schedule) for name in own}
    page = render(
        "tournament.html",
        result=result,
        is_rated=is_rated,
        ranked=[name for name in standings if name in entrants],
        schedule=schedule,
        scores={name: mark.columns["score"] for name, mark in marks.items()},
        unmarked={name: one.machine_error for name, one in entrants.items() if one.machine_error},
        files=report_files(marks),
        entrants=own,
        feedback={name: render("feedback.txt", own=own[name], due=due) for name in own},
        replays=replays_of(result.games),
    )
    gradebook.write_marks(marks, page)


def _mark(own: OwnResults, row: Standing | None, schedule: Schedule) -> Mark:
    """There is a score, the share of the points out of 100, only once every game is played."""
    columns: dict[str, Any] = dict.fromkeys(_FIGURES)
    due = schedule.games_each
    if row is not None:
        columns |= {name: value for name, value in row._asdict().items() if name in _FIGURES}
        columns |= {"games": len(own.games), "rating": round(row.rating) if is_rated(row) else None}
        if len(own.games) == due:
            columns["score"] = round(FULL_SCORE * row.points / due, 2)
    parts = []
    for baseline in schedule.baselines:
        name, share = f"against {baseline}", FULL_SCORE / len(schedule.baselines)
        points = sum(game.points for game in own.by_opponent.get(baseline, []))
        columns[name] = points if baseline in own.by_opponent else None
        parts.append(Part(name, round(share * points / schedule.games, 2), round(share, 2)))
    return Mark(own.entrant.student, columns, parts, render("report.txt", own=own, due=due))
