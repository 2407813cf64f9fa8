"""The constants, and the type of a picture."""

BLACK = "B"
WHITE = "W"
EMPTY = "-"


class Svg(str):
    """The text of an SVG picture. A notebook draws it."""

    __module__ = "othello"
    _label = ""

    def _repr_svg_(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        """Wrap the picture in an `img`, since an untrusted notebook strips inline SVG from HTML."""
        # Imported here, so that `import othello` stays instant.
        import base64
        import html

        data = base64.b64encode(self.encode(errors="replace")).decode()
        return (
            f'<img src="data:image/svg+xml;base64,{data}" alt="{html.escape(self._label)}"'
            ' style="max-width:100%;height:auto">'
        )


def labelled_svg(text: str, label: str) -> Svg:
    """Make an `Svg` with a `label` for screen readers."""
    picture = Svg(text)
    picture._label = label
    return picture
