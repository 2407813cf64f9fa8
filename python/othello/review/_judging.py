"""Searching each position of a game."""

import functools

from othello import Position
from othello._base.terms import WHOLE_GAME, empties
from othello._base.types import Square
from othello._support.arguments import whole_number
from othello.records._games import GameLike, game_of
from othello.review._review import LEAST_MISTAKE, Review, Verdict
from othello.search import Analysis, analyse, score_many

# A move that looks like a mistake is compared with the best again, this many moves deeper.
_SECOND_LOOK = 6


def review(game: GameLike, *, depth: int = 10, exact_empties: int = 20) -> Review:
    """Judge every ply of a game, in any form, by looking `depth` moves ahead.

    With `exact_empties` or fewer empty squares the scores are exact. Before that, a move counts
    as a mistake only if a look six moves deeper agrees. By default, each best move is the one
    that `analyse` gives.

    >>> print(review(othello.from_transcript("b1c1", Position(size=4))).worst(1)[0])
    White plays c1, 24 worse than a1
    """
    record = game_of(game)
    depth = whole_number(depth, "depth", 1)
    exact_empties = whole_number(exact_empties, "exact_empties", 0)
    leads, verdicts = [], []
    for ply, position in enumerate(record.positions()):
        analysis = _analysis(position, WHOLE_GAME if empties(position) <= exact_empties else depth)
        leads.append(analysis.score if position.turn == "B" else 0 - analysis.score)
        if ply < len(record.history):
            move, best = record.history[ply], analysis.move
            loss = analysis.score - analysis[move]
            if loss >= LEAST_MISTAKE and not analysis.exact:
                loss = _deeper_loss(position, move, best, depth + _SECOND_LOOK, exact_empties)
            verdicts.append(Verdict(ply + 1, position.turn, move, best, loss, analysis.exact))
    return Review(tuple(leads), tuple(verdicts), record)


# A game in progress is reviewed again after each move, so both searches are remembered.
@functools.lru_cache(maxsize=512)
def _analysis(position: Position, depth: int) -> Analysis:
    return analyse(position, depth=depth)


@functools.lru_cache(maxsize=512)
def _deeper_loss(
    position: Position, move: Square | None, best: Square | None, depth: int, exact_empties: int
) -> float:
    children = [position.after(move), position.after(best)]
    (after_move, after_best), _ = score_many(children, depth=depth - 1, exact_empties=exact_empties)
    return max(0.0, after_move - after_best)
