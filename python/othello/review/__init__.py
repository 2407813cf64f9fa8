"""Who was ahead through a game and which moves cost the most, for one game or for many."""

from othello._support.public_names import publish
from othello.review._judging import review
from othello.review._many import review_many
from othello.review._review import Review, Verdict
from othello.review._season import Losses, Season

__all__ = ["Losses", "Review", "Season", "Verdict", "review", "review_many"]

publish(__name__)
