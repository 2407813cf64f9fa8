"""How long to think about one move."""

import math
from typing import NamedTuple

from othello._base.asking import Clock

# Even with no time left, a move is due.
_LEAST_SECONDS = 0.001
# Of another's clock for one move, this part is used. The rest covers getting the answer there.
_USABLE = 0.8


class Allowance(NamedTuple):
    """No deeper pass starts after `enough` seconds, and the search is cut off after `most`."""

    enough: float
    most: float


def allowance(
    empties: int, seconds: float | None, game_seconds: float | None, clock: Clock | None
) -> Allowance | None:
    """The tightest of a player's own limits, for the move and the rest of the game, and `clock`."""
    clock = clock or Clock(None, None)
    for_move = [seconds, None if clock.move is None else _USABLE * clock.move]
    limits = [Allowance(limit, limit) for limit in for_move if limit is not None]
    limits += [_share(left, empties) for left in (game_seconds, clock.game) if left is not None]
    if not limits:
        return None
    return Allowance(*(max(_LEAST_SECONDS, min(times)) for times in zip(*limits, strict=True)))


def _share(left: float, empties: int) -> Allowance:
    """An equal part of the time `left` for each move until the game is solved."""
    left = min(max(left, _LEAST_SECONDS), 1e6)
    # Each further empty square takes about three times as long. Later moves cost almost nothing.
    quickly_solved = 17 + math.log(left, 3)
    share = left / max(2, (empties - quickly_solved) / 2)
    # The pass that is running when there has been enough time usually takes as long again.
    return Allowance(0.65 * share, min(2 * share, 0.7 * left))
