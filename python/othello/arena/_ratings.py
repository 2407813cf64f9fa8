"""Elo ratings that best explain a set of results, and how sure they are.

This is the Bradley-Terry model, with a draw as half a win. A weak normal prior keeps a player who
won or lost every game finite. The uncertainty comes from the curvature at the best fit.
"""

import math
from collections import Counter
from collections.abc import Iterable

_MEAN = 1500
_ELO = 400 / math.log(10)
_PRIOR_PRECISION = (_ELO / 800) ** 2
_95_PERCENT = 1.96


def ratings(players: int, results: Iterable[tuple[int, int, float]]) -> list[tuple[float, float]]:
    """Each player's rating and half its 95% interval, from `(one, other, points of one)`."""
    tally = Counter(results)
    strengths = [0.0] * players
    for _ in range(100):
        slope = [-_PRIOR_PRECISION * strength for strength in strengths]
        curvature = _diagonal(players, _PRIOR_PRECISION)
        for (one, other, points), games in tally.items():
            expected = 1 / (1 + math.exp(strengths[other] - strengths[one]))
            for first, second, sign in [(one, other, 1), (other, one, -1)]:
                slope[first] += sign * games * (points - expected)
                curvature[first][first] += games * expected * (1 - expected)
                curvature[first][second] -= games * expected * (1 - expected)
        steps = [row[0] for row in _solved(curvature, [[value] for value in slope])]
        longest = max(map(abs, steps))
        # Newton's method overshoots from far away, so no step is longer than 1.
        strengths = [s + step / max(1, longest) for s, step in zip(strengths, steps, strict=True)]
        if longest < 1e-6:
            break
    covariance = _solved(curvature, _diagonal(players, 1))
    # Ratings are relative to the mean, so the mean's own variance is taken out.
    of_mean = 1 / (players * _PRIOR_PRECISION)
    deviations = [math.sqrt(max(0, covariance[at][at] - of_mean)) for at in range(players)]
    return [
        (_MEAN + _ELO * strength, _95_PERCENT * _ELO * deviation)
        for strength, deviation in zip(strengths, deviations, strict=True)
    ]


def _diagonal(size: int, value: float) -> list[list[float]]:
    return [[value if row == col else 0.0 for col in range(size)] for row in range(size)]


def _solved(matrix: list[list[float]], right: list[list[float]]) -> list[list[float]]:
    """Gauss-Jordan elimination, to spare a dependency on NumPy. `matrix` is positive definite."""
    rows = [left + more for left, more in zip(matrix, right, strict=True)]
    for at in range(len(rows)):
        pivot = [value / rows[at][at] for value in rows[at]]
        rows = [[a - row[at] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[at] = pivot
    return [row[len(rows) :] for row in rows]
