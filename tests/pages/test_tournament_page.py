import sys
from urllib.parse import quote, unquote

import pytest
from playwright.sync_api import expect

from browser import DESKTOP, HOSTILE_NAME, in_browser
from othello import square_name
from othello._games.own_games import by_address
from othello.arena import tournament
from othello.players import RandomPlayer
from othello.teaching import Assignment
from support import csv_rows, write_files

pytestmark = in_browser
FIRST = "position.legal_moves()[0]"
AGENTS = {
    "sound.py": f"def choose(position): return {FIRST}",
    "illegal.py": f"def choose(position): return {FIRST} if sum(position.counts) < 12 else 'c3'",
    "unbuilt.c": "int main( {",
    "unmarked.odd": "?",
}


def chatty(position):
    print(HOSTILE_NAME)
    return position.legal_moves()[0]


@pytest.fixture(scope="module")
def event(tmp_path_factory):
    folder = tmp_path_factory.mktemp("event")
    players = {HOSTILE_NAME: chatty, "greedy": "greedy", "broken": lambda position: None}
    result = tournament(players, games=4, size=6, seed=1, output=folder, processes=False)
    return result, (folder / "index.html").as_uri()


@pytest.fixture(scope="module")
def large_event(tmp_path_factory):
    folder = tmp_path_factory.mktemp("large")
    players = {f"Student numbér {number}": RandomPlayer(number) for number in range(10, 50)}
    tournament(players, games=2, size=4, seed=1, output=folder, processes=False)
    return (folder / "index.html").as_uri()


@pytest.fixture(scope="module")
def a_class(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    write_files(folder / "in", AGENTS)
    write_files(folder, {"odd.toml": '[odd]\nendings = [".odd"]\nrun = "no-such-tool {main}"'})
    keys = {"limits": {"games": 2, "size": 6}, "submission": {"languages": folder / "odd.toml"}}
    assignment = Assignment(task="agent", seed=1, marks=[{"against": "class", "points": 9}], **keys)
    return assignment.mark(folder / "in", folder / "out"), folder / "out"


def expect_position(page, position):
    expect(page.locator("#players strong")).to_have_text(list(map(str, position.counts)))
    expect(page.locator("#board circle")).to_have_count(sum(position.counts))


def test_every_game_is_replayed_and_names_and_logs_stay_text(page, event):
    result, address = event
    page.goto(address)
    for summary in page.locator("summary").all():
        summary.click()
    assert f"  {HOSTILE_NAME}" in page.locator("details pre").first.inner_text()
    for name, played in by_address(result.games).items():
        page.locator(f"details a[href='#game={quote(name)}']").first.click()
        expect(page.locator("#number")).to_have_text(name)
        expect(page.locator("#players .name")).to_have_text([played.black, played.white])
        for position in played.game().positions()[:-4:-1]:
            expect_position(page, position)
            page.keyboard.press("ArrowLeft")
        page.keyboard.press("Escape")
        page.wait_for_url(address)


def test_the_address_names_the_game_and_the_ply(page, event):
    result, address = event
    game, name = result.games[2].game(), list(by_address(result.games))[2]
    assert name.startswith(f"{result.games[2].black} v {result.games[2].white} after ")
    address = address.replace("index.html", "public/index.html")
    page.goto(f"{address}#game={quote(name)}")
    page.get_by_label("Previous move").click()
    assert unquote(page.url) == f"{unquote(address)}#game={name}&ply={len(game.history) - 1}"
    page.reload()
    expect_position(page, game.positions()[-2])
    page.goto(f"{address}#game=13")
    expect(page.get_by_role("alert")).to_have_text("This page has no game 13.")
    expect(page.locator("#board")).to_be_hidden()


def test_a_cell_leads_to_every_game_of_its_pair(page, event):
    result, address = event
    page.goto(address)
    names = list(by_address(result.games))
    page.locator(f"#cross a[href='#game={quote(names[0])}']").first.click()
    links = page.locator("#rematches a")
    expect(links).to_have_count(4)
    links.last.click()
    expect_position(page, result.games[3].game().position)
    page.get_by_role("button", name="Close").click()
    page.wait_for_url(address)
    page.go_forward()
    expect(page.locator("#number")).to_have_text(names[3])


def test_a_large_table_keeps_its_names_and_its_place(page, large_event):
    page.goto(large_event)
    box, cell = page.locator(".cross"), page.locator("#cross a").last
    if page.viewport_size == DESKTOP:
        assert "1½" in box.inner_text()
        assert box.evaluate("box => box.scrollWidth <= box.clientWidth")
    box.evaluate("box => { box.scrollIntoView(); box.scrollTo(1e5, 1e5) }")
    expect(page.locator("#cross thead th").last).to_be_in_viewport(ratio=0.9)
    expect(page.locator("#cross tbody th").last).to_be_in_viewport(ratio=0.9)
    place = cell.bounding_box()
    for leave in (page.get_by_role("button", name="Close").click, page.go_back):
        cell.click()
        expect(page.locator("#board")).to_be_in_viewport(ratio=1)
        for _ in range(3):
            page.keyboard.press("ArrowLeft")
        leave()
        page.wait_for_url(large_event)
        expect(page.locator("#board")).to_be_hidden()
        assert cell.bounding_box() == place

    page.get_by_label("Find a name").fill("NUMBER 42")
    expect(page.locator("[data-name]:visible")).to_have_count(3)


def test_the_page_has_the_marks_and_tells_who_has_none(page, a_class):
    _, folder = a_class
    page.goto((folder / "index.html").as_uri())
    expect(page.locator(".notice").first).to_contain_text("This page is private")
    expect(page.locator("div.notice")).to_contain_text("unmarked: no-such-tool is not installed")
    lines = page.locator("#standings tbody tr").all()
    rows = [line.locator("th, td").all_inner_texts() for line in lines]
    marks = {row["name"]: row for row in csv_rows(folder / "marks.csv") if row["score"]}
    assert {row[0]: row[1] for row in rows} == {name: row["score"] for name, row in marks.items()}
    assert (rows[-1][0], rows[-1][-1], "±" in rows[0][-1]) == ("unbuilt", "none", True)


def test_the_replay_shows_the_opening_and_an_illegal_move_for_what_they_are(page, a_class):
    reports, folder = a_class
    played = reports["illegal"].marks[0].games[0]
    page.goto(f"{(folder / 'index.html').as_uri()}#game={quote(*by_address([played]))}")
    expect(page.locator("[data-square=c3] .wrong")).to_be_visible()
    expect(page.locator("#flaw")).to_contain_text("illegal forfeits: returned 'c3'")
    fourth, fifth = map(square_name, played.game().history[3:5])
    page.locator("#slider").fill("4")
    expect(page.locator("#status")).to_contain_text(f"{fourth} is part of the given opening")
    expect(page.locator(".wrong")).to_have_count(0)
    page.get_by_label("Next move").click()
    expect(page.locator("#status")).to_have_text(f"Black played {fifth}.")


def test_the_report_on_the_page_tells_of_each_bug_once(page, tmp_path):
    (tmp_path / "crash.py").write_text("import sys\nprint({}[input()])")

    def slow(position):
        while sum(position.counts) > 12:
            pass
        return position.legal_moves()[0]

    players = {
        "slow": slow,
        "lookup": lambda position: {}[position],
        "taken": lambda position: "c3",
        "program": f"run:{sys.executable} {tmp_path / 'crash.py'}",
    }
    options = {"games": 8, "size": 6, "seed": 1, "seconds_per_move": 0.5}
    tournament(players, against={"greedy": "greedy"}, output=tmp_path / "out", **options)
    page.goto((tmp_path / "out/index.html").as_uri())
    reports = dict(zip(players, page.locator("details pre").all_text_contents(), strict=True))
    for name, report in reports.items():
        assert report.count("Forfeited") == report.count("Forfeited 8 games") == 1, name
        assert report.count("Traceback") == (name != "taken"), name
    longest = reports["slow"].partition(" s for the longest move")[0].rpartition("at least ")[2]
    assert float(longest) >= 0.5
