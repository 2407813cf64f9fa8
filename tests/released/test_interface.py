"""A program written for a release keeps working: tests/cases/released holds what each one had."""

import json

import pytest

from released.interface import flags, names
from support import CASES

RELEASES = {
    file.name: json.loads(file.read_text(encoding="utf-8"))
    for file in sorted(CASES.glob("released/interface.v*.json"))
}
# Defaults that now give a more accurate answer to the same question.
IMPROVED = {("interface.v1.json", "othello.review.review"): {"depth", "exact_empties"}}


@pytest.fixture(scope="module")
def today():
    return names()


@pytest.mark.parametrize(
    ("release", "name"), [(one, name) for one in RELEASES for name in RELEASES[one]["names"]]
)
def test_a_released_call_still_binds(release, name, today):
    old, new = RELEASES[release]["names"][name] or [], today[name] or []
    positional = [[one[0] for one in side if one[1] != "KEYWORD_ONLY"] for side in (old, new)]
    assert positional[1][: len(positional[0])] == positional[0]
    defaults = {one[0]: one[2] for one in new}
    for parameter, _, default in old:
        is_improved = parameter in IMPROVED.get((release, name), ())
        assert default in (None, defaults.pop(parameter)) or is_improved
    assert [parameter for parameter, default in defaults.items() if default is None] == []


@pytest.mark.parametrize("release", RELEASES)
def test_released_flags_and_their_choices_remain(release):
    today = flags()
    for command, released in RELEASES[release]["flags"].items():
        for flag, choices in released.items():
            assert set(choices) <= set(today[command][flag]), (command, flag)
