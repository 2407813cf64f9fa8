"""The game or position that a question is about."""

from typing import Any

from othello import othello
from othello._base.terms import position_of


def game_of(asked: Any) -> othello:
    """A game, from a game, a record, a position, or moves or a board as text."""
    if isinstance(asked, othello):
        return asked
    if isinstance(asked, str):
        return othello.from_transcript(asked)
    if callable(getattr(asked, "game", None)):
        return game_of(asked.game())
    return othello(position_of(asked))
