"""Tournaments between players, each in a process of its own, so that none can spoil the rest."""

from othello._hosting.file_player import FilePlayer
from othello._hosting.programs import ProgramPlayer
from othello._support.public_names import publish
from othello.arena._tournament import tournament
from othello.arena.results import Effort, Forfeit, PlayedGame, Standing, Standings, TournamentResult

__all__ = [
    "Effort",
    "FilePlayer",
    "Forfeit",
    "PlayedGame",
    "ProgramPlayer",
    "Standing",
    "Standings",
    "TournamentResult",
    "tournament",
]
publish(__name__)
