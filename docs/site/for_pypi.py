"""Turns the README into the package's page on PyPI, and adds the project's addresses.

    python docs/site/for_pypi.py https://github.com/OWNER/NAME COMMIT

It rewrites README.md and pyproject.toml, so only the release workflow runs it, before it builds.
"""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
CHECKOUT_ONLY = re.compile(r"<!-- from a checkout -->\n.*?<!-- end -->\n", re.DOTALL)
INSTALLING = """\
It needs Python 3.10 or later. The second line adds the clickable board, and batches in NumPy.

```sh
pip install othello-engine
pip install "othello-engine[notebook,numpy]"
```
"""
# What comes before a picture's address or a link's, and then that address if it is relative.
PICTURE = re.compile(r'(!\[[^]]*\]\(|<img src=")(?!https:)([^)"]+)')
LINK = re.compile(r"(\]\()(?!https:)([^)]+)")


def page_of(readme, repository, commit):
    page = CHECKOUT_ONLY.sub("", CHECKOUT_ONLY.sub(INSTALLING, readme, count=1))
    page = PICTURE.sub(rf"\1{repository}/raw/{commit}/\2", page)
    return LINK.sub(rf"\1{repository}/blob/{commit}/\2", page)


def addresses_of(repository):
    owner, name = repository.split("/")[-2:]
    return f"""
[project.urls]
Documentation = "https://{owner.lower()}.github.io/{name}/"
Source = "{repository}"
Issues = "{repository}/issues"
"""


def main(repository, commit):
    readme, settings = ROOT / "README.md", ROOT / "pyproject.toml"
    readme.write_text(page_of(readme.read_text("utf-8"), repository, commit), "utf-8")
    settings.write_text(settings.read_text("utf-8") + addresses_of(repository), "utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
