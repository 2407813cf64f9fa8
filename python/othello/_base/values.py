"""The constants, and the type of a picture."""

from othello._base.pictures import as_html

BLACK = "B"
WHITE = "W"
EMPTY = "-"


class Svg(str):
    """The text of an SVG picture. A notebook draws it."""

    __module__ = "othello"
    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return as_html(self)
