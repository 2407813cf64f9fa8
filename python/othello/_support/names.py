"""Compares people's names, which everyone spells in their own way."""

import functools
import re
import unicodedata


@functools.lru_cache(maxsize=2**14)
def plain_words(name: str) -> tuple[str, ...]:
    """Split a name into lower-case words without accents, so that different spellings match."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    unaccented = "".join(one for one in letters if not unicodedata.combining(one))
    return tuple(re.findall(r"[^\W_]+", unaccented))
