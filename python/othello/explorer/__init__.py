"""An opening explorer: what is played in a position, how it scores, and what the opening is called.

>>> db = Database([othello.from_transcript(moves) for moves in ["f5d6c3", "e6f4e3", "f5f6"]])
>>> [(square_name(row.move), row.games) for row in db.moves("f5")]
[('d6', 2), ('f6', 1)]
>>> opening_name("f5d6c3d3c4")
'Tiger'
"""

from othello._support.public_names import publish
from othello.explorer._database import Database, MoveRow, MoveTable
from othello.explorer._openings import opening, opening_name

__all__ = ["Database", "MoveRow", "MoveTable", "opening", "opening_name"]
publish(__name__)
