"""Elo ratings that best explain a set of results, and how sure they are.

This is the Bradley-Terry model, with a draw as half a win. A weak normal prior keeps a player who
won or lost every game finite. The uncertainty comes from the curvature at the best fit.
"""

import math
from collections import Counter
from collections.abc import Iterable

from othello.arena._matrices import Matrix, Vector, inverse_diagonal, solved

_MEAN = 1500
_ELO = 400 / math.log(10)
_PRIOR_PRECISION = (_ELO / 800) ** 2
_95_PERCENT = 1.96


def ratings(players: int, results: Iterable[tuple[int, int, float]]) -> list[tuple[float, float]]:
    """Each player's rating and half its 95% interval, from `(one, other, points of one)`."""
    tally = Counter(results)
    strengths = [0.0] * players
    for _ in range(100):
        slope, curvature = _derivatives(strengths, tally)
        steps = solved(curvature, slope)
        longest = max(map(abs, steps))
        # Newton's method overshoots from far away, so no step is longer than 1.
        strengths = [s + step / max(1, longest) for s, step in zip(strengths, steps, strict=True)]
        if longest < 1e-6:
            break
    # Ratings are relative to the mean, so the mean's own variance is taken out.
    of_mean = 1 / (players * _PRIOR_PRECISION)
    deviations = [math.sqrt(max(0, variance - of_mean)) for variance in inverse_diagonal(curvature)]
    return [
        (_MEAN + _ELO * strength, _95_PERCENT * _ELO * deviation)
        for strength, deviation in zip(strengths, deviations, strict=True)
    ]


def _derivatives(
    strengths: Vector, tally: Counter[tuple[int, int, float]]
) -> tuple[Vector, Matrix]:
    slope = [-_PRIOR_PRECISION * strength for strength in strengths]
    curvature: Matrix = [{at: _PRIOR_PRECISION} for at in range(len(strengths))]
    for (one, other, points), games in tally.items():
        expected = 1 / (1 + math.exp(strengths[other] - strengths[one]))
        surprise, weight = games * (points - expected), games * expected * (1 - expected)
        slope[one] += surprise
        slope[other] -= surprise
        for first, second in [(one, other), (other, one)]:
            curvature[first][first] += weight
            curvature[first][second] = curvature[first].get(second, 0) - weight
    return slope, curvature
