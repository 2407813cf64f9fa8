"""Finds the tests in a teacher's file without running it, since it imports students' modules."""

import ast
import re
from collections.abc import Iterator

from othello import OthelloError

_NOT_COUNTED = re.compile(r"[\w.]*\b(skip|xfail|expectedFailure|fixture)\b")


def tests_in(source: bytes, file: str) -> list[str]:
    """List the tests by the names that pytest takes, such as `TestSearch::test_depth`."""
    try:
        body = ast.parse(source, file).body
    except (SyntaxError, ValueError) as error:
        raise OthelloError(f"it is not Python: {error}") from None
    classes = {node.name: node for node in body if isinstance(node, ast.ClassDef)}
    tests = list(dict.fromkeys(_tests_among(body, classes)))
    if not tests:
        raise OthelloError("it has no function whose name starts with test")
    return tests


def _tests_among(body: list[ast.stmt], classes: dict[str, ast.ClassDef]) -> Iterator[str]:
    for node in body:
        if not isinstance(node, ast.FunctionDef | ast.ClassDef):
            _refuse_tests_within(node)
        elif any(_NOT_COUNTED.match(ast.unparse(one)) for one in node.decorator_list):
            continue
        elif isinstance(node, ast.FunctionDef):
            if node.name.startswith("test"):
                yield node.name
        elif _holds_tests(family := _with_ancestors(node, classes)):
            for one in family:
                yield from (f"{node.name}::{test}" for test in _tests_among(one.body, classes))


def _refuse_tests_within(statement: ast.stmt) -> None:
    """Raise for an async or conditional test. Only running the file could tell if it counts."""
    for node in ast.walk(statement):
        is_function = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        if is_function and (name := getattr(node, "name", "")).startswith("test"):
            raise OthelloError(
                f"{name} must be a plain function or method; it cannot be async, or stand under"
                " if, for, try or with"
            )


def _with_ancestors(node: ast.ClassDef, classes: dict[str, ast.ClassDef]) -> list[ast.ClassDef]:
    bases = [classes[name] for name in map(ast.unparse, node.bases) if name in classes]
    earlier = [base for base in bases if base.lineno < node.lineno]
    return [node, *(one for base in earlier for one in _with_ancestors(base, classes))]


def _holds_tests(family: list[ast.ClassDef]) -> bool:
    for line in (ast.unparse(statement) for one in family for statement in one.body):
        if line in ("__test__ = True", "__test__ = False"):
            return line.endswith("True")
    bases = [ast.unparse(base) for one in family for base in one.bases]
    return family[0].name.startswith("Test") or any(base.endswith("TestCase") for base in bases)
