"""A tournament's web page: the standings, a cross table, every game, and each entrant's report."""

from collections import defaultdict
from collections.abc import Mapping

from othello._base.replay import VIEWER, Replay, page
from othello._support.text import as_html, counted, printable
from othello.arena._report import outcome_for
from othello.arena._schedule import Schedule
from othello.arena.results import PlayedGame, TournamentResult

# For each name and opponent, their games by number.
Meetings = Mapping[tuple[str, str], Mapping[int, PlayedGame]]

_MARKS = {1.0: ("W", "good"), 0.5: ("D", ""), 0.0: ("L", "bad")}


def results_page(result: TournamentResult, schedule: Schedule, reports: Mapping[str, str]) -> str:
    meetings: dict[tuple[str, str], dict[int, PlayedGame]] = defaultdict(dict)
    for number, game in enumerate(result.games):
        meetings[game.black, game.white][number] = meetings[game.white, game.black][number] = game
    rows = [row.name for row in result.standings if row.name not in schedule.baselines]
    columns = schedule.baselines or rows
    unfinished = " <b>Not all games have been played.</b>" if result.interrupted else ""
    entrants = "".join(
        _details(name, columns, meetings, report) for name, report in reports.items()
    )
    cross_table = _cross_table(rows, columns, meetings, is_numbered=not schedule.baselines)
    body = f"""<p>{counted(len(result.games), "game")}, with the seed {result.seed}.{unfinished}</p>
<div class="columns"><div>
<h2>Standings</h2><div class="scrolling">{result.standings._repr_html_()}</div>
<h2>Cross table</h2><p>The points of each row against each column. Click to replay.</p>
<div class="scrolling">{cross_table}</div>
<h2>Games and reports</h2>{entrants}
</div>{VIEWER}</div>"""
    return page(
        "Othello tournament", body, [Replay(game.game(), _caption(game)) for game in result.games]
    )


def _caption(game: PlayedGame) -> str:
    ending = "; ".join(f"{one.player} forfeits: {one.reason}" for one in game.forfeits)
    score = "{}-{}".format(*game.score) if game.score else ""
    return printable(f"{game.black} (Black) v {game.white} (White): {ending or score}")


def _cross_table(
    rows: list[str], columns: list[str], meetings: Meetings, *, is_numbered: bool
) -> str:
    heads = range(1, len(columns) + 1) if is_numbered else map(as_html, columns)
    lines = []
    for place, name in enumerate(rows, 1):
        cells = "".join(
            f"<td>{_points(name, meetings.get((name, other), {}))}</td>" for other in columns
        )
        lines.append(f"<tr><th>{place}. {as_html(name)}</th>{cells}</tr>")
    head = "".join(f"<th>{text}</th>" for text in ["", *heads])
    return f"<table><thead><tr>{head}</tr></thead><tbody>{''.join(lines)}</tbody></table>"


def _points(name: str, games: Mapping[int, PlayedGame]) -> str:
    if not games:
        return ""
    points = sum(game.points[name] for game in games.values())
    shade = "good" if 2 * points > len(games) else "bad" if 2 * points < len(games) else ""
    return f'<button class="{shade}" data-game="{min(games)}">{points:g}/{len(games)}</button>'


def _details(name: str, opponents: list[str], meetings: Meetings, report: str) -> str:
    rows = []
    for other in (other for other in opponents if (name, other) in meetings):
        buttons = []
        for number, game in meetings[name, other].items():
            letter, shade = _MARKS[game.points[name]]
            title = outcome_for(name, game)
            buttons.append(
                f'<button class="{shade}" data-game="{number}" title="{title}">{letter}</button>'
            )
        rows.append(f'<tr><td>{as_html(other)}</td><td class="text">{" ".join(buttons)}</td></tr>')
    feedback = as_html(report.rpartition("\n\nGames:\n")[0] or report)
    games = f"<table>{''.join(rows)}</table>"
    return f"<details><summary>{as_html(name)}</summary>{games}<pre>{feedback}</pre></details>"
