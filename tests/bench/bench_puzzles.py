"""How often the move that stands clear in a deep search is truly a best move.

The exact scores are WTHOR's at 24 empty squares, and those of the FForum problems with more.
"""

import real_games
from measure import SHARED_DATA
from othello.records import read_positions
from othello.review._puzzles import clear_scores
from othello.search import solve


def clear_move(position):
    scores = clear_scores(position)
    return scores and max(scores, key=scores.get)


def in_real_games():
    for game in real_games.games():
        position = real_games.position_at(game, 24)
        if position is not None and (move := clear_move(position)):
            lead = 2 * int(game.tags["TheoreticalScore"]) - 64
            yield -solve(position.after(move)).score == (lead if position.turn == "B" else -lead)


def in_problems():
    for position, exact in read_positions(sorted((SHARED_DATA / "obf").glob("fforum*"))):
        if sum(position.counts) < 64 - 20 and (move := clear_move(position)):
            yield exact[move] == max(exact.values())


if __name__ == "__main__":
    for name, results in [("real games", list(in_real_games())), ("FForum", list(in_problems()))]:
        print(f"{name}: {sum(results)} of {len(results)} clear moves are best (target 95%)")
