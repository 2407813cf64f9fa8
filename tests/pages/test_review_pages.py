import random

import pytest
from playwright.sync_api import expect

from browser import HOSTILE_NAME, in_browser
from othello import othello, square_name
from othello.records import Record
from othello.review import review, review_many
from support import random_game

pytestmark = in_browser
QUICK = {"depth": 4, "exact_empties": 12}
GAME = random_game(random.Random(4))


def opened(page, judged, folder):
    (folder / "page.html").write_text(judged.html(), encoding="utf-8")
    page.goto((folder / "page.html").as_uri())


def expect_mistake(page, game, verdict):
    """The position before it, with both moves and the expected line."""
    before = game.positions()[verdict.ply - 1]
    expect(page.locator("#counter")).to_have_text(f"{verdict.ply - 1} / {len(game.history)}")
    expect(page.locator("#board circle:not(.better)")).to_have_count(sum(before.counts))
    expect(page.locator(f"[data-square={square_name(verdict.move)}] .wrong")).to_be_in_viewport()
    expect(page.locator(f"[data-square={square_name(verdict.best)}] .better")).to_be_in_viewport()
    line = " ".join(map(square_name, [verdict.best, *verdict.line[:2]]))
    expect(page.locator("#flaw")).to_contain_text(f"The expected line was {line}")


def test_a_mistake_is_shown_before_it_is_made_and_the_plot_follows(page, tmp_path):
    judged = review(Record(GAME, black=HOSTILE_NAME), **QUICK)
    (worst,) = judged.worst(1)
    opened(page, judged, tmp_path)
    assert page.title() == f"{HOSTILE_NAME} (Black) v White"
    page.locator("p", has_text="The worst move").get_by_role("link").click()
    expect_mistake(page, GAME, worst)
    page.reload()
    expect_mistake(page, GAME, worst)

    page.get_by_label("Next move").click()
    dot = page.locator("#plot circle").first
    assert dot.locator("title").text_content() == str(worst)
    assert page.locator("#plot .cursor").evaluate("line => line.getBBox().x") == pytest.approx(
        float(dot.get_attribute("cx")), abs=0.1
    )
    expect(page.locator("#plot").get_by_text("worst")).to_be_visible()
    dot.click(force=True)
    expect_mistake(page, GAME, worst)
    page.locator("[data-plot]").click(position={"x": 1, "y": 2})
    assert page.url.endswith("#game=1&ply=0")


def test_the_captions_say_only_what_is_known(page, tmp_path):
    unknown = {"black": "?", "white": "?", "event": "?", "date": "2026.??.??"}
    wiped_out = Record(othello.from_transcript("d3c3b3d2e1d6d7e3f4"), **unknown)
    opened(page, review(wiped_out, **QUICK), tmp_path)
    assert "?" not in page.inner_text("body")
    expect(page.locator("#players .name")).to_have_text(["Black", "White"])
    expect(page.locator("#result")).to_have_text("Black wins 64-0")
    expect(page.locator("#caption")).to_have_text("2026")
    expect(page.locator("#status")).to_have_text("Black played f4. The game is over.")


def test_a_season_opens_its_worst_move(page, tmp_path):
    season = review_many([random_game(random.Random(5)), GAME], **QUICK)
    ((judged, worst),) = season.worst(1)
    opened(page, season, tmp_path)
    page.get_by_role("link", name=worst.with_result()).first.click()
    expect_mistake(page, judged.record.game(), worst)
