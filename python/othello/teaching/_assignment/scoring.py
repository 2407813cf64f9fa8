"""From an agent's games to its points."""

import textwrap
from collections.abc import Mapping, Sequence

from othello import square_name
from othello._base.types import Square
from othello._support.text import clipped, counted
from othello.arena._entrants import Entrant
from othello.arena._own_results import cause_of, exception_of
from othello.arena.results import PlayedGame
from othello.teaching._assignment.doubts import Doubt, forfeits_of
from othello.teaching._assignment.playing import Played
from othello.teaching._assignment.report import MarkResult
from othello.teaching._assignment.terms import Against, PlayedMark, Positions, Rank

_SHOWN_POSITIONS = 3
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


def results_of(
    mark: PlayedMark, played: Played, entrants: Mapping[str, Entrant], doubts: Mapping[str, Doubt]
) -> dict[str, MarkResult]:
    """For each of the `entrants`."""
    obstacles = {
        name: obstacle
        for name, entrant in entrants.items()
        if (obstacle := doubts.get(name) or _obstacle(name, entrant, played))
    }
    if isinstance(mark, Rank) and obstacles:
        first = min(obstacles)
        waiting = Doubt(f"every place depends on {first}, who has no mark")
        obstacles = {name: obstacles.get(name, waiting) for name in entrants}
    results = {
        name: MarkResult(mark.name, None, mark.points, *obstacle)
        for name, obstacle in obstacles.items()
    }
    games = {name: played.by_student[name] for name in entrants if name not in obstacles}
    totals = {name: _points(own, name) for name, own in games.items() if isinstance(mark, Rank)}
    for name, own in games.items():
        forfeits, details = forfeits_of(own, name), ""
        if isinstance(mark, Against):
            share, summary = _against(mark, own, name)
        elif isinstance(mark, Positions):
            share, summary, details = _in_positions(mark, own)
        else:
            share, summary = _place(totals, name)
        if forfeits:
            summary += f"; {counted(len(forfeits), 'forfeit')}: {clipped(forfeits[0].reason, 120)}"
        # Those who never ran may be level with each other, and so not last.
        ran = len(forfeits) < len(own)
        score = round(share * mark.points, 2) if ran else 0.0
        mistake = _first_mistake(own, name)
        results[name] = MarkResult(mark.name, score, mark.points, summary, details, mistake, ran)
    return results


def _first_mistake(games: Sequence[PlayedGame], name: str) -> str:
    for game in games:
        for forfeit in forfeits_of([game], name):
            exception = exception_of(forfeit, game)
            is_crash = exception and forfeit.kind in ("exception", "exit")
            return f"It raised {exception}" if is_crash else _MISTAKES[forfeit.kind]
    return ""


def _obstacle(name: str, entrant: Entrant, played: Played) -> Doubt | None:
    if entrant.machine_error:
        reason, _, details = entrant.machine_error.partition("\n")
        return Doubt(reason, details)
    own = played.by_student.get(name, [])
    if len(own) < played.due:
        return Doubt(played.error or "a game was not played")
    for forfeit in (one for game in own for one in game.forfeits):
        if forfeit.player not in played.by_student:
            reason = f"the baseline {forfeit.player} forfeited: {forfeit.reason}"
            return Doubt(reason, forfeit.traceback or "")
    return None


def _points(games: Sequence[PlayedGame], name: str) -> float:
    return sum(game.points[name] for game in games)


def _against(mark: Against, games: Sequence[PlayedGame], name: str) -> tuple[float, str]:
    earned = [game.points[name] for game in games]
    summary = f"won {earned.count(1)} of {counted(len(games), 'game')}"
    summary += f", drew {earned.count(0.5)}" if 0.5 in earned else ""
    if mark.wins is None:
        return sum(earned) / len(earned), summary
    return float(earned.count(1) >= mark.wins), f"{summary} ({mark.wins} needed)"


def _place(totals: Mapping[str, float], name: str) -> tuple[float, str]:
    """The share of the others who are below it, where one who is level counts a half."""
    others = [points for other, points in totals.items() if other != name]
    above, level = sum(points > totals[name] for points in others), others.count(totals[name])
    summary = f"place {above + 1} of {len(totals)}" + (f", level with {level}" if level else "")
    return 1 - (above + level / 2) / len(others), summary


def _in_positions(mark: Positions, answers: Sequence[PlayedGame]) -> tuple[float, str, str]:
    missed = [
        (number, answer, best)
        for number, (answer, best) in enumerate(zip(answers, mark.positions.best, strict=True), 1)
        if answer.forfeit or answer.game().history[0] not in best
    ]
    found = len(answers) - len(missed)
    # Several forfeits for one cause tell no more than the first.
    unlike = {
        cause_of(answer.forfeit, answer) if answer.forfeit else number: (number, answer, best)
        for number, answer, best in reversed(missed)
    }
    shown = sorted(unlike.values(), key=lambda one: (not one[1].forfeit, one[0]))
    details = "\n\n".join(_miss(*one) for one in shown[:_SHOWN_POSITIONS])
    return found / len(answers), f"a best move in {found} of {len(answers)}", details


def _miss(number: int, answer: PlayedGame, best: set[Square]) -> str:
    game, forfeit = answer.game(), answer.forfeit
    if forfeit:
        lines = [f"Position {number}: {forfeit.reason}"]
    else:
        wanted = " or ".join(map(square_name, sorted(best)))
        lines = [f"Position {number}: it played {answer.transcript}, but the best is {wanted}"]
    board = "" if forfeit and forfeit.kind == "not_run" else game.start.render("pretty")
    blocks = [board, forfeit and forfeit.traceback, answer.efforts[0].printed]
    return "\n".join(lines + [textwrap.indent(one.rstrip(), "  ") for one in blocks if one])
