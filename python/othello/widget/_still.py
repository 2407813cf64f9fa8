"""The picture that stays in a saved or exported notebook, where the widget has no kernel.

It is a second output, below the widget's, and is replaced after each change. A style sheet shows
one of the two: the widget if it is on the page, and otherwise the picture.
"""

import html
from typing import Any

from IPython.display import display

from othello.widget._session import Session
from othello.widget._view import picture, status, variation

# The second rule hides what JupyterLab puts in the place of a widget that it cannot find.
_STYLE = """<style>
body:has(.othello-widget-NAME) .othello-still-NAME { display: none; }
.jp-OutputArea-child:not(:has(.othello-widget)):has(+ .jp-OutputArea-child .othello-still-NAME) {
  display: none;
}
</style>"""


def show(bundle: dict[str, Any], **options: Any) -> None:
    """Add an output to the running cell, or with `update` replace one."""
    display(bundle, raw=True, **options)  # type: ignore[no-untyped-call]


def still(session: Session, name: str) -> dict[str, str]:
    """A MIME bundle. `name` is what the widget's own element is known by."""
    board, moves = picture(session), session.line.transcript()
    notes = [session.caption, variation(session), status(session), moves and f"Moves: {moves}"]
    notes = [*filter(None, notes), "This is a picture. Run the cell to get a board that plays."]
    text = "".join(f"<div>{html.escape(note)}</div>" for note in notes)
    return {
        "text/plain": "\n".join([session.viewed().render("pretty"), *notes]),
        "image/svg+xml": str(board),
        # The other classes keep MathJax from reading dollar signs in a name as mathematics.
        "text/html": f'<div class="othello-still-{name} tex2jax_ignore mathjax_ignore"'
        f' style="overflow-wrap:anywhere">{board._repr_html_()}{text}'
        f"{_STYLE.replace('NAME', name)}</div>",
    }
