"""Finds work that is the same as other work. A match between classmates never changes a mark."""

import contextlib
import hashlib
import io
import itertools
import re
import tokenize
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

from othello._base.decoding import decode
from othello.teaching._marking.marks import Done
from othello.teaching._marking.recognise import COMMENT_OR_TEXT

_COMMENT_TEXT_OR_SPACE = re.compile(rf"{COMMENT_OR_TEXT.pattern}|\s+", re.DOTALL)
_LAYOUT = {tokenize.NEWLINE: ";", tokenize.INDENT: "{", tokenize.DEDENT: "}"}


def hash_of_code(file: Path) -> str:
    """Hash a source file without its comments and spacing."""
    text = "\n".join(decode(file.read_bytes()).splitlines())
    code = _COMMENT_TEXT_OR_SPACE.sub(lambda found: found[1] or "", text)
    if file.suffix.lower() == ".py":
        with contextlib.suppress(tokenize.TokenError, SyntaxError):
            code = " ".join(_python_words(text))
    return hashlib.sha256(code.encode(errors="replace")).hexdigest()[:32]


def _python_words(text: str) -> list[str]:
    words: list[str] = []
    is_docstring = False
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        if token.type == tokenize.NEWLINE and is_docstring:
            words.pop()
        elif token.type not in (tokenize.COMMENT, tokenize.NL):
            words.append(_LAYOUT.get(token.type, token.string))
        if token.type != tokenize.COMMENT:
            starts_a_line = len(words) == 1 or words[-2:-1] in ([";"], ["{"], ["}"])
            is_docstring = token.type == tokenize.STRING and starts_a_line
    return words


def similar_students(
    sources: Mapping[str, str | None], done: Iterable[Done]
) -> dict[str, list[str]]:
    """For each student, list those with the same source, or the same moves in every game."""
    moves: dict[str, dict[object, str]] = defaultdict(dict)
    for one in done:
        if one.outcome.game and not one.game.forfeit and one.game.black != one.game.white:
            for place, student in enumerate(one.job.students):
                opponent = one.job.baseline or one.job.students[1 - place]
                moves[student][one.job.task.key, place, opponent] = one.game.transcript

    def is_alike(one: str, other: str) -> bool:
        if sources[one] and sources[one] == sources[other]:
            return True
        own, others = moves[one], moves[other]
        are_equal = all(
            others.get(game, transcript) == transcript for game, transcript in own.items()
        )
        return are_equal and not own.keys().isdisjoint(others)

    similar: dict[str, list[str]] = {student: [] for student in sources}
    for first, second in itertools.combinations(sources, 2):
        if is_alike(first, second):
            similar[first].append(second)
            similar[second].append(first)
    return similar
