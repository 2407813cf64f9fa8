"""Stand-ins for the parts of the package that an assignment does not allow."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

# This names a file that `refuse` creates, so the report knows even if the error is caught.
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
