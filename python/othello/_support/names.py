"""Compares people's names, which everyone spells in their own way."""

import re
import unicodedata


def plain_words(name: str) -> list[str]:
    """Split a name into lower-case words without accents, so that different spellings match."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return re.findall(r"[^\W_]+", "".join(one for one in letters if not unicodedata.combining(one)))
