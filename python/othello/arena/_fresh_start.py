"""Gives each game in a player's process the same start, whatever was played there before."""

import os
import random
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

_STANDARD_LIBRARY = os.path.dirname(random.__file__) + os.sep


def is_installed(file: str) -> bool:
    """Whether `file` is Python's or a package's, rather than the player's own."""
    is_package = not {"site-packages", "dist-packages"}.isdisjoint(file.split(os.sep))
    return is_package or file.startswith((_STANDARD_LIBRARY, "<frozen "))


class FreshStart:
    """It is also an import hook, which seeds NumPy whenever the player gets round to loading it."""

    def __init__(self) -> None:
        self._kept = {name.partition(".")[0] for name in sys.modules}
        self._seed = 0
        sys.meta_path.insert(0, self)

    def begin_game(self, seed: int) -> None:
        self._forget_own_modules()
        self._seed = seed
        random.seed(seed)
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed(seed)

    def _forget_own_modules(self) -> None:
        files = {name: _file_of(module) for name, module in sys.modules.copy().items()}
        own: set[str] = set()
        kept = self._kept.copy()
        for name, file in files.items():
            # Compiled code cannot be loaded twice, so a package that has any stays whole.
            if file:
                is_own = file.endswith(".py") and not is_installed(file)
                (own if is_own else kept).add(name.partition(".")[0])
        forgotten = own - kept
        for name in files:
            if name.partition(".")[0] in forgotten:
                sys.modules.pop(name, None)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == "numpy.random" else None
        if spec is not None and spec.loader is not None:
            loader: Any = spec.loader
            load = loader.exec_module

            def load_and_seed(module: ModuleType) -> None:
                load(module)
                module.seed(self._seed)

            loader.exec_module = load_and_seed
        return spec


def _file_of(module: object) -> str:
    # `getattr` would wake a module that loads lazily.
    fields = object.__getattribute__(module, "__dict__") if isinstance(module, ModuleType) else {}
    return str(fields.get("__file__") or "")
