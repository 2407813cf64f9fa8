"""Reads from a program's error output what stopped it."""

import re

# Each pattern captures the name of an exception, without its package.
_JAVA = r'^Exception in thread "[^"\n]*" (?:\w+\.)*([\w$]{1,60})'
_CPP = r"^terminate called after throwing an instance of '([\w:]{1,60})"
_PYTHON = r'^  File ".*\n(?: .*\n)*(?:[\w<>]+\.)*(\w{1,60})(?::|$)'


def exception_in(errors: str) -> str:
    """The name of the last exception that was not caught, or "" if none is to be seen."""
    for pattern in (_JAVA, _CPP, _PYTHON):
        if names := re.findall(pattern, errors, re.MULTILINE):
            return str(names[-1])
    return ""
