"""Stores the examples of the manual as those of a release. Run it in a checkout of that release.

PYTHONPATH=tests python -m released.store
"""

import json

from examples import fenced
from support import CASES, ROOT

MANUAL = CASES / "released/manual.json"


def store(root):
    pages = [root / "README.md", *sorted(root.glob("docs/*.md"))]
    MANUAL.write_text(json.dumps({page.name: fenced(page) for page in pages}, indent=1) + "\n")


if __name__ == "__main__":
    store(ROOT)
