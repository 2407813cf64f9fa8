"""Puzzles: positions whose moves have scores, from a review or from a file."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from othello import Position, othello, square_name
from othello._base.basics import WHOLE_GAME, empties, has_network, quickly_solved
from othello._base.types import Square
from othello._core import record_scores, scored_record
from othello.records import Record
from othello.search import analyse

Scores = dict[Square | None, int]

# An early puzzle is searched so deep, and its best move must lead every other by so many discs.
_DEEP, _CLEAR_LEAD = 16, 5
_PLAIN_DEPTH = 4
# Estimates that are closer than this cannot tell two moves apart. Exact scores may differ by 1.
LEAST_ESTIMATED_LOSS = 2
# In a file, this tag has the moves that the game went on with.
_CONTINUATION = "Continuation"


class Source(NamedTuple):
    """The `game` that a puzzle came from, and the `ply` of it, from 1, that is asked for."""

    game: Record
    ply: int


class Puzzle(tuple[Position, Scores]):
    """A pair of a `position` and the `scores` of its moves.

    The scores are `exact`, or else estimates. Its `source` is the game that it is from, or `None`.
    """

    exact: bool
    source: Source | None

    def __new__(
        cls, position: Position, scores: Scores, exact: bool, source: Source | None = None
    ) -> "Puzzle":
        puzzle = super().__new__(cls, (position, scores))
        puzzle.exact, puzzle.source = exact, source
        return puzzle

    def __getnewargs__(self) -> tuple[Any, ...]:
        return *self, self.exact, self.source

    @property
    def position(self) -> Position:
        """The position, in which the side to move has a move."""
        return self[0]

    @property
    def scores(self) -> Scores:
        """Each move's score, in discs, for the side to move."""
        return self[1]

    def with_its_game(self) -> Record:
        """A record of the game up to the puzzle, for PGN. A `Drill` reads its `source` back."""
        scored = scored_record(self.position, self.scores)
        if self.source is None:
            return scored
        game, plies = self.source.game, self.source.ply - 1
        later = " ".join(map(square_name, game.history[plies:]))
        before = othello.from_transcript(game.history[:plies], game.start)
        return _named_as(game, before, scored.tags | {_CONTINUATION: later})


def _named_as(record: Record, game: othello, tags: Mapping[str, str]) -> Record:
    names = {name: getattr(record, name) for name in ("black", "white", "event", "date")}
    return Record(game, **names, tags=dict(tags))


def exact_scores(position: Position) -> Scores:
    return {move: round(score) for move, score in analyse(position, depth=WHOLE_GAME).items()}


def clear_scores(position: Position) -> Scores | None:
    """The scores of a deep search, if one move stands clear in it."""
    if not has_network(position) or len(position.legal_moves()) < 2:
        return None
    analysis = analyse(position, depth=_DEEP)
    best, second, *_ = analysis.values()
    scores = {move: round(score) for move, score in analysis.items()}
    return scores if best - second >= _CLEAR_LEAD else None


def puzzle_of(record: Record) -> Puzzle:
    """Solve a record's last position if that is quick, and otherwise believe its listed scores."""
    position, listed = record.position, record_scores(record)
    if empties(position) <= quickly_solved(position):
        return Puzzle(position, exact_scores(position), True, _source_of(record))
    if len(listed) < len(position.legal_moves()):
        analysis = analyse(position, depth=_DEEP if has_network(position) else _PLAIN_DEPTH)
        # A file may list only its best moves, and then every other is worse.
        ceiling = min(listed.values(), default=WHOLE_GAME) - LEAST_ESTIMATED_LOSS
        listed = {move: min(round(analysis[move]), ceiling) for move in analysis} | listed
    return Puzzle(position, listed, False, _source_of(record))


def _source_of(record: Record) -> Source | None:
    later = record.tags.get(_CONTINUATION, "").split()
    if not record.history and not later:
        return None
    game = record.game()
    for move in later:
        game.play(None if move == "pass" else move)
    return Source(_named_as(record, game, {}), len(record.history) + 1)
