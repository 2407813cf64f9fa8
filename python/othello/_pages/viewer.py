"""The games that a page's viewer steps through, as the data that viewer.js reads."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from othello import _core, othello
from othello._support.text import printable

# A square is written as the character this far past its index.
_FIRST_MARK = ord("0")


class Flaw(NamedTuple):
    """What went wrong in a position. It names the `wrong` square, and those of a `better` line."""

    text: str
    wrong: str
    better: Sequence[str] = ()


class ShownGame(NamedTuple):
    """The `players` are Black and White, and chose none of the first `given` plies.

    `notes` and `flaws` are about the position after each number of plies. Only `plot` is markup.
    The game was lost at `losing_ply`, counted from 1, unless that is 0.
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
    """`games` are by what names them in the page's address."""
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
        "start": game.start.render().replace("\n", ""),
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
    """Each is its square and then those that it flips, so the page needs no rules."""
    plies = []
    for position, move in zip(game.positions(), game.history, strict=False):
        changed = [] if move is None else [move, *position.flips(move)]
        marks = (chr(_FIRST_MARK + game.size * (row - 1) + col - 1) for row, col in changed)
        plies.append("".join(marks))
    return plies
