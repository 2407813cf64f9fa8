import pytest

from othello.teaching import _check, _grade


@pytest.fixture(autouse=True)
def _unhurried_shrinking(monkeypatch):
    """How small a failure gets must not depend on how busy the machine is."""
    for module in (_check, _grade):
        monkeypatch.setattr(module, "_SHRINK_SECONDS", 120)
