"""Who was ahead through a game and which moves cost the most, and practice on those moves."""

from othello._support.public_names import publish
from othello.review._drill import Answer, Drill
from othello.review._judging import review
from othello.review._many import review_many
from othello.review._puzzles import Puzzle, Source
from othello.review._review import Review, Verdict
from othello.review._season import Losses, Season

__all__ = [
    "Answer",
    "Drill",
    "Losses",
    "Puzzle",
    "Review",
    "Season",
    "Source",
    "Verdict",
    "review",
    "review_many",
]

publish(__name__)
