"""Builds the manual as a web site, in target/manual/site. Any warning is an error.

    python -m pip install --group docs
    python docs/site/build.py [ADDRESS]

The README is the front page, and only the pages that it lists are published, in its groups. The API
reference has a page for each public module, read from the source, so the package need not be built.
The page for a wrong address finds its styles only if the site's own ADDRESS is given.
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
WORK = ROOT / "target" / "manual"
PAGES = WORK / "pages"
# The commands have no API, and the other two are py.typed and weights.bin.
NOT_MODULES = ("cli", "py", "weights")


def pages_by_reader():
    listing = (ROOT / "README.md").read_text(encoding="utf-8").partition("\n## Manual\n")[2]
    groups = [group.partition("\n") for group in listing.split("\n### ")[1:]]
    return {title: re.findall(r"\]\((\S+\.md)\)", links) for title, _, links in groups}


def copy_pages(pages):
    """In the repository's own layout, so that their links hold."""
    shutil.copytree(ROOT / "docs", PAGES / "docs", ignore=shutil.ignore_patterns("site", "*.md"))
    for file in [ROOT / "LICENSE", HERE / "manual.css"]:
        shutil.copy(file, PAGES)
    for page in pages:
        text = (ROOT / page).read_text(encoding="utf-8")
        titled = re.sub(r"^(```\w+) file=(\S+)$", r'\1 title="\2"', text, flags=re.MULTILINE)
        (PAGES / page).write_text(titled, encoding="utf-8")


def write_api_pages():
    names = sorted(path.stem for path in (ROOT / "python/othello").glob("[a-z]*"))
    modules = ["othello", *(f"othello.{name}" for name in names if name not in NOT_MODULES)]
    (PAGES / "api").mkdir()
    for module in modules:
        (PAGES / "api" / f"{module}.md").write_text(f"# {module}\n\n::: {module}\n")
    return [{module: f"api/{module}.md"} for module in modules]


def main(address=""):
    shutil.rmtree(WORK, ignore_errors=True)
    manual = pages_by_reader()
    copy_pages(["README.md", *(page for pages in manual.values() for page in pages)])
    sections = {"Home": "README.md", **manual, "API": write_api_pages()}
    navigation = [{title: pages} for title, pages in sections.items()]
    settings = (HERE / "mkdocs.yml").read_text(encoding="utf-8")
    settings += f"nav: {json.dumps(navigation)}\n"
    if address:
        settings += f"site_url: {json.dumps(address)}\n"
    (WORK / "mkdocs.yml").write_text(settings, encoding="utf-8")
    return subprocess.call([sys.executable, "-m", "zensical", "build", "--strict"], cwd=WORK)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
