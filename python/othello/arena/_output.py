"""What a tournament keeps: each game as it ends, and then the marks, the reports and a page."""

import io
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from othello import OthelloError, Position, records
from othello._course.gradebook import Gradebook, Mark, Part
from othello._pages import ShownGame, render, viewer_data
from othello._support.arguments import ArgumentError
from othello._support.files import PathLike, check_writable
from othello._support.text import counted, printable
from othello.arena._entrants import Entrant
from othello.arena._schedule import Schedule, ScheduledGame
from othello.arena.results import Effort, Forfeit, PlayedGame, Standing, TournamentResult, table_of

_GROWING_FORMATS = (".pgn", ".ggf", ".csv")
_FIGURES = ("score", "points", "games", "wins", "draws", "losses", "forfeits", "rating")
_SHOWN_ERRORS = 5
_SHOWN_LOGS = 3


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
    """The `games` so far, by number. Its files grow a game at a time, and are sorted at the end."""

    def __init__(
        self,
        gradebook: Gradebook | None,
        save: Path | None,
        entrants: Mapping[str, Entrant],
        schedule: Schedule,
    ) -> None:
        self.games: dict[int, PlayedGame] = {}
        self._gradebook, self._entrants = gradebook, entrants
        self._files = [save] if save else []
        self._has_written = False
        self._earlier = {}
        if gradebook:
            self._files = list(
                {file.resolve(): file for file in [*self._files, games_in(gradebook)]}.values()
            )
            self._earlier = {tuple(entry["key"]): entry["game"] for entry in gradebook.entries}
        if gone := {name for key in self._earlier for name in key[:2]} - entrants.keys():
            raise ArgumentError(
                f"{min(gone)} played in the earlier run, and would lose their marks;"
                " resume with everybody, or give a new folder"
            )
        _refuse_to_drop(self._earlier, entrants, schedule)

    def recall(self, scheduled: ScheduledGame) -> bool:
        """Take this game from an earlier run, if that played it between the same players."""
        stored = self._earlier.get(self._key(scheduled))
        if stored is not None:
            self.games[scheduled.number] = _loaded(stored)
        return stored is not None

    def keep(self, scheduled: ScheduledGame, game: PlayedGame) -> None:
        if scheduled.number in self.games:
            return
        self.games[scheduled.number] = game
        if self._gradebook:
            stored = asdict(game, dict_factory=_with_positions_as_text)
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

    def _key(self, scheduled: ScheduledGame) -> tuple[str | int, ...]:
        names = (scheduled.black, scheduled.white)
        fingerprints = (self._entrants[name].fingerprint[:16] for name in names)
        return (*names, scheduled.repeat, *fingerprints)


def games_in(gradebook: Gradebook) -> Path:
    return gradebook.path / "games.pgn"


def _refuse_to_drop(
    earlier: Iterable[tuple[Any, ...]], entrants: Mapping[str, Entrant], schedule: Schedule
) -> None:
    """Raise if a game that was played has no place in this `schedule`."""
    baselines = set(schedule.baselines)
    for black, white, repeat, *_ in earlier:
        cause = entrants[black].machine_error or entrants[white].machine_error
        if cause:
            raise OthelloError(f"the games of {black} and {white} would be lost: {cause}")
        if repeat >= schedule.games:
            cause = f"it has more than {counted(schedule.games, 'game')} for a pair"
        elif baselines and (black in baselines) == (white in baselines):
            cause = f"{black} and {white} have met in it, and would not now"
        if cause:
            raise ArgumentError(f"the folder would lose games: {cause}; give a new folder")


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


class _OwnGame(NamedTuple):
    """A game as one of its players saw it."""

    number: int
    played: PlayedGame
    opponent: str
    title: str
    points: float
    outcome: str
    effort: Effort
    forfeit: Forfeit | None


def _own_game(number: int, game: PlayedGame, is_white: bool) -> _OwnGame:
    name, opponent = (game.white, game.black) if is_white else (game.black, game.white)
    points, score = game.points[name], game.score
    forfeit = next((one for one in game.forfeits if one.player == name), None)
    verb = {1.0: "won", 0.5: "drew", 0.0: "lost"}[points]
    if forfeit:
        outcome = "forfeited"
    elif score is None:
        outcome = f"{verb} by forfeit"
    else:
        outcome = f"{verb} {score[is_white]}-{score[not is_white]}"
    title = f"as {'White' if is_white else 'Black'} against {opponent}"
    return _OwnGame(number, game, opponent, title, points, outcome, game.efforts[is_white], forfeit)


@dataclass
class _OwnResults:
    """An entrant's games, of the number that were `due`."""

    name: str
    entrant: Entrant
    due: int
    games: list[_OwnGame] = field(default_factory=list)
    by_opponent: dict[str, list[_OwnGame]] = field(default_factory=dict)

    def commonest_forfeits(self) -> list[tuple[Forfeit, int]]:
        forfeits = [game.forfeit for game in self.games if game.forfeit]
        first = {forfeit.reason: forfeit for forfeit in reversed(forfeits)}
        counts = Counter(forfeit.reason for forfeit in forfeits)
        return [(first[reason], times) for reason, times in counts.most_common(_SHOWN_ERRORS)]

    def games_with_output(self) -> list[_OwnGame]:
        """What it printed before a failure is the most use, so that comes first."""
        games = [game for game in self.games if game.effort.printed]
        return sorted(games, key=lambda game: not game.forfeit)[:_SHOWN_LOGS]


def write_results(
    gradebook: Gradebook,
    result: TournamentResult,
    entrants: Mapping[str, Entrant],
    schedule: Schedule,
) -> None:
    due = schedule.games_each
    own = {name: _OwnResults(name, one, due) for name, one in entrants.items()}
    for number, played in enumerate(result.games):
        for name in own.keys() & {played.black, played.white}:
            game = _own_game(number, played, is_white=name == played.white)
            own[name].games.append(game)
            own[name].by_opponent.setdefault(game.opponent, []).append(game)
    standings = {row.name: row for row in result.standings}
    marks = {name: _mark(own[name], standings.get(name), schedule) for name in own}
    page = render(
        "tournament.html",
        result=result,
        standings=table_of(result.standings),
        ranked=[name for name in standings if name in entrants],
        baselines=schedule.baselines,
        entrants=own,
        feedback={name: render("feedback.txt", own=own[name]) for name in own},
        games=viewer_data([ShownGame(game.game(), _caption(game)) for game in result.games]),
    )
    gradebook.write_marks(marks, page)


def _mark(own: _OwnResults, row: Standing | None, schedule: Schedule) -> Mark:
    """There is a score, the share of the points out of 100, only once every game is played."""
    columns: dict[str, Any] = dict.fromkeys(_FIGURES)
    if row is not None:
        columns |= {name: value for name, value in row._asdict().items() if name in _FIGURES}
        columns |= {"games": len(own.games), "rating": round(row.rating)}
        if len(own.games) == own.due:
            columns["score"] = round(100 * row.points / own.due, 2)
    parts = []
    for baseline in schedule.baselines:
        name, share = f"against {baseline}", 100 / len(schedule.baselines)
        points = sum(game.points for game in own.by_opponent.get(baseline, []))
        columns[name] = points if baseline in own.by_opponent else None
        parts.append(Part(name, round(share * points / schedule.games, 2), round(share, 2)))
    return Mark(own.entrant.student, columns, parts, render("report.txt", own=own))


def _caption(game: PlayedGame) -> str:
    ending = "; ".join(f"{one.player} forfeits: {one.reason}" for one in game.forfeits)
    score = "{}-{}".format(*game.score) if game.score else ""
    return printable(f"{game.black} (Black) v {game.white} (White): {ending or score}")
