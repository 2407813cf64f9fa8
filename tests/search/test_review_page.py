"""The review's page, in headless Chromium. Screenshots are left in target/screenshots."""

import os
import random
import shutil

import pytest

from othello import records, square_name
from othello.review import review
from support import ROOT, random_game

CHROMIUM = os.environ.get("OTHELLO_CHROMIUM") or shutil.which("chromium")
HOSTILE_NAME = "<img src=x onerror=document.title='run'>"


@pytest.mark.skipif(not CHROMIUM, reason="no browser: put chromium on the PATH")
@pytest.mark.slow
def test_a_click_on_a_mistake_shows_its_position(tmp_path):
    sync_playwright = pytest.importorskip("playwright.sync_api").sync_playwright

    game = random_game(random.Random(4))
    judged = review(records.Record(game, black=HOSTILE_NAME), depth=4, exact_empties=12)
    (tmp_path / "review.html").write_text(judged.html(), encoding="utf-8")
    (worst,) = judged.worst(1)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(viewport={"width": 1000, "height": 700}, offline=True)
        page.goto((tmp_path / "review.html").as_uri())
        page.click(f'[data-ply="{worst.ply}"]')
        status, title = page.inner_text("#status"), page.title()
        discs = page.locator("#board circle").count()
        page.screenshot(path=ROOT / "target/screenshots/review.png", full_page=True)
        browser.close()
    assert f"worse than {square_name(worst.best)}" in status
    assert discs == sum(game.positions()[worst.ply].counts)
    assert title == f"{HOSTILE_NAME} against White"
