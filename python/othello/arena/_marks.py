"""What a tournament's folder gets at the end: marks, a report for each entrant, and a page."""

import json
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from othello._support.results_folder import ResultsFolder, file_stems
from othello._support.spreadsheets import guarded, table_text
from othello._support.text import printable
from othello.arena._entrants import Entrant
from othello.arena._page import results_page
from othello.arena._report import report_of
from othello.arena._schedule import Schedule
from othello.arena.results import PlayedGame, Standing, TournamentResult

_FIGURES = ("score", "points", "games", "wins", "draws", "losses", "forfeits", "rating")


def write_results(
    folder: ResultsFolder,
    result: TournamentResult,
    entrants: Mapping[str, Entrant],
    schedule: Schedule,
) -> None:
    games: dict[str, list[PlayedGame]] = defaultdict(list)
    for game in result.games:
        games[game.black].append(game)
        games[game.white].append(game)
    standings = {row.name: row for row in result.standings}
    due = schedule.games * (len(schedule.baselines) or len(schedule.entrants) - 1)
    marks, reports = [], {}
    for name, stem in file_stems(entrants).items():
        mark = _mark(
            name, entrants[name], standings.get(name), games[name], due, schedule.baselines
        )
        marks.append(mark)
        reports[name] = report_of(name, games[name], due, entrants[name].trouble)
        folder.write(f"reports/{stem}.txt", reports[name])
        if mark["score"] is None:
            (folder.path / "gradescope" / f"{stem}.json").unlink(missing_ok=True)
        else:
            folder.write(
                f"gradescope/{stem}.json", _json(_for_gradescope(mark, reports[name], schedule))
            )
    folder.write(
        "marks.csv", table_text([marks[0], *(map(_cell, mark, mark.values()) for mark in marks)])
    )
    folder.write("marks.json", _json(marks))
    folder.write("index.html", results_page(result, schedule, reports))


def _mark(
    name: str,
    entrant: Entrant,
    row: Standing | None,
    games: list[PlayedGame],
    due: int,
    baselines: list[str],
) -> dict[str, Any]:
    """There is a score, the share of the points out of 100, only once every game is played."""
    mark: dict[str, Any] = {
        "name": name.removesuffix(f" ({entrant.id})"),
        **dict.fromkeys(_FIGURES),
    }
    if row is not None:
        mark |= {key: value for key, value in row._asdict().items() if key in _FIGURES}
        mark |= {"games": len(games), "rating": round(row.rating)}
        mark["score"] = round(100 * row.points / due, 2) if len(games) == due else None
    for baseline in baselines:
        own = [game.points[name] for game in games if baseline in (game.black, game.white)]
        mark[f"against {baseline}"] = sum(own) if own else None
    return mark | {"id": entrant.id, "language": entrant.language, "late": entrant.is_late}


def _cell(column: str, value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:g}"
    return guarded(printable(str(value)), is_name=True) if column == "name" else value


def _for_gradescope(mark: dict[str, Any], report: str, schedule: Schedule) -> dict[str, Any]:
    share = 100 / max(1, len(schedule.baselines))
    tests = [
        {
            "name": column,
            "score": round(share * mark[column] / schedule.games, 2),
            "max_score": round(share, 2),
        }
        for column in (f"against {baseline}" for baseline in schedule.baselines)
    ]
    return {"score": mark["score"], "output": report, "tests": tests}


def _json(value: object) -> str:
    return json.dumps(value, indent=2) + "\n"
