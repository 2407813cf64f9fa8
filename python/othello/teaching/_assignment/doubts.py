"""Finds the forfeits that may be the fault of the teacher's adapter or commands.

When an adapter raises on what some work gave it, either could be wrong. It is taken for the work's
fault only if the adapter served other work in such a situation, and failed with at most half.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from othello import Position
from othello._base.types import Square
from othello.arena.results import Forfeit, PlayedGame

_DISCS_IN_A_PHASE = 16


class Doubt(NamedTuple):
    reason: str
    details: str = ""


class _Situation(NamedTuple):
    """What an adapter's own mistakes tend to depend on."""

    is_set_position: bool
    colour: str
    follows_a_pass: bool
    phase: int


def doubts_in(
    games: Mapping[str, Sequence[PlayedGame]], *, trusts_failure_of_all: bool
) -> dict[str, Doubt]:
    """For each of those who played `games` and cannot be given a mark for them."""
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
                doubts[name] = _doubt("the adapter or the work is at fault", one)
        if broken := [one for _, one in own if one.kind == "broken_adapter"]:
            doubts[name] = Doubt(broken[0].reason, broken[0].traceback or "")
    if not trusts_failure_of_all and all(len(forfeits[name]) == len(games[name]) for name in games):
        cause = "no work gets through a game, so the assignment's adapter or commands may be wrong"
        failed = {name: _doubt(cause, own[0][1]) for name, own in forfeits.items() if own}
        return failed | doubts
    return doubts


def _doubt(cause: str, forfeit: Forfeit) -> Doubt:
    return Doubt(f"{cause}: {forfeit.reason}", forfeit.traceback or "")


def _movers_in(games: Mapping[str, Sequence[PlayedGame]]) -> dict[_Situation, set[str]]:
    movers: dict[_Situation, set[str]] = {}
    for name, own in games.items():
        for situation in (one for game in own for one in _moved_in(game, name)):
            movers.setdefault(situation, set()).add(name)
    return movers


def _moved_in(played: PlayedGame, name: str) -> Iterator[_Situation]:
    """Without the opening, which the player did not choose."""
    game, colour = played.game(), _colour_of(played, name)
    positions, history = game.positions(), game.history
    plies = [at for at, move in enumerate(history) if move and positions[at].turn == colour]
    chosen = played.efforts[name != played.black].moves
    for at in plies[max(0, len(plies) - chosen) :]:
        yield _situation(played, colour, positions[at], history[:at])


def _situation_of(played: PlayedGame, forfeit: Forfeit) -> _Situation:
    game, colour = played.game(), _colour_of(played, forfeit.player)
    # A transcript leaves out a last pass.
    has_passed = game.must_pass and forfeit.position.turn != game.turn
    return _situation(played, colour, forfeit.position, [*game.history, *[None] * has_passed])


def _colour_of(played: PlayedGame, name: str) -> str:
    if played.black == played.white and played.start:
        return played.start.turn
    return "B" if name == played.black else "W"


def _situation(
    played: PlayedGame, colour: str, position: Position, before: Sequence[Square | None]
) -> _Situation:
    phase = sum(position.counts) // _DISCS_IN_A_PHASE
    return _Situation(played.black == played.white, colour, None in before[-2:], phase)
