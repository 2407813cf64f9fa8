"""Tells from its source, without running it, whether a Python file is a function or a program."""

import ast
import warnings
from typing import NamedTuple

from othello._guest.players import EXTRAS, USUAL_NAMES

_INPUT_NAMES = ("stdin", "__stdin__", "fileinput")
_FILE_NAME = "<a player's file>"


class Outline(NamedTuple):
    """A file `may_have_player` if anything takes a position, and `has_player` if named like one."""

    reads_input: bool
    may_have_player: bool
    has_player: bool


def outline_of(source: str | bytes) -> Outline:
    """Outline a file's source. Source that does not parse counts as empty."""
    main = _parsed(source)
    takers = {name: first for node in main.body for name, first in _takers_in(node).items()}
    is_named_so = any(
        name.lower() in USUAL_NAMES or first.startswith("pos") for name, first in takers.items()
    )
    return Outline(any(map(_reads_input, ast.walk(main))), bool(takers), is_named_so)


def _parsed(source: str | bytes) -> ast.Module:
    warnings.filterwarnings("ignore", module=_FILE_NAME)  # Running the file gives them again.
    try:
        return ast.parse(source, _FILE_NAME)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])


def _reads_input(node: ast.AST) -> bool:
    match node:
        case ast.Name(id=name) | ast.Attribute(attr=name) | ast.alias(name=name):
            return name in _INPUT_NAMES
        case ast.Call(func=ast.Name(id="input")):
            return True
        case ast.Call(func=ast.Name(id="iter"), args=[ast.Name(id="input"), _]):
            return True
        case ast.Call(func=function, args=[ast.Constant(value=0 | "/dev/stdin"), *_]):
            return ast.unparse(function) in ("open", "io.open", "os.read", "os.fdopen")
    return False


def _takers_in(node: ast.stmt) -> dict[str, str]:
    """Map each name that `node` defines, and that could take a position, to its first parameter."""
    match node:
        case ast.FunctionDef(name=name) if not name.startswith("_"):
            return _taking(name, node, skipped=0)
        case ast.ClassDef(name=name, body=body):
            calls = [one for one in body if isinstance(one, ast.FunctionDef)]
            calls = [one for one in calls if one.name == "__call__"]
            return _taking(name, calls[-1], skipped=1) if calls else {}
        case ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda() | ast.Call() | ast.Name()):
            return {name: ""} if name.lower() in USUAL_NAMES else {}
        case ast.ImportFrom(names=aliases):
            names = [alias.asname or alias.name for alias in aliases]
            return {name: "" for name in names if name.lower() in USUAL_NAMES}
    return {}


def _taking(name: str, function: ast.FunctionDef, skipped: int) -> dict[str, str]:
    """Return `{name: first parameter}`, unless the function needs more than a clock and a game."""
    names = [one.arg for one in function.args.posonlyargs + function.args.args][skipped:]
    required = names[: len(names) - len(function.args.defaults)]
    return {name: names[0]} if names and set(required[1:]) <= EXTRAS else {}
