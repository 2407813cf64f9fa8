"""How far scores can be trusted: the error against exact ones, and the swing between depths."""

from itertools import pairwise
from statistics import mean

import real_games
from measure import SHARED_DATA
from othello.players import EnginePlayer
from othello.records import read_positions
from othello.search import evaluate, score_many


def solved(empties, count):
    positions = real_games.positions([empties], count)
    return positions, score_many(positions, depth=1, exact_empties=empties)[0]


def recorded():
    """WTHOR gives Black's discs under perfect play from 24 empty squares."""
    positions, scores = [], []
    for game in real_games.games():
        if (position := real_games.position_at(game, 24)) is not None:
            positions.append(position)
            lead = 2 * int(game.tags["TheoreticalScore"]) - 64
            scores.append(lead if position.turn == "B" else -lead)
    return positions, scores


def errors():
    for empties, (positions, exact) in {
        20: solved(20, 100),
        22: solved(22, 40),
        24: recorded(),
    }.items():
        estimates = {0: map(evaluate, positions)}
        estimates |= {depth: score_many(positions, depth=depth)[0] for depth in (4, 10)}
        for depth, scores in estimates.items():
            error = mean(abs(one - other) for one, other in zip(scores, exact, strict=True))
            print(f"{len(exact)} at {empties} empties, depth {depth}: mean error {error:.2f} discs")


def swing():
    positions = real_games.positions(range(22, 54), 30)
    means = [mean(score_many(positions, depth=depth)[0]) for depth in range(1, 11)]
    print("mean scores at depths 1 to 10:", *(f"{score:+.2f}" for score in means))
    largest = max(abs(one - other) for one, other in pairwise(means))
    verdict = "met" if largest <= 0.5 else "MISSED"
    print(f"largest swing from one depth to the next: {largest:.2f} discs (target 0.5, {verdict})")


def hard_30(depth=20):
    """Neural Reversi publishes 82.7% best moves and an error of 1.63 here, in 170 M nodes."""
    file = SHARED_DATA / "obf/hard-30.obf"
    if not file.exists():
        print(f"hard-30 is left out: there is no {file}")
        return
    problems = list(read_positions(file))
    choices = [EnginePlayer(depth=depth).think(position) for position, _ in problems]
    exact = [max(scores.values()) for _, scores in problems]
    error = mean(abs(choice.score - score) for choice, score in zip(choices, exact, strict=True))
    nodes = sum(choice.nodes for choice in choices) / 1e6
    best = mean(
        scores[choice.move] == max(scores.values())
        for choice, (_, scores) in zip(choices, problems, strict=True)
    )
    verdict = "met" if best >= 0.83 and error <= 1.5 and nodes <= 170 else "MISSED"
    figures = f"{best:.1%} best moves, mean error {error:.2f}, {nodes:.0f} M nodes"
    print(f"hard-30, depth {depth}: {figures} ({verdict})")


if __name__ == "__main__":
    swing()
    hard_30()
    errors()
