"""Loads the real package without its weights, for work that may use only the rules."""

import os
from importlib.machinery import SourceFileLoader

from _guest import PACKAGE
from _guest.refusal import refuse

__path__.append(PACKAGE)
exec(SourceFileLoader(__name__, os.path.join(PACKAGE, "__init__.py")).get_code(__name__))


def _weights_file() -> str:
    refuse("the othello package's engine (its search, playouts and judge)")
