"""Reads the positions that a teacher sets, and finds the best moves in them."""

import functools
import itertools
import warnings
from dataclasses import dataclass
from pathlib import Path

from othello import OthelloError, Position, othello
from othello._base.basics import WHOLE_GAME, empties, has_tuned_search, quickly_solved
from othello._base.types import Square
from othello._core import record_scores
from othello.players import RandomPlayer
from othello.records import Record
from othello.records._games import games_of
from othello.search import analyse

# With this many empty squares, the tuned search solves a position within seconds.
_SOLVED_EMPTIES = 22
_MOST_POSITIONS = 1000
_MOST_SUBSTITUTES = 10


@dataclass(frozen=True)
class SetPositions:
    """Holds a file's positions. `listed` has the moves that the file scores highest in each."""

    path: Path
    positions: list[Position]
    listed: list[set[Square]]

    @classmethod
    def read(cls, path: Path, start: Position) -> "SetPositions":
        """Read and check the positions, which must have the size and the goal of `start`."""
        found = games_of(path, size=start.size, goal=start.goal)
        records = list(itertools.islice(found, _MOST_POSITIONS + 1))
        if not 0 < len(records) <= _MOST_POSITIONS:
            raise OthelloError(f"{path.name} must have from 1 to {_MOST_POSITIONS:,} positions")
        for number, record in enumerate(records, 1):
            if flaw := _flaw_of(record, start):
                raise OthelloError(f"position {number} of {path.name} {flaw}")
        return cls(path, [one.position for one in records], list(map(_listed, records)))

    @functools.cached_property
    def best(self) -> list[set[Square]]:
        """Find each position's best moves: by solving if that is quick, or else from the file."""
        found = []
        for position, listed in zip(self.positions, self.listed, strict=True):
            is_solved = empties(position) <= _most_solved(position)
            found.append(_solved(position) if is_solved else listed)
            if not listed <= found[-1]:
                place = f"position {len(found)} of {self.path.name}"
                wrong = f"{place} gives its highest score to a move that is not best; it is solved"
                warnings.warn(wrong, RuntimeWarning, stacklevel=2)
        return found

    def substitutes(self, seed: int) -> list[Position]:
        """Make practice positions from random games, with as many empty squares where possible."""
        player, found = RandomPlayer(seed), []
        for model in self.positions[:_MOST_SUBSTITUTES]:
            left = min(empties(model), _most_solved(model))
            game = othello(size=model.size, goal=model.goal)
            while empties(game.position) > left or not game.legal_moves():
                if game.is_over:
                    game = othello(size=model.size, goal=model.goal)
                game.play(None if game.must_pass else player(game.position))
            found.append(game.position)
        return found


def _most_solved(position: Position) -> int:
    return _SOLVED_EMPTIES if has_tuned_search(position) else quickly_solved(position)


def _flaw_of(record: Record, start: Position) -> str:
    position, size = record.position, start.size
    if position.size != size:
        return f"has size {position.size}, but the assignment has {size}"
    if not position.legal_moves():
        return "has no move for the side to move"
    if empties(position) > _most_solved(position) and not _listed(record):
        return (
            f"has {empties(position)} empty squares, and only {_most_solved(position)} are solved;"
            " put its best moves after it, as in f5:+2;"
        )
    return ""


def _listed(record: Record) -> set[Square]:
    return _highest({move: score for move, score in record_scores(record).items() if move})


def _solved(position: Position) -> set[Square]:
    analysis = analyse(position, depth=WHOLE_GAME)
    return _highest({move: analysis[move] for move in position.legal_moves()})


def _highest(scores: dict[Square, float]) -> set[Square]:
    return {move for move, score in scores.items() if score == max(scores.values())}
