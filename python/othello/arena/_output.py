"""A tournament's table, reports and page."""

from pathlib import Path
from typing import Any

from othello._games.own_games import OwnGames, own_games
from othello._games.public import write_public
from othello._games.replays import replays_of
from othello._pages import render
from othello._results.folder import Part, StudentRow, report_files, write_rows
from othello._support.arguments import FULL_SCORE
from othello.arena._schedule import Schedule
from othello.arena.results import Standing, TournamentResult, is_rated


def write_results(folder: Path, result: TournamentResult, schedule: Schedule) -> None:
    own, due = own_games(result.games, schedule.entrants), schedule.games_each
    standings = {row.name: row for row in result.standings}
    rows = {name: _row(own[name], standings[name], schedule) for name in own}
    page = render(
        "tournament.html",
        result=result,
        own=own,
        baselines=schedule.baselines,
        feedback={name: render("feedback.txt", own=own[name], due=due) for name in own},
        scores={name: row.columns["score"] for name, row in rows.items()},
        files=report_files(rows),
        replays=replays_of(result.games),
    )
    write_rows(folder, rows, page)
    write_public(folder, "Othello tournament", result.games, result.standings, schedule.baselines)


def _row(own: OwnGames, standing: Standing, schedule: Schedule) -> StudentRow:
    """Make an entrant's row. Its score, out of 100, is given only once all its games are played."""
    name, points, wins, draws, losses, forfeits, rating, _ = standing
    due = schedule.games_each
    columns: dict[str, Any] = {
        "name": name,
        "score": round(FULL_SCORE * points / due, 2) if len(own.games) == due else None,
        "points": points,
        "games": len(own.games),
        **{"wins": wins, "draws": draws, "losses": losses, "forfeits": forfeits},
        "rating": round(rating) if is_rated(standing) else None,
    }
    parts = []
    for baseline in schedule.baselines:
        heading = f"against {baseline}"
        share = FULL_SCORE / len(schedule.baselines)
        points = sum(game.points for game in own.by_opponent.get(baseline, []))
        columns[heading] = points if baseline in own.by_opponent else None
        parts.append(Part(heading, round(share * points / schedule.games, 2), round(share, 2)))
    return StudentRow(columns, parts, render("report.txt", own=own, due=due))
