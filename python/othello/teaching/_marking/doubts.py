"""Finds the forfeits that may be the fault of the teacher's adapter, files or commands.

When the course's code raises on a student's answer, either could be wrong. The student is blamed
only if other work moved in a similar situation, and at most half of the class failed in this way.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from othello import Position
from othello._base.basics import COLOUR_NAMES
from othello._base.types import Square
from othello._games.own_games import forfeits_of
from othello._games.played import Forfeit, PlayedGame, game_up_to
from othello._sandbox.jobs import Undone
from othello.teaching._marking.marks import DoneByStudent

_DISCS_IN_A_PHASE = 16


class _Situation(NamedTuple):
    """Holds the features of a turn that bugs in an adapter tend to depend on."""

    is_set_position: bool
    colour: str
    follows_a_pass: bool
    phase: int


def doubts_in_reports(outcomes: DoneByStudent) -> dict[str, Undone]:
    """If nobody's work runs on the tests, suspect the teacher's commands and give no marks."""
    causes = {}
    for name, own in outcomes.items():
        for report in (one.outcome.report for one in ([] if isinstance(own, Undone) else own)):
            verdicts = {group.verdict for group in report.groups} if report is not None else set()
            if report is None or verdicts - {"not_run", "runtime_error"}:
                return {}
            causes[name] = f"{report.hint}\n{report.failure.stderr if report.failure else ''}"
    doubt = "no work runs, so the assignment's commands may be wrong"
    return {name: Undone(f"{doubt}: {cause}") for name, cause in causes.items()}


def doubts_in_games(
    games: Mapping[str, Sequence[PlayedGame]], *, is_class: bool
) -> dict[str, Undone]:
    """Return the players who cannot fairly be marked on their `games`, each with the reason."""
    forfeits = {
        name: [(game, one) for game in own for one in game.forfeits if one.player == name]
        for name, own in games.items()
    }
    unusable = {
        name: [(game, one) for game, one in own if one.kind == "unusable_work"]
        for name, own in forfeits.items()
    }
    is_common = 2 * sum(map(bool, unusable.values())) > len(games)
    movers = _movers_in(games) if any(unusable.values()) else {}
    doubts = {}
    for name, own in forfeits.items():
        for game, one in unusable[name]:
            if is_common or not movers.get(_situation_of(game, one), set()) - {name}:
                doubts[name] = _doubt(
                    "the work, or the course's adapter or files, are at fault", one
                )
        if broken := [one for _, one in own if one.kind == "broken_adapter"]:
            doubts[name] = Undone(f"{broken[0].reason}\n{broken[0].traceback or ''}")
    return _shared_failures(games) | doubts if is_class else doubts


def _shared_failures(games: Mapping[str, Sequence[PlayedGame]]) -> dict[str, Undone]:
    """Suspect the set-up if all work fails as Black, or as White, or in the set positions."""
    roles: dict[str, dict[str, list[PlayedGame]]] = {}
    for name, own in games.items():
        for game in own:
            role = f"a game as {COLOUR_NAMES[_colour_of(game, name)]}"
            role = "the set positions" if game.black == game.white else role
            roles.setdefault(role, {}).setdefault(name, []).append(game)
    doubts = {}
    for role, players in roles.items():
        if not any(_gets_through(own, name) for name, own in players.items()):
            cause = f"no work gets through {role}, so the course's adapter or files may be wrong"
            for name, own in players.items():
                doubts[name] = _doubt(cause, forfeits_of(own, name)[0])
    return doubts


def _gets_through(games: Sequence[PlayedGame], name: str) -> bool:
    """Say whether the player finished a game, which luck cannot do, or forfeited under half."""
    has_finished = any(game.black != game.white and not game.forfeit for game in games)
    return has_finished or 2 * len(forfeits_of(games, name)) < len(games)


def _doubt(cause: str, forfeit: Forfeit) -> Undone:
    return Undone(f"{cause}: {forfeit.reason}\n{forfeit.traceback or ''}")


def _movers_in(games: Mapping[str, Sequence[PlayedGame]]) -> dict[_Situation, set[str]]:
    movers: dict[_Situation, set[str]] = {}
    for name, own in games.items():
        for situation in (one for game in own for one in _moved_in(game, name)):
            movers.setdefault(situation, set()).add(name)
    return movers


def _moved_in(played: PlayedGame, name: str) -> Iterator[_Situation]:
    """Yield each situation in which the player moved, after the opening that it was given."""
    game, colour = played.game(), _colour_of(played, name)
    positions, history = game.positions(), game.history
    plies = [at for at, move in enumerate(history) if move and positions[at].turn == colour]
    for at in plies:
        if at >= played.opening_plies:
            yield _situation(played, colour, positions[at], history[:at])


def _situation_of(played: PlayedGame, forfeit: Forfeit) -> _Situation:
    game, colour = game_up_to(forfeit, played), _colour_of(played, forfeit.player)
    return _situation(played, colour, forfeit.position, game.history)


def _colour_of(played: PlayedGame, name: str) -> str:
    if played.black == played.white and played.start:
        return played.start.turn
    return "B" if name == played.black else "W"


def _situation(
    played: PlayedGame, colour: str, position: Position, before: Sequence[Square | None]
) -> _Situation:
    phase = sum(position.counts) // _DISCS_IN_A_PHASE
    return _Situation(played.black == played.white, colour, None in before[-2:], phase)
