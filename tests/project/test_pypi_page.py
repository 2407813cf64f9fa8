"""The page and the addresses that a release gives PyPI, as PyPI's own renderer shows them."""

import re
import shutil
import subprocess
import sys

from readme_renderer import markdown

from othello._support.toml import read_toml
from support import ROOT

REPOSITORY = "https://github.com/Owner/othello"


def test_every_link_and_picture_leads_to_a_file_of_the_release(tmp_path):
    shutil.copytree(ROOT / "docs/site", tmp_path / "docs/site")
    for file in ("README.md", "pyproject.toml"):
        shutil.copy(ROOT / file, tmp_path)
    script = tmp_path / "docs/site/for_pypi.py"
    subprocess.run([sys.executable, script, REPOSITORY, "1a2b"], check=True)

    page = markdown.render((tmp_path / "README.md").read_text(encoding="utf-8"))
    assert "othello-engine" in page
    assert [words for words in ("not on PyPI", "checkout") if words in page] == []
    # The renderer adds a link to each heading.
    links = re.findall(r' href="(?!#user-content-)([^"#]*)', page)
    pictures = re.findall(r' src="([^"]*)', page)
    assert (len(links) > 25, len(pictures)) == (True, 2)
    for kind, addresses in [("blob", links), ("raw", pictures)]:
        for address in addresses:
            start, _, file = address.partition("/1a2b/")
            assert (start, (ROOT / file).is_file()) == (f"{REPOSITORY}/{kind}", True), address
    urls = read_toml(tmp_path / "pyproject.toml")["project"]["urls"]
    assert (urls["Source"], urls["Documentation"]) == (
        REPOSITORY,
        "https://owner.github.io/othello/",
    )
