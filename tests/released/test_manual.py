"""The examples in the last release's manual still run, but for those that the changelog lists."""

import json

import pytest

from examples import fenced, run_examples
from released.store import MANUAL
from support import ROOT, posix_only

RELEASED = json.loads(MANUAL.read_bytes())
CHANGELOG = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
# A part of each example that no longer runs, and the words of the changelog that say what to do.
WITHDRAWN = {}


def todays(name):
    page = ROOT / ("" if name == "README.md" else "docs") / name
    return [list(block) for block in fenced(page)] if page.exists() else []


@posix_only
@pytest.mark.slow
@pytest.mark.parametrize(  # The tests of the manual run the pages that have not changed.
    "name", [name for name, blocks in RELEASED.items() if blocks != todays(name)]
)
def test_the_examples_of_a_released_page(name, tmp_path, monkeypatch):
    kept = []
    for fence, text in RELEASED[name]:
        upgrades = [words for example, words in WITHDRAWN.items() if example in text]
        assert all(words in CHANGELOG for words in upgrades)
        kept += [] if upgrades else [(fence, text)]
    monkeypatch.chdir(tmp_path)
    run_examples(kept, name)
