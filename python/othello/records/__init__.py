"""Game records: read them in any common form, and write them or tabulate them.

>>> import io
>>> [record.transcript() for record in read(io.StringIO("f5d6c3\\nF5 F6"))]
['f5d6c3', 'f5f6']
"""

from othello._core import Record
from othello._support.public_names import publish
from othello.records._games import games_of
from othello.records._reading import (
    GuessedEncodingWarning,
    ScoreWarning,
    SkippedGameWarning,
    read,
    read_positions,
)
from othello.records._sources import files_in_folders
from othello.records._tables import Arrays, to_arrays, to_columns
from othello.records._writing import add_missing, would_lose, write

__all__ = [
    "Arrays",
    "GuessedEncodingWarning",
    "Record",
    "ScoreWarning",
    "SkippedGameWarning",
    "add_missing",
    "files_in_folders",
    "games_of",
    "read",
    "read_positions",
    "to_arrays",
    "to_columns",
    "would_lose",
    "write",
]
publish(__name__)
