"""Set positions, and the best moves in them."""

import functools
import itertools
import math
import warnings
from dataclasses import dataclass
from pathlib import Path

from othello import OthelloError, Position, othello
from othello._base.terms import WHOLE_GAME, empties
from othello._base.types import Square
from othello._core import record_scores
from othello.players import RandomPlayer
from othello.records import Record
from othello.records._games import games_of
from othello.search import analyse

# With this many empty squares, a position is solved within seconds.
SOLVED_EMPTIES = {"most": 22, "fewest": 12}
_MOST_POSITIONS = 1000
_MOST_SUBSTITUTES = 10


@dataclass(frozen=True)
class SetPositions:
    """`listed` has, for each position, the moves with the highest score in the file."""

    path: Path
    goal: str
    positions: list[Position]
    listed: list[set[Square]]

    @classmethod
    def read(cls, path: Path, goal: str, size: int) -> "SetPositions":
        records = list(itertools.islice(games_of(path, size=size), _MOST_POSITIONS + 1))
        if not 0 < len(records) <= _MOST_POSITIONS:
            raise OthelloError(f"{path.name} must have from 1 to {_MOST_POSITIONS:,} positions")
        for number, record in enumerate(records, 1):
            if flaw := _flaw_of(record, goal, size):
                raise OthelloError(f"position {number} of {path.name} {flaw}")
        return cls(path, goal, [one.position for one in records], list(map(_listed, records)))

    @functools.cached_property
    def best(self) -> list[set[Square]]:
        """Solved where that is quick, and otherwise as listed."""
        found = []
        for position, listed in zip(self.positions, self.listed, strict=True):
            is_solved = empties(position) <= SOLVED_EMPTIES[self.goal]
            found.append(_solved(position, self.goal) if is_solved else listed)
            if not listed <= found[-1]:
                place = f"position {len(found)} of {self.path.name}"
                wrong = f"{place} gives its highest score to a move that is not best; it is solved"
                warnings.warn(wrong, RuntimeWarning, stacklevel=2)
        return found

    def substitutes(self, seed: int) -> list[Position]:
        """Others to practise on, from random games, with as many empty squares if possible."""
        player, found = RandomPlayer(seed), []
        for model in self.positions[:_MOST_SUBSTITUTES]:
            left = min(empties(model), SOLVED_EMPTIES[self.goal])
            game = othello(size=model.size)
            while empties(game.position) > left or not game.legal_moves():
                if game.is_over:
                    game = othello(size=model.size)
                game.play(None if game.must_pass else player(game.position))
            found.append(game.position)
        return found


def _flaw_of(record: Record, goal: str, size: int) -> str:
    position = record.position
    if position.size != size:
        return f"has size {position.size}, but the assignment has {size}"
    if not position.legal_moves():
        return "has no move for the side to move"
    if empties(position) > SOLVED_EMPTIES[goal] and not _listed(record):
        return (
            f"has {empties(position)} empty squares, and only {SOLVED_EMPTIES[goal]} are solved;"
            " put its best moves after it, as in f5:+2;"
        )
    return ""


def _listed(record: Record) -> set[Square]:
    return _highest({move: score for move, score in record_scores(record).items() if move})


def _solved(position: Position, goal: str) -> set[Square]:
    moves = position.legal_moves()
    if goal == "most":
        analysis = analyse(position, depth=WHOLE_GAME)
        return _highest({move: analysis[move] for move in moves})
    return _highest({move: -_lead_in_fewest(position.after(move)) for move in moves})


def _highest(scores: dict[Square, float]) -> set[Square]:
    return {move for move, score in scores.items() if score == max(scores.values())}


def _lead_in_fewest(position: Position, alpha: float = -math.inf, beta: float = math.inf) -> float:
    """How many discs fewer the side to move ends with. The engine knows only the usual goal."""
    children = position.children()
    if not children:
        black, white = position.counts
        return white - black if position.turn == "B" else black - white
    for _, child in children:
        alpha = max(alpha, -_lead_in_fewest(child, -beta, -alpha))
        if alpha >= beta:
            break
    return alpha
