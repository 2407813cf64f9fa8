"""Names, which everyone spells in their own way."""

import re
import unicodedata


def plain_words(name: str) -> list[str]:
    """They are in lower case and without accents, so that two spellings of a name are alike."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return re.findall(r"[^\W_]+", "".join(one for one in letters if not unicodedata.combining(one)))
