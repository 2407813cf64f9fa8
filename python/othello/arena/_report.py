"""One entrant's feedback: its results, its times, its errors and what it printed."""

import textwrap
from collections import Counter

from othello._support.text import clipped, counted, printable
from othello.arena.results import PlayedGame

_SHOWN_ERRORS = 5
_SHOWN_LOGS = 3


def outcome_for(name: str, game: PlayedGame) -> str:
    """Such as `won 40-24`."""
    if any(forfeit.player == name for forfeit in game.forfeits):
        return "forfeited"
    verb = {1.0: "won", 0.5: "drew", 0.0: "lost"}[game.points[name]]
    if game.score is None:
        return f"{verb} by forfeit"
    own, theirs = game.score if name == game.black else reversed(game.score)
    return f"{verb} {own}-{theirs}"


def _title(name: str, game: PlayedGame) -> str:
    return (
        f"as Black against {game.white}" if name == game.black else f"as White against {game.black}"
    )


def report_of(name: str, games: list[PlayedGame], due: int, trouble: str) -> str:
    if trouble:
        return printable(f"{name}\n\nNot marked, through no fault of the agent: {trouble}\n")
    points = sum(game.points[name] for game in games)
    played = counted(len(games), "game") + ("" if len(games) == due else f" of {due:,}")
    efforts = [game.efforts[name == game.white] for game in games]
    parts = [name, f"{points:g} points in {played}."]
    if moves := sum(effort.moves for effort in efforts):
        parts.append(
            f"Time: {sum(effort.seconds for effort in efforts) / moves:.3f} s a move,"
            f" {max(effort.longest for effort in efforts):.3f} s for the longest move,"
            f" {max(effort.seconds for effort in efforts):.3f} s for the longest game."
        )
    parts += _errors(name, games)
    logs = [
        (game, effort.printed)
        for game, effort in zip(games, efforts, strict=True)
        if effort.printed
    ]
    # What it printed before a failure is the most use.
    logs.sort(key=lambda log: outcome_for(name, log[0]) != "forfeited")
    for game, printed in logs[:_SHOWN_LOGS]:
        parts.append(f"What it printed {_title(name, game)}:\n{_indented(printed)}")
    lines = [
        f"{outcome_for(name, game):14} {_title(name, game)}: {game.transcript}" for game in games
    ]
    parts.append("Games:\n" + _indented("\n".join(lines)))
    return printable("\n\n".join(parts)) + "\n"


def _errors(name: str, games: list[PlayedGame]) -> list[str]:
    forfeits = [forfeit for game in games for forfeit in game.forfeits if forfeit.player == name]
    first = {forfeit.reason: forfeit for forfeit in reversed(forfeits)}
    parts = []
    for reason, times in Counter(forfeit.reason for forfeit in forfeits).most_common(_SHOWN_ERRORS):
        forfeit = first[reason]
        board = "" if forfeit.kind == "not_run" else forfeit.position.render("pretty")
        details = "\n".join(filter(None, [board, clipped(forfeit.traceback or "", 4000)]))
        parts.append(f"Forfeited {counted(times, 'game')}: {reason}\n{_indented(details)}".rstrip())
    return parts


def _indented(text: str) -> str:
    return textwrap.indent(text.expandtabs().rstrip(), "  ")
