"""What a tournament keeps: each game as it ends, and then the marks, the reports and a page."""

import io
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from othello import Position, records
from othello._course.gradebook import Gradebook, Mark, Part
from othello._pages import ShownGame, render, viewer_data
from othello._support.arguments import ArgumentError
from othello._support.files import PathLike, check_writable
from othello._support.text import printable
from othello.arena._entrants import Entrant
from othello.arena._schedule import Schedule, ScheduledGame
from othello.arena.results import Effort, Forfeit, PlayedGame, Standing, TournamentResult, table_of

FULL_SCORE = 100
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
        self.games[scheduled.number] = game
        return True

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
class OwnResults:
    """An entrant's games."""

    name: str
    entrant: Entrant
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


def own_results(
    games: Iterable[PlayedGame], entrants: Mapping[str, Entrant]
) -> dict[str, OwnResults]:
    own = {name: OwnResults(name, one) for name, one in entrants.items()}
    for number, played in enumerate(games):
        for name in own.keys() & {played.black, played.white}:
            game = _own_game(number, played, is_white=name == played.white)
            own[name].games.append(game)
            own[name].by_opponent.setdefault(game.opponent, []).append(game)
    return own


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
        standings=table_of(result.standings),
        ranked=[name for name in standings if name in entrants],
        baselines=schedule.baselines,
        entrants=own,
        feedback={name: render("feedback.txt", own=own[name], due=due) for name in own},
        games=replays_of(result.games),
    )
    gradebook.write_marks(marks, page)


def _mark(own: OwnResults, row: Standing | None, schedule: Schedule) -> Mark:
    """There is a score, the share of the points out of 100, only once every game is played."""
    columns: dict[str, Any] = dict.fromkeys(_FIGURES)
    due = schedule.games_each
    if row is not None:
        columns |= {name: value for name, value in row._asdict().items() if name in _FIGURES}
        columns |= {"games": len(own.games), "rating": round(row.rating)}
        if len(own.games) == due:
            columns["score"] = round(FULL_SCORE * row.points / due, 2)
    parts = []
    for baseline in schedule.baselines:
        name, share = f"against {baseline}", FULL_SCORE / len(schedule.baselines)
        points = sum(game.points for game in own.by_opponent.get(baseline, []))
        columns[name] = points if baseline in own.by_opponent else None
        parts.append(Part(name, round(share * points / schedule.games, 2), round(share, 2)))
    return Mark(own.entrant.student, columns, parts, render("report.txt", own=own, due=due))


def replays_of(games: Iterable[PlayedGame]) -> dict[str, object]:
    return viewer_data([ShownGame(game.game(), _caption(game)) for game in games])


def _caption(game: PlayedGame) -> str:
    ending = "; ".join(f"{one.player} forfeits: {one.reason}" for one in game.forfeits)
    score = "{}-{}".format(*game.score) if game.score else ""
    return printable(f"{game.black} (Black) v {game.white} (White): {ending or score}")
