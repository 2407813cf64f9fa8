import pytest

from othello.teaching._exercises import check
from othello.teaching._grading import program


@pytest.fixture(autouse=True)
def _unhurried_shrinking(monkeypatch):
    """How small a failure gets must not depend on how busy the machine is."""
    for module in (check, program):
        monkeypatch.setattr(module, "_SHRINK_SECONDS", 120)
