"""Who was ahead through a game, and which moves cost the most."""

from othello._support.public_names import publish
from othello.review._judging import review
from othello.review._review import Review, Verdict

__all__ = ["Review", "Verdict", "review"]

publish(__name__)
