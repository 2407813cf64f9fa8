"""Other people's text, made safe and short enough to show."""


def printable(text: str, keep: str = "\n") -> str:
    """`text` with escapes for what a terminal would obey or hide, other than what is in `keep`."""
    return "".join(
        char if char.isprintable() or char in keep else char.encode("unicode_escape").decode()
        for char in text
    )


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def quoted(text: str) -> str:
    return f'"{printable(clipped(text, 40))}"'


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def as_html(text: object) -> str:
    import html  # Here, since `othello judge` loads this module and must start quickly.

    return html.escape(printable(str(text)))
