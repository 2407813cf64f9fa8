import ast
import runpy
import subprocess
import sys

import pytest

from othello import _core
from support import CASES
from write_stub_docs import STUBS, documented


def test_the_stubs_have_the_extensions_docstrings():
    due = list(documented(_core, ast.parse(STUBS.read_text(encoding="utf-8")).body))
    stale = [node.name for node, text in due if ast.get_docstring(node) != text]
    assert len(due) > 60
    assert stale == [], "run python tests/write_stub_docs.py, then ruff format"


@pytest.mark.slow
def test_the_stubs_accept_what_works_and_reject_what_raises(tmp_path):
    calls = runpy.run_path(str(CASES / "typed_calls.py"))
    calls["what_works"]()
    for call in calls["WHAT_RAISES"]:
        with pytest.raises(TypeError):
            call()
    pytest.importorskip("mypy", reason="it is in the group lint")
    command = [sys.executable, "-m", "mypy", "--strict", CASES / "typed_calls.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
