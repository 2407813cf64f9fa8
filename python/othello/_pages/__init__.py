"""All HTML, and a tournament's reports, from the templates here. Jinja2 is loaded on first use.

An HTML template escapes each value, and shows what a terminal would hide in it. Only our own
pictures are marked `safe`.
"""

import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from othello import _core, othello
from othello._support.text import counted, printable

if TYPE_CHECKING:
    import jinja2

# A square is written as the character this far past its index.
_FIRST_MARK = ord("0")


class ShownGame(NamedTuple):
    """A game, a line about it, and perhaps a note for the position after each number of plies."""

    game: othello
    caption: str
    notes: Sequence[str] = ()


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def viewer_data(games: Sequence[ShownGame]) -> dict[str, object]:
    """What a page's viewer steps through."""
    sizes = sorted({shown.game.size for shown in games})
    pieces = {size: _core.board_pieces(size) for size in sizes}
    return {"pieces": pieces, "games": list(map(_steps, games))}


def _steps(shown: ShownGame) -> dict[str, object]:
    """Each ply is its square and then those that it flips, so the page needs no rules."""
    game, plies = shown.game, []
    for position, move in zip(game.positions(), game.history, strict=False):
        changed = [] if move is None else [move, *position.flips(move)]
        marks = (chr(_FIRST_MARK + game.size * (row - 1) + col - 1) for row, col in changed)
        plies.append("".join(marks))
    return {
        "size": game.size,
        "start": game.start.render().replace("\n", ""),
        "turn": game.start.turn,
        "plies": " ".join(["", *plies]),
        "caption": shown.caption,
        "notes": list(shown.notes),
    }


@functools.cache
def _environment() -> "jinja2.Environment":
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__name__),
        autoescape=jinja2.select_autoescape(disabled_extensions=["tex", "txt"], default=True),
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: printable(value.expandtabs()) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["counted"] = counted
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment
