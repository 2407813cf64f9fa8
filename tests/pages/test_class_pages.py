"""The pages of `grade_class` and of an assignment."""

import codecs

import pytest
from playwright.sync_api import expect

from assignment.courses import assignment_in, class_in
from browser import HOSTILE_NAME, in_browser
from othello.teaching import grade_class
from support import write_files
from teaching.mistakes import RIGHT, source_of

pytestmark = in_browser


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    sources = {
        "a": RIGHT,
        "b #1%": source_of("unpadded"),
        "c": source_of("unpadded"),
        "d": f"input(); print({HOSTILE_NAME!r})",
        "e": "input(); [][0]",
        "f": "input(); int('x')",
    }
    write_files(folder / "in", {f"{name}.py": source for name, source in sources.items()})
    grade_class(folder / "in", output=folder / "out", groups=["formatting"], time_limit=20)
    return (folder / "out/index.html").as_uri()


def mistakes_on(page):
    return [row.split("\t") for row in page.locator("#mistakes tbody tr").all_inner_texts()]


def test_mistakes_are_grouped_by_kind(page, marked):
    page.goto(marked)
    assert mistakes_on(page) == [
        ["The counts are not padded", "2", "b #1%, c"],
        ["Something else is printed", "1", "d"],
        ["It crashes with IndexError", "1", "e"],
        ["It crashes with ValueError", "1", "f"],
    ]
    assert page.locator("svg").count() == 2  # The other programs fail on any board.
    assert "</script><img" in page.text_content("body")


def test_a_failure_has_its_input_its_command_a_key_and_a_link_to_the_report(page, marked):
    page.goto(marked)
    page.get_by_label("Find a name").fill("nobody")
    expect(page.get_by_text("No name matches.")).to_be_visible()
    page.locator("#mistakes").get_by_text("b #1%").click()
    failure = page.locator(":target")
    expect(failure.locator("svg")).to_be_in_viewport()
    command = failure.locator("h3").inner_text().removeprefix("The board at the command ")
    report = failure.locator("pre").inner_text()
    assert (command in report.split(), "Output (· is a space" in report) == (True, True)
    page.locator("#marks tr[data-name='b #1%']").get_by_text("Report").click()
    expect(page.locator("body")).to_contain_text("b #1% Marked:")
    page.go_back()


def test_an_assignment_has_its_mistakes_marks_and_games(page, tmp_path):
    marks = (
        "task = 'agent'\n[limits]\nsize = 4\n[[marks]]\nagainst = 'greedy'\ngames = 2\npoints = 4"
    )
    agents = {"a.py": "position.legal_moves()[0]", "b.py": "[][0]", "c.py": "1 / 0"}
    files = {name: f"def choose(position): return {move}" for name, move in agents.items()}
    reports = assignment_in(tmp_path, marks).mark(class_in(tmp_path, files), tmp_path / "out")
    page.goto((tmp_path / "out/index.html").as_uri())
    assert mistakes_on(page) == [
        ["It raised IndexError", "1", "b"],
        ["It raised ZeroDivisionError", "1", "c"],
    ]
    scores = [f"{report.score:g}" for report in reports.values()]
    expect(page.locator("#marks tbody b")).to_have_text(scores)
    page.locator("#marks").get_by_text("b", exact=True).click()
    page.locator(":target a.chip").first.click()
    expect(page.locator("#flaw")).to_contain_text("b forfeits: raised IndexError")


def test_a_loss_points_to_its_move_and_a_forfeit_has_its_own_chip(page, tmp_path):
    marks = "task = 'agent'\n[limits]\nsize = 6\n[[marks]]\nagainst = 8\ngames = 2\npoints = 4"
    long_name = "Zoë" + "o" * 70
    agents = {f"{long_name}.py": "position.legal_moves()[0]", "b.py": "1 / 0"}
    files = {name: f"def choose(position): return {move}" for name, move in agents.items()}
    assignment_in(tmp_path, marks).mark(class_in(tmp_path, files), tmp_path / "out")
    assert (tmp_path / f"out/reports/{long_name}.txt").read_bytes().startswith(codecs.BOM_UTF8)
    page.goto((tmp_path / "out/index.html").as_uri())
    for summary in page.locator("summary").all():
        summary.click()
    expect(page.locator("details[data-name=b] .chip")).to_have_text(["F", "F"])
    page.locator("details .chip", has_text="L").first.click()
    page.get_by_role("button", name="Go to the losing move").click()
    expect(page.locator("#flaw")).to_contain_text("loses the game here")
    expect(page.locator("#board .better")).to_be_visible()
    expect(page.get_by_role("button", name="Close")).to_be_in_viewport(ratio=1)
    assert page.locator("#players strong").first.bounding_box()["height"] < 30
