"""The examples in the last release's manual still run, but for those that the changelog lists."""

import json

import pytest

from examples import fenced, run_examples
from released.store import MANUAL
from support import ROOT, posix_only

RELEASED = json.loads(MANUAL.read_bytes())
CHANGELOG = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
# A part of each example that no longer runs, and the words of the changelog that say what to do.
WITHDRAWN = {
    "f5d6 then c3": "rely on text that gave an `UnreadTextWarning`",
    "Transcript: b1a1": "use the `transcript` of a game with its own start or a small board",
}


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
        # Later examples need a withdrawn one's imports.
        imports = "".join(line for line in text.splitlines(True) if line.startswith(">>> from"))
        if not upgrades or imports:
            kept.append((fence, imports if upgrades else text))
    monkeypatch.chdir(tmp_path)
    run_examples(kept, name)
