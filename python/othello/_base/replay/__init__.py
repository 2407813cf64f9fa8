"""A self-contained web page on which games are stepped through."""

import html
import json
from collections.abc import Sequence
from importlib import resources
from typing import NamedTuple

from othello import Position, othello

# Put this in a page's body where the board and its controls belong.
VIEWER = """<section id="viewer" aria-label="Replay"><div id="board"></div>
<div id="controls"><button id="back" aria-label="Previous move">&#9664;</button>
<input id="slider" type="range" min="0" aria-label="Move">
<button id="forward" aria-label="Next move">&#9654;</button></div>
<p id="caption"></p><p id="status" role="status"></p></section>"""

# A square is written as the character this far past its index.
_FIRST_MARK = ord("0")


class Replay(NamedTuple):
    """A game, a line about it, and perhaps a note for the position after each number of plies."""

    game: othello
    caption: str
    notes: Sequence[str] = ()


def page(title: str, body: str, replays: Sequence[Replay] = ()) -> str:
    """The whole page. `body` is HTML; `title` and the replays are text.

    A click on an element with `data-game` or `data-ply` shows that game or ply, and one on a
    review's plot shows the ply under it.
    """
    sizes = sorted({replay.game.size for replay in replays})
    data = {
        "boards": {size: _template(size) for size in sizes},
        "games": [_steps(replay) for replay in replays],
    }
    # No text can then close the script, or open a comment in it.
    stored = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    script = f'<script type="application/json" id="replays">{stored}</script>\n'
    script += f"<script>{_part('replay.js')}</script>"
    return (
        '<!DOCTYPE html>\n<html lang="en"><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{html.escape(title)}</title>\n<style>{_part('page.css')}</style>\n"
        f"<h1>{html.escape(title)}</h1>\n{body}\n{script if replays else ''}\n</html>\n"
    )


def _part(name: str) -> str:
    return (resources.files(__name__) / name).read_text(encoding="utf-8")


def _template(size: int) -> str:
    """A picture with one disc of each colour and one outline, which the page moves about."""
    return Position("BW".ljust(size * size, "-")).svg(hints=False, highlight="a1")


def _steps(replay: Replay) -> dict[str, object]:
    """Each ply is its square and then those that it flips, so the page needs no rules."""
    game, plies = replay.game, []
    for position, move in zip(game.positions(), game.history, strict=False):
        changed = [] if move is None else [move, *position.flips(move)]
        marks = (chr(_FIRST_MARK + game.size * (row - 1) + col - 1) for row, col in changed)
        plies.append("".join(marks))
    return {
        "size": game.size,
        "start": game.start.render().replace("\n", ""),
        "turn": game.start.turn,
        "plies": " ".join(["", *plies]),
        "caption": replay.caption,
        "notes": list(replay.notes),
    }
