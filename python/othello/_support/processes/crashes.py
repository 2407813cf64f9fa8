"""Reads from a program's error output what stopped it."""

import re

# Each has the name of an exception, without its package.
_LAST_WORDS = [
    re.compile(r'^Exception in thread "[^"\n]*" (?:\w+\.)*([\w$]{1,60})', re.MULTILINE),  # Java
    re.compile(r"^terminate called after throwing an instance of '([\w:]{1,60})", re.MULTILINE),
    re.compile(
        r"^ +\S.*\n(?:\w+\.)*(\w{0,60}(?:Error|Exception|Iteration))\b", re.MULTILINE
    ),  # Python
]


def exception_in(errors: str) -> str:
    """The name of the last exception that was not caught, or "" if none is to be seen."""
    for pattern in _LAST_WORDS:
        if names := pattern.findall(errors):
            return str(names[-1])
    return ""
