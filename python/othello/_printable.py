"""Other people's text, made safe for a terminal."""


def printable(text: str, keep: str = "\n") -> str:
    """`text` with escapes for what a terminal would obey or hide, other than what is in `keep`."""
    return "".join(
        char if char.isprintable() or char in keep else char.encode("unicode_escape").decode()
        for char in text
    )
