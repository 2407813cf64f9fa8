"""Fit `usual_error` in src/search/probcut.rs to the engine's own games. Run it after training."""

import itertools
import random

import numpy as np

from othello import Position
from othello.players import EnginePlayer
from othello.search import evaluate, score_many

GAMES, DEPTHS, EMPTIES = 400, (1, 2, 3, 4, 6, 8, 10, 12), range(14, 51, 6)
# A cut is only in doubt where the game is still close.
LARGEST_LEAD = 16


def positions_by_empties():
    """From games with some random moves, as the positions inside a search have."""
    rng, player, found = random.Random(1), EnginePlayer(depth=4), {left: [] for left in EMPTIES}
    for _ in range(GAMES):
        position = Position()
        while moves := position.legal_moves():
            left, lead = 64 - sum(position.counts), evaluate(position)
            if left in found and abs(lead) < LARGEST_LEAD:
                found[left].append(position)
            is_random = left > 54 or rng.random() < (0.5 if lead > 6 else 0.05)
            position = position.after(rng.choice(moves) if is_random else player(position))
    return found


def measured_errors():
    """Rows of the empty squares, the two depths, and the deviation between their scores."""
    for left, positions in positions_by_empties().items():
        scores = {depth: np.array(score_many(positions, depth=depth)[0]) for depth in DEPTHS}
        scores[0] = np.array([evaluate(position) for position in positions])
        for shallow, deep in itertools.combinations(sorted(scores), 2):
            if 2 * shallow <= deep:
                yield left, shallow, deep, np.sqrt(np.mean((scores[deep] - scores[shallow]) ** 2))


def main():
    left, shallow, deep, errors = np.array(list(measured_errors())).T
    by_empties = np.polynomial.Polynomial.fit(left, errors, 1).convert()
    terms = np.stack([deep**0, np.sqrt(deep), np.sqrt(shallow), (deep - shallow) % 2], axis=1)
    factors = np.linalg.lstsq(terms, errors / by_empties(left))[0]
    misfit = np.mean(abs(by_empties(left) * (terms @ factors) / errors - 1))
    print("by empties: {:.2f} {:+.4f} * empties".format(*by_empties.coef))
    names = ("1", "sqrt(deep)", "sqrt(shallow)", "odd")
    print("by depths:", *(f"{one:+.3f} * {name}" for one, name in zip(factors, names, strict=True)))
    print(f"the fit is out by {misfit:.0%} on average")


if __name__ == "__main__":
    main()
