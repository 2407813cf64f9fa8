"""Tournaments between players, each in a process of its own, so that none can spoil the rest."""

from othello._support.public_names import publish
from othello.arena._file_player import FilePlayer
from othello.arena._tournament import tournament
from othello.arena.results import Forfeit, PlayedGame, Standing, Standings, TournamentResult

__all__ = [
    "FilePlayer",
    "Forfeit",
    "PlayedGame",
    "Standing",
    "Standings",
    "TournamentResult",
    "tournament",
]
publish(__name__)
