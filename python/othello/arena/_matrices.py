"""Two operations on a symmetric, positive definite matrix, to spare a dependency on NumPy."""

import math
from collections.abc import Iterable
from operator import mul
from typing import TypeAlias

Vector: TypeAlias = list[float]
# Each row holds its entries that are not zero, by column.
Matrix: TypeAlias = list[dict[int, float]]


def _dot(one: Iterable[float], other: Iterable[float]) -> float:
    total: float = sum(map(mul, one, other))
    return total


def solved(matrix: Matrix, right: Vector) -> Vector:
    """By conjugate gradients, which need only a few passes over the matrix."""
    answer, residual, direction = [0.0] * len(right), right, right
    error = _dot(residual, residual)
    tolerance = max(error * 1e-10, 1e-24)
    for _ in range(10 * len(right)):
        if error <= tolerance:
            break
        image = [_dot(row.values(), map(direction.__getitem__, row)) for row in matrix]
        step = error / _dot(direction, image)
        answer = [a + step * d for a, d in zip(answer, direction, strict=True)]
        residual = [r - step * i for r, i in zip(residual, image, strict=True)]
        before, error = error, _dot(residual, residual)
        direction = [r + error / before * d for r, d in zip(residual, direction, strict=True)]
    return answer


def inverse_diagonal(matrix: Matrix) -> Vector:
    """From the Cholesky factor. A row with nothing before its diagonal costs almost nothing."""
    # Each row of the factor, from its first entry that is not zero.
    firsts = [min(row) for row in matrix]
    factor: list[Vector] = []
    for at, row in enumerate(matrix):
        own: Vector = []
        for col in range(firsts[at], at):
            shared = max(firsts[at], firsts[col])
            known = _dot(own[shared - firsts[at] :], factor[col][shared - firsts[col] :])
            own.append((row.get(col, 0) - known) / factor[col][-1])
        factor.append([*own, math.sqrt(row[at] - _dot(own, own))])
    full_rows = [at for at, first in enumerate(firsts) if first < at]
    diagonal = []
    for col in range(len(matrix)):
        # One column of the factor's inverse, by forward substitution.
        column = [0.0] * len(matrix)
        column[col] = 1 / factor[col][-1]
        for at in (at for at in full_rows if at > col):
            start = max(col, firsts[at])
            column[at] = -_dot(factor[at][start - firsts[at] :], column[start:at]) / factor[at][-1]
        diagonal.append(_dot(column, column))
    return diagonal
