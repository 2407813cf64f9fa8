"""Turns games into the data that viewer.js reads to replay them on a page."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from othello import _core, othello
from othello._base.basics import cells_of
from othello._support.text import printable

# A square is written as one character, whose code is this plus the square's index.
_FIRST_MARK = ord("0")


class Flaw(NamedTuple):
    """A mistake to show on the board: its `text`, the `wrong` square, and a `better` line."""

    text: str
    wrong: str
    better: Sequence[str] = ()


class ShownGame(NamedTuple):
    """A game to replay. `players` is (Black, White), and the first `given` plies were preset.

    `notes` and `flaws` are indexed by the number of plies played. Only `plot` may hold markup.
    `losing_ply` is the ply that lost the game, counted from 1, or 0 if none is marked.
    """

    game: othello
    players: tuple[str, str]
    result: str
    caption: str = ""
    given: int = 0
    notes: Sequence[str] = ()
    flaws: Mapping[int, Flaw] = {}
    plot: str = ""
    losing_ply: int = 0


def viewer_data(
    games: Mapping[int, ShownGame] | Mapping[str, ShownGame], lists_rematches: bool = False
) -> dict[str, object]:
    """Build the viewer's data. Each key of `games` names that game in the page's URL."""
    if not games:
        return {}
    sizes = sorted({shown.game.size for shown in games.values()})
    return {
        "pieces": {size: _core.board_pieces(size) for size in sizes},
        "games": {number: _data_of(shown) for number, shown in games.items()},
        "listsRematches": lists_rematches,
    }


def _data_of(shown: ShownGame) -> dict[str, object]:
    game = shown.game
    flaws = {ply: one._replace(text=printable(one.text)) for ply, one in shown.flaws.items()}
    data = {
        "size": game.size,
        "start": cells_of(game.start),
        "turn": game.start.turn,
        "plies": " ".join(["", *_plies(game)]),
        "players": [printable(name, keep="") for name in shown.players],
        "result": printable(shown.result, keep=""),
        "caption": printable(shown.caption, keep=""),
        "given": shown.given,
        "notes": list(shown.notes),
        "flaws": {ply: flaw._asdict() for ply, flaw in flaws.items()},
        "plot": shown.plot,
        "losingPly": shown.losing_ply,
    }
    return {name: value for name, value in data.items() if value or name == "plies"}


def _plies(game: othello) -> list[str]:
    """Encode each ply as its square and the squares that it flips, so the page needs no rules."""
    plies = []
    for position, move in zip(game.positions(), game.history, strict=False):
        changed = [] if move is None else [move, *position.flips(move)]
        marks = (chr(_FIRST_MARK + game.size * (row - 1) + col - 1) for row, col in changed)
        plies.append("".join(marks))
    return plies
