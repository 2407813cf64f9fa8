"""The logic of practice on puzzles, which the widget and the terminal both show."""

import itertools
from collections import deque
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from typing import Any

from othello import OthelloError, Position, parse_square, square_name
from othello._base.basics import COLOUR_NAMES, WHOLE_GAME
from othello._base.types import Square, SquareLike
from othello._support.text import counted
from othello.players import EnginePlayer
from othello.records import Record
from othello.records._captions import caption_of, goal_of
from othello.records._games import games_of
from othello.review._puzzles import LEAST_ESTIMATED_LOSS, Puzzle, Scores, Source, puzzle_of
from othello.search import analyse, solve

_MOST_PUZZLES = 100_000
_SHOWN_LINE = 8


@dataclass(frozen=True)
class Answer:
    """Whether a `move` was `correct`, and its `loss` in discs against the `best` one.

    `line` is the play that is expected after the best move, and `scores` has every move's score.
    They are estimates unless `exact`. `print` says it all in words.
    """

    move: Square
    correct: bool
    loss: int
    best: Square
    line: tuple[Square | None, ...]
    exact: bool
    scores: Scores = field(repr=False, hash=False)

    def __str__(self) -> str:
        move, best = square_name(self.move), square_name(self.best)
        about = "" if self.exact else "about "
        score = f"scores {about}{self.scores[self.best]:+}"
        verdict = f"Right: {move} {score}."
        if not self.correct:
            loss = f"{about}{counted(self.loss, 'disc')}"
            verdict = f"Wrong: {move} loses {loss}. The best is {best}, which {score}."
        line = " ".join(map(square_name, [self.best, *self.line][:_SHOWN_LINE]))
        line += " ..." if len(self.line) >= _SHOWN_LINE else "."
        estimates = "" if self.exact else " The scores are estimates."
        return f"{verdict}{estimates} The line is {line}"


class Drill:
    """Asks for the best move of each puzzle in turn. One that is missed comes back at the end.

    `puzzles` is `Season.puzzles()`, a file of positions, or a list of up to 100,000 positions.
    `print` shows the question, or at the end the summary.

    >>> drill = Drill([Position(size=4).after("b1")])
    >>> drill.answer("a1").correct
    True
    >>> drill.next()
    >>> print(drill)
    The drill is over. You solved 1 of 1 puzzle at the first try.
    """

    def __init__(self, puzzles: Any) -> None:
        # A record is scored only when it is asked, so a long file opens at once.
        self._puzzles: list[Puzzle | Record] = []
        for number, puzzle in enumerate(_puzzles_in(puzzles), 1):
            if not puzzle.position.legal_moves():
                raise OthelloError(
                    f"puzzle {number} has no move; to make puzzles from games, review them"
                )
            if number > _MOST_PUZZLES:
                raise OthelloError(f"a drill takes at most {_MOST_PUZZLES:,} puzzles")
            self._puzzles.append(puzzle)
        if not self._puzzles:
            raise OthelloError("there is no puzzle to drill")
        self._due = deque(range(len(self._puzzles)))
        self._first_tries: dict[int, bool] = {}
        self._answer: Answer | None = None
        self._steps = 0

    @property
    def is_over(self) -> bool:
        """Whether no puzzle is left."""
        return not self._due

    @property
    def position(self) -> Position:
        """The puzzle on show."""
        return self._puzzles[self._place].position

    @property
    def source(self) -> Source | None:
        """The game and the ply that the puzzle came from, or `None`."""
        return self._scored(self._place).source

    @property
    def missed(self) -> list[Puzzle]:
        """The puzzles whose first answer was wrong. A new `Drill` takes them."""
        return [self._scored(at) for at, was_right in self._first_tries.items() if not was_right]

    @property
    def defender(self) -> EnginePlayer:
        """The opponent to play the puzzle out against. If its scores are exact, it is perfect."""
        return (
            EnginePlayer(depth=WHOLE_GAME) if self._scored(self._place).exact else EnginePlayer(10)
        )

    def answer(self, move: SquareLike) -> Answer:
        """Judge a move. Any best move is right, and only the first answer to a puzzle counts."""
        puzzle, square = self._scored(self._place), parse_square(square_name(move))
        puzzle.position.after(square)  # An illegal move raises, and is no answer.
        scores = puzzle.scores
        best = max(puzzle.position.legal_moves(), key=scores.__getitem__)
        loss = scores[best] - scores[square]
        is_right = loss < (1 if puzzle.exact else LEAST_ESTIMATED_LOSS)
        best, loss = (square, 0) if is_right else (best, loss)
        answer = Answer(
            square, is_right, loss, best, _line_after(puzzle, best), puzzle.exact, scores
        )
        self._answer = self._answer or answer
        self._first_tries.setdefault(self._place, is_right)
        return answer

    def next(self) -> None:
        """Go on. A puzzle that was missed comes back, and one that was not answered is skipped."""
        place = self._place
        self._due.popleft()
        if self._answer and not self._answer.correct:
            self._due.append(place)
        self._answer, self._steps = None, self._steps + 1

    def summary(self) -> str:
        """Say how the puzzles that have been answered so far went."""
        right, tried = sum(self._first_tries.values()), len(self._first_tries)
        if not tried:
            return "You answered no puzzle."
        words = f"You solved {right} of {counted(tried, 'puzzle')} at the first try."
        if left := len(self._puzzles) - tried:
            words += f" You did not answer {left}."
        return words

    def story(self) -> str:
        """Say which game the puzzle came from, and what was played in it."""
        if self.source is None:
            return "This puzzle comes with no game."
        game, ply = self.source
        words = f"This is ply {ply} of {caption_of(game) or 'a game'}."
        if ply <= len(game.history):
            words += (
                f" {COLOUR_NAMES[self.position.turn]} played {square_name(game.history[ply - 1])}."
            )
        return words

    @property
    def _place(self) -> int:
        if not self._due:
            raise OthelloError("the drill is over, so no puzzle is on show")
        return self._due[0]

    def _scored(self, place: int) -> Puzzle:
        puzzle = self._puzzles[place]
        puzzle = self._puzzles[place] = puzzle if isinstance(puzzle, Puzzle) else puzzle_of(puzzle)
        return puzzle

    def __str__(self) -> str:
        if self.is_over:
            return f"The drill is over. {self.summary()}"
        was_missed = self._place in self._first_tries and self._answer is None
        title = (
            f"Puzzle {self._place + 1} of {len(self._puzzles)}{', again' if was_missed else ''}."
        )
        question = f"Find {COLOUR_NAMES[self.position.turn]}'s best move."
        return " ".join(filter(None, [title, goal_of(self.position), question]))

    def __repr__(self) -> str:
        return f"<Drill: {self}>"


def _puzzles_in(given: Any) -> Iterator[Puzzle | Record]:
    """Return the puzzles or records given. A `Puzzle` stays one, since a record has no source."""
    if isinstance(given, Puzzle):
        return iter([given])
    if isinstance(given, Generator | filter):
        given = list(itertools.islice(given, _MOST_PUZZLES + 1))
    if isinstance(given, list | tuple) and all(isinstance(item, Puzzle) for item in given):
        return iter(given)
    return games_of(given)


def _line_after(puzzle: Puzzle, move: Square) -> tuple[Square | None, ...]:
    after = puzzle.position.after(move)
    if puzzle.exact:
        return tuple(solve(after).line)
    analysis = analyse(after)
    return (analysis.move, *analysis.line) if analysis else ()
