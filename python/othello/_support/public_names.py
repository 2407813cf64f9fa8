"""Keeps pickles independent of the private module that a class is written in."""

import sys

# Stored pickles name these modules, which are gone. Each stands for the package that it was in.
_OLD_PATHS = {
    "othello.arena": ("_file_player",),
    "othello.teaching": (
        "_check",
        "_check_result",
        "_classroom",
        "_grade",
        "_report",
        "_validate",
    ),
}


def publish(package: str) -> None:
    """Set `__module__` of the package's public names to `package`, and alias its old modules."""
    module = sys.modules[package]
    for name in module.__all__:
        value = getattr(module, name)
        if callable(value) and value.__module__.startswith(f"{package}._"):
            value.__module__ = package
    for old in _OLD_PATHS.get(package, ()):
        sys.modules[f"{package}.{old}"] = module
