"""The tournament's page and the class's page, in a real browser."""

import shutil

import pytest

from othello.arena import tournament
from othello.teaching import grade_class
from teaching.mistakes import RIGHT, source_of

sync_api = pytest.importorskip("playwright.sync_api")
BROWSER = shutil.which("chromium") or shutil.which("google-chrome")
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not BROWSER, reason="needs Chromium on the PATH"),
]
MARKUP = "</script><img src=x onerror=alert(1)>"


@pytest.fixture(params=["light", "dark"])
def page(request):
    with sync_api.sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=BROWSER, args=flags)
        page, trouble = browser.new_page(color_scheme=request.param), []
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("request", lambda sent: sent.url.endswith("index.html") or trouble.append(sent.url))
        yield page
        assert (trouble, page.locator("img").count()) == ([], 0)
        ink = page.evaluate("getComputedStyle(document.body).color")
        assert ink == ("rgb(0, 0, 0)" if request.param == "light" else "rgb(255, 255, 255)")


def test_every_game_is_replayed_and_names_and_logs_stay_text(page, tmp_path):
    def chatty(position):
        print(MARKUP)
        return position.legal_moves()[0]

    players = {MARKUP: chatty, "greedy": "greedy", "broken": lambda position: None}
    result = tournament(players, games=2, size=6, seed=1, output=tmp_path, processes=False)
    page.goto((tmp_path / "index.html").as_uri())
    for summary in page.locator("summary").all():
        summary.click()
    assert f"  {MARKUP}" in page.locator("details pre").first.inner_text()
    for number, played in enumerate(result.games):
        page.locator(f"details [data-game='{number}']").first.click()
        assert page.inner_text("#caption").startswith(f"{played.black} (Black) v {played.white}")
        for position in played.game().positions()[:-4:-1]:
            assert page.inner_text("#status").endswith(
                "Black {}, White {}.".format(*position.counts)
            )
            assert page.locator("#board circle").count() == sum(position.counts)
            page.keyboard.press("ArrowLeft")


def test_the_class_page_groups_mistakes_and_shows_each_board(page, tmp_path):
    (tmp_path / "in").mkdir()
    sources = [RIGHT, source_of("unpadded"), source_of("unpadded"), f"input(); print({MARKUP!r})"]
    for name, source in zip("abcd", sources, strict=True):
        (tmp_path / f"in/{name}.py").write_text(source)
    grade_class(tmp_path / "in", output=tmp_path / "out", groups=["formatting"], time_limit=20)
    page.goto((tmp_path / "out/index.html").as_uri())
    commonest = page.locator("tbody tr").first.inner_text().split("\t")
    assert commonest == ["The counts are not padded", "2", "b, c"]
    assert page.locator("svg").count() == 2  # The last program fails on any board.
    assert "</script><img" in page.inner_text("body")
