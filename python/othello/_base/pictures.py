"""How a notebook shows a picture.

An untrusted notebook refuses SVG and strips it from HTML, leaving its text. It does show an `img`.
"""


def as_html(svg: str) -> str:
    """An `img` that holds `svg`, has its text alternative, and shrinks to fit."""
    # Imported here, so that `import othello` stays instant.
    import base64
    import re

    data = base64.b64encode(svg.encode(errors="replace")).decode()
    # The label is already escaped for an attribute.
    label = re.search(r' aria-label="([^"<>]*)"', svg)
    return (
        f'<img src="data:image/svg+xml;base64,{data}" alt="{label[1] if label else ""}"'
        ' style="max-width:100%;height:auto">'
    )
