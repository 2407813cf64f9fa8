"""What a student's Python may take from this package. It stops a shortcut, not a determined cheat.

A program is given a copy of this file as its `sitecustomize`, so it uses only the standard library.
"""

import builtins
import importlib
import importlib.util
import os
import sys
from collections.abc import Sequence
from importlib.machinery import PathFinder
from types import ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal, NoReturn

    Imports = Literal["none", "rules", "all"]
else:
    Imports = str

IMPORTS = ("none", "rules", "all")
# Under "rules" these can be imported, as a lesson's first cell does, but not used.
BEYOND_THE_RULES = (
    *("arena", "cli", "engine", "envs", "review", "search", "teaching", "terminal", "widget"),
    *("players.EnginePlayer", "players.named"),
)
_OWN_MODULE = "own_othello"


class ImportRule:
    """Holds for the code in `folder`, inside a `with` block.

    If the student has a module called othello, that code gets it. An `adapter` is given only if the
    course has such a module, and then gets it too.
    """

    def __init__(self, imports: Imports, folder: str, adapter: str | None = None) -> None:
        self._imports, self._adapter = imports, adapter
        self._folder = os.path.join(os.path.realpath(folder), "")

    def __enter__(self) -> None:
        self._usual = builtins.__import__, importlib.import_module
        vars(builtins)["__import__"] = self._import
        vars(importlib)["import_module"] = self._import_module

    def __exit__(self, *_: object) -> None:
        vars(builtins)["__import__"], vars(importlib)["import_module"] = self._usual

    def _import(
        self,
        name: str,
        globals: "Any" = None,
        locals: "Any" = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> object:
        importer = sys._getframe(1).f_code.co_filename
        # Only compiled code asks with an empty list: `pickle`, or our own extension.
        if level or fromlist == [] or not self._applies(name, importer):
            return self._usual[0](name, globals, locals, fromlist or (), level)
        module = self._module(name, importer, fromlist or ())
        return module if fromlist else self._module("othello", importer)

    def _import_module(self, name: str, package: str | None = None) -> object:
        importer = sys._getframe(1).f_code.co_filename
        if self._applies(name, importer):
            return self._module(name, importer)
        return self._usual[1](name, package)

    def _applies(self, name: str, importer: str) -> bool:
        if name.partition(".")[0] != "othello":
            return False
        is_named = importer in ("<string>", self._adapter)
        return is_named or os.path.realpath(importer).startswith(self._folder)

    def _module(self, name: str, importer: str, wanted: Sequence[str] = ()) -> object:
        if _has_loaded_own_module(importer):
            name = name.replace("othello", _OWN_MODULE, 1)
        elif self._imports == "none":
            raise ImportError("the othello package may not be used in this assignment")
        elif self._imports == "rules":
            return _Forbidden(name) if _is_forbidden(name) else _Allowed(self._usual[1](name))
        self._usual[0](name, None, None, wanted, 0)
        return sys.modules[name]


def _has_loaded_own_module(importer: str) -> bool:
    """A student's othello.py is loaded under another name, since ours may be loaded already."""
    spec = PathFinder.find_spec("othello", sys.path[:1])
    if spec is None or spec.origin is None:
        return False
    if os.path.realpath(spec.origin) == os.path.realpath(importer) and not spec.parent:
        return False
    if _OWN_MODULE not in sys.modules:
        own = importlib.util.spec_from_file_location(_OWN_MODULE, spec.origin)
        assert own
        assert own.loader
        sys.modules[_OWN_MODULE] = module = importlib.util.module_from_spec(own)
        own.loader.exec_module(module)
    return True


def _is_forbidden(name: str) -> bool:
    parts = name.split(".")[1:]
    is_private = any(part.startswith("_") and not part.startswith("__") for part in parts)
    return is_private or any(".".join(parts[:end]) in BEYOND_THE_RULES for end in (1, 2))


class _Allowed(ModuleType):
    """One of our modules, as the rule lets a student see it."""

    def __init__(self, module: ModuleType) -> None:
        super().__init__(module.__name__, module.__doc__)
        self._module = module

    def __getattr__(self, name: str) -> object:
        if _is_forbidden(f"{self.__name__}.{name}"):
            return _Forbidden(f"{self.__name__}.{name}")
        value = getattr(self._module, name)
        vars(self)[name] = _Allowed(value) if isinstance(value, ModuleType) else value
        return vars(self)[name]


class _Forbidden:
    """It stands for something that may not be used, and raises if it is."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, name: str) -> "_Forbidden":
        if name.startswith("_"):
            raise AttributeError(name)
        return _Forbidden(f"{self._name}.{name}")

    def __call__(self, *_: object, **__: object) -> "NoReturn":
        raise ImportError(
            f"{self._name} may not be used in this assignment, which allows only the game's rules"
        )

    __getitem__ = __iter__ = __mro_entries__ = __call__
