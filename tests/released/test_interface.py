"""A program written for a release keeps working: tests/cases/released holds what each one had."""

import json

import pytest

from released.interface import flags, names
from support import CASES

RELEASED = json.loads((CASES / "released/interface.v1.json").read_text(encoding="utf-8"))
# Defaults that now give a more accurate answer to the same question.
IMPROVED = {"othello.review.review": {"depth", "exact_empties"}}


@pytest.fixture(scope="module")
def today():
    return names()


@pytest.mark.parametrize("name", RELEASED["names"])
def test_a_released_call_still_binds(name, today):
    old, new = RELEASED["names"][name] or [], today[name] or []
    positional = [[one[0] for one in side if one[1] != "KEYWORD_ONLY"] for side in (old, new)]
    assert positional[1][: len(positional[0])] == positional[0]
    defaults = {one[0]: one[2] for one in new}
    for parameter, _, default in old:
        assert default in (None, defaults.pop(parameter)) or parameter in IMPROVED.get(name, ())
    assert [parameter for parameter, default in defaults.items() if default is None] == []


def test_released_flags_and_their_choices_remain():
    today = flags()
    for command, released in RELEASED["flags"].items():
        for flag, choices in released.items():
            assert set(choices) <= set(today[command][flag]), (command, flag)
