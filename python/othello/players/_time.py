"""A player's clock, and how long the engine thinks about one move."""

import math
from typing import NamedTuple

from othello._base.types import Clock

# Even with no time left, a move is due.
_LEAST_SECONDS = 0.001
# Of another's clock for one move, this part is used. The rest covers getting the answer there.
_USABLE = 0.8


class ThinkingTime(NamedTuple):
    """No deeper pass starts after `enough` seconds, and the search is cut off after `most`."""

    enough: float
    most: float


def thinking_time(
    empties: int, seconds: float | None, game_seconds: float | None, clock: Clock | None
) -> ThinkingTime | None:
    """The tightest of a player's own limits, for the move and the rest of the game, and `clock`."""
    clock = clock or Clock(None, None)
    limits = []
    if seconds is not None:
        limits.append(ThinkingTime(seconds, seconds))
    if clock.move is not None:
        limits.append(ThinkingTime(_USABLE * clock.move, _USABLE * clock.move))
    for left in (game_seconds, clock.game):
        if left is not None:
            limits.append(_share(left, empties))
    if not limits:
        return None
    enough = min(limit.enough for limit in limits)
    most = min(limit.most for limit in limits)
    return ThinkingTime(max(enough, _LEAST_SECONDS), max(most, _LEAST_SECONDS))


def _share(left: float, empties: int) -> ThinkingTime:
    """An equal part of the time `left` for each move until the game is solved."""
    left = min(max(left, _LEAST_SECONDS), 1e6)
    # Each further empty square takes about three times as long. Later moves cost almost nothing.
    quickly_solved = 17 + math.log(left, 3)
    share = left / max(2, (empties - quickly_solved) / 2)
    # The pass that is running when there has been enough time usually takes as long again.
    return ThinkingTime(0.65 * share, min(2 * share, 0.7 * left))
