"""What work meets in place of a part of the package that its assignment does not allow."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

# It names a file to make, so that the report can tell of an attempt even if the error is hidden.
REFUSAL_VARIABLE = "OTHELLO_REFUSAL"


def refuse(what: str) -> NoReturn:
    if file := os.environ.get(REFUSAL_VARIABLE):
        open(file, "w").close()
    raise ImportError(f"{what} may not be used in this assignment")


class _Unusable(type):
    def __call__(cls, *_: object, **__: object) -> NoReturn:
        refuse(cls.__name__)

    def __getattr__(cls, name: str) -> type:
        return stand_in(cls.__name__, name)

    __getitem__ = __iter__ = __call__


def stand_in(owner: str, name: str) -> type:
    """Make a name that can be imported, and put in an annotation, but not used."""
    if name.startswith("__"):
        raise AttributeError(name)
    return _Unusable(f"{owner}.{name}", (), {})
