"""The exact solver, and scores for every move or for many positions.

A score is the final disc difference for the side to move, with empty squares to the winner.

>>> solve(Position(size=4)).score
-10
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeAlias

from othello import OthelloError, Position, Svg, _core, parse_square, square_name
from othello._base.basics import WHOLE_GAME, empties, lead_of, quickly_solved
from othello._base.types import Square, SquareLike
from othello._support.arguments import MOST_SEARCH_THREADS, time_limit, whole_number, worker_count
from othello._support.progress import progress_bar
from othello.records._games import GameLike, position_of

__all__ = [
    "Analysis",
    "Progress",
    "Solution",
    "TimeLimitError",
    "analyse",
    "evaluate",
    "score_many",
    "solve",
]

# With no limit given, `analyse` takes about a second at most.
_DEFAULT_DEPTH, _DEPTH_ON_LARGER_BOARDS = 10, 6


class TimeLimitError(OthelloError, TimeoutError):
    """`solve` ran out of time before it had proved the score."""


@dataclass(frozen=True)
class Progress:
    """How far a search has come. While solving, `bounds` is the proved range of the score."""

    nodes: int
    depth: int
    bounds: tuple[int, int] | None


_ProgressOption: TypeAlias = bool | Callable[[Progress], object]


@dataclass(frozen=True)
class Solution:
    """A solved position: its `score`, a best `move`, the `line` to the end, and `nodes` searched.

    A pass is `None`. If the game is over, `move` is `None` and `line` is empty.
    """

    score: int
    move: Square | None
    line: tuple[Square | None, ...]
    nodes: int


@dataclass(frozen=True, repr=False)
class Analysis(Mapping[Square | None, float]):
    """A mapping from each legal move to its score, best first. A notebook draws it on the board.

    The scores are integers if `exact`, and otherwise estimates from looking `depth` moves ahead.
    A forced pass is the one move `None`, and a finished game has no moves. `lines` has the play
    that is expected after each move; it reaches the end of the game if the scores are exact.
    """

    position: Position
    scores: dict[Square | None, float]
    exact: bool
    depth: int
    nodes: int
    lines: dict[Square | None, tuple[Square | None, ...]] = field(default_factory=dict)

    def __setstate__(self, state: dict[str, object]) -> None:
        # Older pickles have no lines.
        vars(self).update({"lines": {}, **state})

    @property
    def line(self) -> tuple[Square | None, ...]:
        """The play that is expected after the best move."""
        return self.lines.get(self.move, ())

    @property
    def move(self) -> Square | None:
        """The best move; `None` for a pass or a finished game."""
        return next(iter(self.scores), None)

    @property
    def score(self) -> float:
        """The score of the best move, or of the finished game."""
        end = self.position.outcome
        if end is None:
            return self.scores[self.move]
        own, other = (end.black, end.white) if self.position.turn == "B" else (end.white, end.black)
        return lead_of(own, other, self.position.goal)

    def __getitem__(self, move: SquareLike | None) -> float:
        if move is None or isinstance(move, tuple):
            return self.scores[move]
        try:
            return self.scores[parse_square(square_name(move))]
        except (OthelloError, TypeError):
            raise KeyError(move) from None

    def __iter__(self) -> Iterator[Square | None]:
        return iter(self.scores)

    def __len__(self) -> int:
        return len(self.scores)

    def labels(self) -> dict[Square | None, str]:
        """Return each move's score as short text: `+4` if exact, `+3.9` if not."""
        layout = "+d" if self.exact else "+.1f"
        return {move: format(score, layout) for move, score in self.scores.items()}

    def svg(self) -> Svg:
        """Draw the board with each move's score, and outline the best moves."""
        labels = {move: label for move, label in self.labels().items() if move}
        best = [move for move in labels if self.scores[move] == self.score]
        return self.position.svg(labels=labels, highlight=best)

    def _repr_svg_(self) -> str:
        return str(self.svg())

    def _repr_html_(self) -> str:
        return self.svg()._repr_html_()

    def __str__(self) -> str:
        moves = ", ".join(f"{square_name(move)} {text}" for move, text in self.labels().items())
        kind = "exact" if self.exact else f"estimated at depth {self.depth}"
        return f"{moves or f'game over {self.score:+}'} ({kind})"

    def __repr__(self) -> str:
        return f"<Analysis: {self}>"


def solve(
    position: GameLike,
    *,
    threads: int | None = None,
    seconds: float | None = None,
    progress: _ProgressOption = False,
) -> Solution:
    """Find the exact result of a position or a game under perfect play.

    It uses every core unless `threads` says otherwise; the score and the move do not depend on
    that. After `seconds` it raises `TimeLimitError`. `progress` is `True` for a progress bar, or
    a function that is given a `Progress` ten times a second.
    """
    position, limit = position_of(position), time_limit(seconds, "seconds")
    with _reporter(progress) as report:
        solved = _core.solve(position, _threads(threads), limit, report)
    if solved is None:
        raise TimeLimitError(
            f"the time limit of {limit:g} s ran out before the position, with {empties(position)}"
            " empty squares, was solved; allow more time, or use analyse() for an estimate"
        )
    score, line, nodes = solved
    return Solution(score, line[0] if line else None, tuple(line), nodes)


def analyse(
    position: GameLike,
    *,
    depth: int | None = None,
    seconds: float | None = None,
    threads: int | None = None,
    progress: _ProgressOption = False,
) -> Analysis:
    """Score every legal move, looking `depth` moves ahead or for `seconds`, whichever ends first.

    The scores are exact if the search reaches the end of the game. With neither limit, it solves
    up to 20 empty squares (18 if the fewest discs win), and otherwise looks 10 moves ahead. On
    boards above 8x8, it solves up to 14 and looks 6 ahead. `progress` is as in `solve`.

    Unless `threads` is given, estimates use one thread, so that they are repeatable, and solving
    uses every core.

    >>> analyse(Position(size=4).after("b1"))
    <Analysis: a1 +10, ... (exact)>
    """
    position, limit = position_of(position), time_limit(seconds, "seconds")
    if depth is not None:
        depth = min(whole_number(depth, "depth", 1), WHOLE_GAME)
    elif seconds is None and empties(position) > quickly_solved(position):
        depth = _DEFAULT_DEPTH if position.size <= 8 else _DEPTH_ON_LARGER_BOARDS
    solving = _threads(threads)
    estimating = 1 if threads is None else solving
    with _reporter(progress) as report:
        found, exact, reached, nodes = _core.analyse(
            position, depth or WHOLE_GAME, (estimating, solving), limit, report
        )
    found.sort(key=lambda scored: -scored[1])
    scores = {move: round(score) if exact else score for move, score, _ in found}
    lines = {move: tuple(line) for move, _, line in found}
    return Analysis(position, scores, exact, reached, nodes, lines)


def evaluate(position: GameLike) -> float:
    """Estimate the score without looking ahead. The score is exact if the game is over.

    >>> evaluate(Position("BB--/----/----/----"))
    16.0
    """
    return _core.evaluate(position_of(position))


def score_many(
    positions: Iterable[GameLike],
    *,
    depth: int,
    exact_empties: int = 0,
    threads: int | None = None,
    progress: bool = False,
) -> tuple[list[float], list[Square | None]]:
    """Search each position `depth` moves ahead. Return a list of scores and a list of best moves.

    Positions with `exact_empties` or fewer empty squares are solved. The move is `None` for a pass
    or a finished game. It uses every core unless `threads` says otherwise, and the results do not
    depend on that. `progress` is `True` for a progress bar.

    >>> score_many([Position(size=4).after("b1")], depth=1, exact_empties=12)
    ([10.0], [(1, 1)])
    """
    depth = min(whole_number(depth, "depth", 1), WHOLE_GAME)
    exact_empties = min(whole_number(exact_empties, "exact_empties", 0), WHOLE_GAME)
    work = (_positions(positions), depth, exact_empties, _threads(threads))
    if not progress:
        return _core.score_many(*work, None)
    with progress_bar("positions", total=len(work[0])) as bar:
        return _core.score_many(*work, lambda done: bar.update(done - bar.n))


def _positions(boards: Iterable[GameLike]) -> list[Position]:
    if isinstance(boards, str | _core._Board):
        raise TypeError("score_many takes a list of positions; for one, use analyse")
    positions: list[Position] = []
    for index, board in enumerate(boards):
        try:
            positions.append(board if isinstance(board, Position) else position_of(board))
        except (OthelloError, TypeError) as error:
            error.args = (f"positions[{index}]: {error.args[0]}",)
            raise
    return positions


def _threads(threads: int | None) -> int:
    return worker_count(threads, "threads", MOST_SEARCH_THREADS)


@contextmanager
def _reporter(
    progress: _ProgressOption,
) -> Iterator[Callable[[int, int, tuple[int, int] | None], object] | None]:
    if callable(progress):
        yield lambda nodes, depth, bounds: progress(Progress(nodes, depth, bounds))
    elif progress:
        with progress_bar("nodes", unit_scale=True) as bar:

            def show(nodes: int, depth: int, bounds: tuple[int, int] | None) -> None:
                stage = "score from {:+} to {:+}".format(*bounds) if bounds else f"depth {depth}"
                bar.set_postfix_str(stage, refresh=False)
                bar.update(nodes - bar.n)

            yield show
    else:
        yield None
