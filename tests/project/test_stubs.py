import ast

from othello import _core
from write_stub_docs import STUBS, documented


def test_the_stubs_have_the_extensions_docstrings():
    due = list(documented(_core, ast.parse(STUBS.read_text(encoding="utf-8")).body))
    stale = [node.name for node, text in due if ast.get_docstring(node) != text]
    assert len(due) > 60
    assert stale == [], "run python tests/write_stub_docs.py, then ruff format"
