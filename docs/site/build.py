"""Builds the manual as a web site, in target/manual/site. Any warning is an error.

    python -m pip install --group docs
    python docs/site/build.py

The README is the front page, and its links give the order of the other pages. The API reference has
a page for each public module, read from the source, so the package need not be built.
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


def copy_pages():
    """Copy the pages in the repository's own layout, so that their links hold. Returns them."""
    shutil.copytree(ROOT / "docs", PAGES / "docs", ignore=shutil.ignore_patterns("site"))
    for file in [*ROOT.glob("*.md"), ROOT / "LICENSE", HERE / "manual.css"]:
        shutil.copy(file, PAGES)
    pages = sorted(PAGES.rglob("*.md"))
    for page in pages:
        text = page.read_text(encoding="utf-8")
        titled = re.sub(r"^(```\w+) file=(\S+)$", r'\1 title="\2"', text, flags=re.MULTILINE)
        page.write_text(titled, encoding="utf-8")
    return [page.relative_to(PAGES).as_posix() for page in pages]


def in_readme_order(pages):
    """As in the README's last mention of each, which is its table. Any others follow."""
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    others = [page for page in pages if page != "README.md"]
    return sorted(others, key=lambda page: (f"({page}" not in readme, readme.rfind(f"({page}")))


def write_api_pages():
    names = sorted(path.stem for path in (ROOT / "python/othello").glob("[a-z]*"))
    modules = ["othello", *(f"othello.{name}" for name in names if name not in ("cli", "py"))]
    (PAGES / "api").mkdir()
    for module in modules:
        (PAGES / "api" / f"{module}.md").write_text(f"# {module}\n\n::: {module}\n")
    return [{module: f"api/{module}.md"} for module in modules]


def main():
    shutil.rmtree(WORK, ignore_errors=True)
    manual = in_readme_order(copy_pages())
    navigation = [{"Home": "README.md"}, {"Manual": manual}, {"API": write_api_pages()}]
    settings = (HERE / "mkdocs.yml").read_text(encoding="utf-8")
    (WORK / "mkdocs.yml").write_text(f"{settings}nav: {json.dumps(navigation)}\n", encoding="utf-8")
    return subprocess.call([sys.executable, "-m", "zensical", "build", "--strict"], cwd=WORK)


if __name__ == "__main__":
    sys.exit(main())
