"""Stands in for the package: a student's file may import its names, but may not use them."""

import sys
from importlib.machinery import ModuleSpec

from _guest.refusal import stand_in

__path__: list[str] = []


def __getattr__(name: str) -> type:
    return stand_in("othello", name)


class _Submodules:
    """An import hook, which makes each of the package's modules as empty as this one."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        is_ours = name.startswith("othello.")
        return ModuleSpec(name, self, is_package=True) if is_ours else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: object) -> None:
        vars(module)["__getattr__"] = __getattr__


sys.meta_path.append(_Submodules())
