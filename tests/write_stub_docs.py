"""Copies the extension's docstrings, whose source is src/python, into its stubs.

    python tests/write_stub_docs.py

Editors read only the stubs. Run it with a freshly built extension; a test says when it is due.
"""

import ast
import inspect
import textwrap
from pathlib import Path

from othello import _core

STUBS = Path(__file__).resolve().parent.parent / "python/othello/_core.pyi"


def documented(owner, nodes):
    """Each class and function among `nodes`, and their methods, with the docstring that is due."""
    for node in nodes:
        if isinstance(node, ast.ClassDef | ast.FunctionDef) and not node.name.startswith("__"):
            value = getattr(owner, node.name)
            if value.__doc__:
                yield node, inspect.cleandoc(value.__doc__)
            yield from documented(value, node.body)


def with_docstrings(source):
    lines = source.splitlines(keepends=True)
    for node, text in reversed(list(documented(_core, ast.parse(source).body))):
        first = node.body[0]
        opening = 'r"""' if "\\" in text else '"""'
        closing = '\n"""\n' if "\n" in text else '"""\n'
        docstring = textwrap.indent(opening + text + closing, " " * (node.col_offset + 4))
        if isinstance(node, ast.ClassDef) and ast.get_docstring(node) is None:
            lines.insert(node.lineno, docstring + "\n")
        else:
            before = lines[first.lineno - 1][: first.col_offset].rstrip()
            lines[first.lineno - 1 : first.end_lineno] = [f"{before}\n{docstring}".lstrip("\n")]
    return "".join(lines)


if __name__ == "__main__":
    STUBS.write_text(with_docstrings(STUBS.read_text(encoding="utf-8")), encoding="utf-8")
