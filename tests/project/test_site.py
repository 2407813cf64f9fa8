"""The manual's site, served under a sub-path as GitHub Pages serves it."""

import functools
import json
import re
import shutil
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from browser import DESKTOP, in_browser, new_page
from support import ROOT

pytestmark = in_browser


@pytest.fixture
def site(tmp_path):
    """Its address and its folder. It is built from a copy of the project that has stray notes."""
    project = tmp_path / "project"
    for folder in ("docs", "python"):
        shutil.copytree(ROOT / folder, project / folder)
    for file in ("README.md", "CHANGELOG.md", "CONTRIBUTING.md", "LICENSE"):
        shutil.copy(ROOT / file, project)
    for stray in ("private-notes.md", "docs/private-notes.md"):
        (project / stray).write_text("# Not for the public")
    handler = functools.partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        address = f"http://127.0.0.1:{server.server_port}/othello/"
        subprocess.run([sys.executable, project / "docs/site/build.py", address], check=True)
        folder = (project / "target/manual/site").rename(tmp_path / "othello")
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield address, folder
        server.shutdown()


def test_the_site_is_searched_and_read_under_a_sub_path(site):
    address, folder = site
    assert list(folder.rglob("private-notes*")) == []
    entries = json.loads((folder / "search.json").read_bytes())["items"]
    assert [one["title"] for one in entries if "__module__" in one["title"]] == []
    assert [one["title"] for one in entries if " or []" in one["text"][:80]] == []

    with new_page("site", viewport=DESKTOP) as page:
        answers = []
        page.on("response", answers.append)
        page.goto(f"{address}404.html")
        page.goto(address)
        page.get_by_role("button", name="Search").first.click()
        page.get_by_role("combobox").fill("legal_moves")
        first = page.locator("a[href*='legal_moves']:visible").first
        expect(first).to_contain_text(re.compile(r"othello\.(othello|Position)\.legal_moves"))
        first.click()
        expect(page.locator(":target")).to_contain_text("legal_moves")
        astray = [one.url for one in answers if one.status >= 400 or address not in one.url]
        assert astray == []
