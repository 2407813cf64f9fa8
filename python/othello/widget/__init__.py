"""A board to click on in a notebook. It needs the `notebook` extra."""

try:
    import anywidget  # noqa: F401
except ImportError as error:
    raise ImportError("othello.widget needs anywidget: pip install anywidget") from error

from othello._support.public_names import publish
from othello.widget._widget import GameWidget

__all__ = ["GameWidget"]
publish(__name__)
