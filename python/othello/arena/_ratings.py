"""Elo ratings that best explain a set of results, and how sure they are.

This is the Bradley-Terry model, with a draw as half a win. A weak normal prior keeps a player who
won or lost every game finite. The uncertainty comes from the curvature at the best fit.
"""

import math
from collections import Counter
from collections.abc import Iterable
from operator import mul
from typing import TypeAlias

Vector: TypeAlias = list[float]
# How many games each `(one, other, points of one)` stands for.
Tally: TypeAlias = Counter[tuple[int, int, float]]

_MEAN = 1500
_ELO = 400 / math.log(10)
_PRIOR_PRECISION = (_ELO / 800) ** 2
_95_PERCENT = 1.96


def share_with_interval(share: float, games: int) -> tuple[float, float, float]:
    """Wilson's interval, which stays wide after a few games that were all won or all lost."""
    spread = _95_PERCENT**2 / games
    middle = (share + spread / 2) / (1 + spread)
    reach = math.sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return share, max(0.0, min(share, middle - reach)), min(1.0, max(share, middle + reach))


def ratings(players: int, results: Iterable[tuple[int, int, float]]) -> list[tuple[float, float]]:
    """Each player's rating and half its 95% interval, from `(one, other, points of one)`."""
    tally = Counter(results)
    strengths = [0.0] * players
    # Where everyone has met everyone, the diagonal alone is nearly enough.
    diagonal = [{at: row[at]} for at, row in enumerate(_curvature(strengths, tally))]
    curvature, previous = _Factored(diagonal), math.inf
    for _ in range(200):
        steps = curvature.solved(_slope(strengths, tally))
        longest = max(map(abs, steps))
        # Newton's method overshoots from far away, so no step is longer than 1.
        strengths = [s + step / max(1, longest) for s, step in zip(strengths, steps, strict=True)]
        # Factoring takes most of the time, so it is done again only when the steps stop shrinking.
        if longest > min(1, previous / 4) or longest < 1e-7:
            curvature = _Factored(_curvature(strengths, tally))
        if longest < 1e-7:
            break
        previous = longest
    # Ratings are relative to the mean, so the mean's own variance is taken out.
    of_mean = 1 / (players * _PRIOR_PRECISION)
    variances = [max(0, curvature.inverse_at(player) - of_mean) for player in range(players)]
    return [
        (_MEAN + _ELO * strength, _95_PERCENT * _ELO * math.sqrt(variance))
        for strength, variance in zip(strengths, variances, strict=True)
    ]


def _slope(strengths: Vector, tally: Tally) -> Vector:
    slope = [-_PRIOR_PRECISION * strength for strength in strengths]
    for (one, other, points), games in tally.items():
        surprise = games * (points - 1 / (1 + math.exp(strengths[other] - strengths[one])))
        slope[one] += surprise
        slope[other] -= surprise
    return slope


def _curvature(strengths: Vector, tally: Tally) -> list[dict[int, float]]:
    """Each row's entries that are not zero, up to the diagonal."""
    rows = [{player: _PRIOR_PRECISION} for player in range(len(strengths))]
    for (one, other, _), games in tally.items():
        expected = 1 / (1 + math.exp(strengths[other] - strengths[one]))
        weight = games * expected * (1 - expected)
        rows[one][one] += weight
        rows[other][other] += weight
        row, col = (one, other) if one > other else (other, one)
        rows[row][col] = rows[row].get(col, 0) - weight
    return rows


class _Factored:
    """A symmetric, positive definite matrix as its Cholesky factor, to spare a need for NumPy.

    A row is kept from its first entry that is not zero. So entrants who meet only the baselines,
    which come last, cost almost nothing.
    """

    def __init__(self, matrix: list[dict[int, float]]) -> None:
        self._firsts = [min(row) for row in matrix]
        self._full_rows = [at for at, first in enumerate(self._firsts) if first < at]
        self._rows: list[Vector] = []
        for at, entries in enumerate(matrix):
            row = [0.0] * len(matrix)
            for col in range(self._firsts[at], at):
                row[col] = entries.get(col, 0)
            self._eliminate(row, range(self._firsts[at], at))
            kept = row[self._firsts[at] : at]
            self._rows.append([*kept, math.sqrt(entries[at] - _dot(kept, kept))])

    def _eliminate(self, vector: Vector, places: Iterable[int], start: int = 0) -> None:
        """Forward substitution at `places`, in a vector that is zero before `start`."""
        for at in places:
            row, first = self._rows[at], self._firsts[at]
            if first < start:
                row, first = row[start - first :], start
            vector[at] = (vector[at] - _dot(row, vector[first:at])) / row[-1]

    def solved(self, right: Vector) -> Vector:
        answer = right.copy()
        self._eliminate(answer, range(len(answer)))
        for at in reversed(range(len(answer))):
            answer[at] /= self._rows[at][-1]
            for col, entry in enumerate(self._rows[at][:-1], self._firsts[at]):
                answer[col] -= entry * answer[at]
        return answer

    def inverse_at(self, place: int) -> float:
        """An entry of the inverse's diagonal."""
        column = [0.0] * len(self._rows)
        column[place] = 1
        self._eliminate(column, [place, *(at for at in self._full_rows if at > place)], place)
        return _dot(column, column)


def _dot(one: Iterable[float], other: Iterable[float]) -> float:
    total: float = sum(map(mul, one, other))
    return total
