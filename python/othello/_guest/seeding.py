"""Seeds `random` and NumPy's global generator, without the cost of importing either."""

from __future__ import annotations

import sys
from importlib.machinery import ModuleSpec, PathFinder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_GENERATORS = ("random", "numpy.random")


class Seeder:
    """An import hook, which seeds each generator when the player gets round to loading it."""

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def find_spec(self, name: str, path: Any, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in _GENERATORS else None
        if spec is not None and spec.loader is not None:
            loader: Any = spec.loader
            load = loader.exec_module

            def load_and_seed(module: Any) -> None:
                load(module)
                if hasattr(module, "getrandbits") or hasattr(module, "RandomState"):
                    module.seed(self.seed)  # A student's own random.py has neither.

            loader.exec_module = load_and_seed
        return spec


def seed_this_process(seed: int) -> None:
    sys.meta_path.insert(0, Seeder(seed))
    for name in sys.modules.keys() & _GENERATORS:
        sys.modules[name].seed(seed)
