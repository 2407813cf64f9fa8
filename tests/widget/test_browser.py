"""The widget in real JupyterLab, Notebook 7 and marimo, in headless Chromium, on loopback."""

import contextlib
import json
import os
import re
import secrets
import shutil
import subprocess
import sys

import nbformat
import psutil
import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from browser import HOSTILE_NAME, free_port, in_browser, is_listening, new_page, screenshot
from support import wait_for

pytestmark = in_browser
CELLS = [
    """from othello import othello
from othello.players import GreedyPlayer
from othello.records import Record
from othello.widget import GameWidget
live = GameWidget(opponent=GreedyPlayer())
live""",
    f"""game = othello()
while not game.is_over:
    game.play(GreedyPlayer()(game.position) if game.legal_moves() else None)
GameWidget(Record(game, black={HOSTILE_NAME!r}, white="greedy"))""",
    "def agent(position): return 1 / 0\nGameWidget(othello(size=4), agent)",
    "print('Python sees', live.game.transcript())",
    "def agent(position):\n    print('I choose a1')\n    return 'a1'\nprint('It is fixed')",
]


@contextlib.contextmanager
def serving(cells, tmp_path, app, theme="Light"):
    """The address of a notebook of `cells`, in the app "lab" or "notebooks"."""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, tmp_path / "board.ipynb")
    settings = tmp_path / "settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "themes.jupyterlab-settings").write_text(
        json.dumps({"theme": f"JupyterLab {theme}"})
    )
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTERLAB_WORKSPACES_DIR"]
    folders.append("JUPYTER_DATA_DIR")  # It holds the signatures of trusted notebooks.
    folders.append("IPYTHONDIR")  # Kernels that run side by side would lock one history.
    environment = {**os.environ, **{name: str(tmp_path / name) for name in folders}}
    environment["JUPYTERLAB_SETTINGS_DIR"] = str(tmp_path / "settings")
    port, token = free_port(), secrets.token_hex()
    options = [
        *["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"],
        "--ServerApp.port_retries=0",  # If another test took the port, fail rather than move.
        *[f"--IdentityProvider.token={token}", "--LabApp.extension_manager=readonly"],
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    options += [f"--{name}.expose_app_in_browser=True" for name in ("LabApp", "JupyterNotebookApp")]
    program = [sys.executable, "-m", "jupyterlab" if app == "lab" else "notebook", *options]
    with running(program, port, cwd=tmp_path, env=environment):
        route = "lab/tree" if app == "lab" else app
        yield f"http://127.0.0.1:{port}/{route}/board.ipynb?token={token}"


@contextlib.contextmanager
def running(program, port, **options):
    with subprocess.Popen(program, **options) as server:
        try:
            wait_for(lambda: server.poll() is not None or is_listening(port), seconds=120)
            assert server.poll() is None
            yield
        finally:
            # Asked politely, it may wait for ever for a kernel that is still starting.
            for kernel in psutil.Process(server.pid).children(recursive=True):
                with contextlib.suppress(psutil.NoSuchProcess):
                    kernel.kill()
            server.kill()


@pytest.fixture
def page(request):
    with new_page(request.node.name, viewport={"width": 1300, "height": 2300}) as page:
        yield page


def run_cell(page, number):
    page.locator(".jp-Notebook .jp-Cell .cm-content").nth(number).click()
    page.keyboard.press("Control+Enter")


def wait_for_kernel(page):
    session = "window.jupyterapp?.shell.currentWidget?.sessionContext"
    page.wait_for_function(f"{session}?.isReady && {session}.kernelDisplayStatus === 'idle'")


def command(page, name):
    page.evaluate("name => { window.jupyterapp.commands.execute(name) }", name)


@pytest.fixture
def lab(tmp_path, app, theme):
    with serving(CELLS, tmp_path, app, theme) as address:
        yield address


@pytest.mark.parametrize(("app", "theme"), [("lab", "Dark"), ("notebooks", "Light")])
def test_click_reply_undo_and_replay(lab, page, app, theme):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(lab)
    wait_for_kernel(page)
    for number in range(3):
        run_cell(page, number)
        expect(page.locator(".othello-status")).to_have_count(number + 1)
    live, replay, failing = page.locator(".othello-widget").all()

    live.get_by_label("f5, legal move").click()
    expect(live.get_by_role("status")).to_have_text("White plays f4. Black to move.")
    expect(live.get_by_label("f4, white")).to_be_attached()
    live.get_by_role("button", name="Undo").click()
    expect(live.get_by_text("0 / 0")).to_be_visible()

    live.get_by_label("f5, legal move").focus()
    for key in ["ArrowLeft", "ArrowDown", "Enter"]:
        page.keyboard.press(key)
    expect(live.get_by_role("status")).to_have_text("White plays f4. Black to move.")
    page.keyboard.press("h")
    expect(live.get_by_role("status")).to_contain_text("Scores for Black")
    run_cell(page, 3)
    expect(page.get_by_text("Python sees e6f4")).to_be_visible()

    expect(replay.locator(".othello-caption")).to_contain_text(HOSTILE_NAME)
    expect(replay.get_by_role("status")).to_contain_text("Game over")
    expect(replay.locator(".othello-plot svg")).to_be_visible()
    replay.get_by_role("slider").fill("1")
    expect(replay.get_by_role("status")).to_have_text("Black plays d3. White to move.")
    replay.get_by_label("Next move").click()
    expect(replay.get_by_label("c3, white")).to_be_attached()
    replay.locator(".othello-mistakes button").last.click()
    expect(replay.get_by_role("status")).to_contain_text("In the game")
    better = re.search(r"worse than (..)", replay.get_by_role("status").inner_text())[1]
    replay.get_by_label(f"{better}, legal move").click()
    expect(replay.locator(".othello-variation")).to_contain_text(f": {better}")

    failing.get_by_label("b1, legal move").click()
    expect(failing.get_by_role("alert")).to_contain_text("ZeroDivisionError")
    run_cell(page, 4)
    expect(page.get_by_text("It is fixed")).to_have_count(2)  # The cell, and what it prints.
    failing.get_by_role("button", name="Ask again").click()
    expect(failing.get_by_role("status")).to_have_text("White plays a1. Black to move.")
    expect(failing.locator(".othello-printed")).to_have_text("I choose a1")

    screenshot(page, f"{app}-{theme.lower()}")
    replay.get_by_role("button", name="Back to the game").click()
    expect(replay.get_by_label("Kept lines")).to_contain_text(better)
    assert page.locator("img[onerror]").count() == 0
    local = ("http://127.0.0.1:", "blob:http://127.0.0.1:", "data:")
    assert [url for url in requests if not url.startswith(local)] == []


STUDY = [
    """from othello import Position, othello
from othello.explorer import Database
from othello.widget import GameWidget
database = Database(othello.from_transcript(moves) for moves in ["f5f4e3", "f5d6", "d3c5"])
GameWidget(opponent="greedy", database=database)""",
    "Position().svg(highlight='f5')",
    "database.moves('f5')",
]


def expect_pictures(page):
    """The game as it stood, and the two plain pictures."""
    expect(page.get_by_text("Moves: f5f4")).to_be_visible()
    pictures = page.locator("img[alt^='Othello board']:visible")
    expect(pictures).to_have_count(3)
    expect(pictures.first).to_have_attribute("alt", re.compile("Black 3, White 3"))
    wait_for(lambda: pictures.evaluate_all("all => all.every(one => one.naturalWidth > 0)"))
    expect(
        page.get_by_text(re.compile("model not found|Loading widget|<svg")).filter(visible=True)
    ).to_have_count(0)


@pytest.mark.parametrize("app", ["lab", "notebooks"])
def test_save_restart_reopen_and_export(app, page, tmp_path):
    file = tmp_path / "board.ipynb"
    with serving(STUDY, tmp_path, app) as address:
        page.goto(address)
        wait_for_kernel(page)
        command(page, "notebook:run-all-cells")
        page.get_by_role("button", name="Play f5").click()
        expect(page.locator(".othello-opening")).to_contain_text("Parallel Opening")
        expect(page.get_by_text("Moves: f5f4")).to_be_attached()
        expect(page.get_by_text("Moves: f5f4")).to_be_hidden()
        expect(page.get_by_text("Results for White, who is to move.")).to_be_visible()
        screenshot(page, f"{app}-explorer")

        command(page, "notebook:restart-kernel")
        page.get_by_role("dialog").get_by_role("button", name="Confirm Kernel Restart").click()
        expect(page.get_by_text("This board is dead, as its kernel")).to_be_visible()
        screenshot(page, f"{app}-dead")
        command(page, "docmanager:save")
        wait_for(lambda: "Moves: f5f4" in file.read_text())

        page.goto(address)
        wait_for_kernel(page)
        expect_pictures(page)
        screenshot(page, f"{app}-reopened")

        # A changed file has no signature, as if someone else had sent it.
        notebook = nbformat.read(file, as_version=4)
        notebook.cells[0].source += "  # Not trusted."
        nbformat.write(notebook, tmp_path / "sent.ipynb")
        page.set_viewport_size({"width": 400, "height": 2300})
        page.goto(address.replace("board.ipynb", "sent.ipynb") + "&reset")
        expect(page.get_by_text("# Not trusted.")).to_be_attached()
        expect_pictures(page)
        screenshot(page, f"{app}-untrusted")
        overflows = "all => all.map(one => one.getBoundingClientRect().right > innerWidth)"
        assert not any(page.locator("img[alt^='Othello']:visible").evaluate_all(overflows))

    page.route("**/*", lambda route: route.abort())  # An export would fetch MathJax.
    page.goto("about:blank")
    page.set_content(HTMLExporter().from_notebook_node(notebook)[0])
    expect_pictures(page)


@contextlib.contextmanager
def shown(page, cell, tmp_path):
    """The widget that `cell` makes, in Notebook 7. A second cell shows it again."""
    with serving([cell, "widget"], tmp_path, "notebooks") as address:
        page.goto(address)
        wait_for_kernel(page)
        run_cell(page, 0)
        yield page.locator(".othello-widget").first


def test_after_a_reload_the_board_warns_until_the_whole_game_can_be_saved(page, tmp_path):
    file = tmp_path / "board.ipynb"
    cell = "from othello.widget import GameWidget\nwidget = GameWidget(opponent='greedy')\nwidget"
    with shown(page, cell, tmp_path) as widget:
        widget.get_by_label("f5, legal move").click()
        expect(page.get_by_text("Moves: f5f4")).to_be_attached()
        command(page, "docmanager:save")
        wait_for(lambda: "Moves: f5f4" in file.read_text())
        page.reload()
        wait_for_kernel(page)
        widget.get_by_label("e3, legal move").click()
        warning = widget.locator(".othello-unsaved")
        expect(warning).to_contain_text(
            re.compile(r"lack the latest moves.* f5f4e3..\.", re.DOTALL)
        )
        screenshot(page, "behind")
        run_cell(page, 1)
        expect(warning).to_be_hidden()
        widget.get_by_role("slider").fill("0")
        widget.get_by_label("d3, legal move").click()
        expect(page.get_by_text("A variation was on show: d3")).to_be_attached()
        command(page, "docmanager:save")
        wait_for(lambda: "A variation was on show: d3" in file.read_text())
        assert "Moves: f5f4e3" in file.read_text()


EVERYTHING = """from othello import othello
from othello.explorer import Database
from othello.records import Record
from othello.widget import GameWidget
def a_player_with_a_name_that_is_too_long_for_one_line(position): return 1 / 0
games = [Record(othello.from_transcript(moves)) for moves in ["f5f4e3f6d3", "f5d6c3", "d3c5"]]
record = Record(othello.from_transcript("f5f4e3f6d3c5"), black="Ada " * 9, white="Bo")
player = a_player_with_a_name_that_is_too_long_for_one_line
GameWidget(record, player, side="B", database=Database(games * 400))"""
FIXED_CONTROLS = "button:not(table *, .othello-mistakes *), input, select, .othello-review"


@pytest.mark.parametrize(("width", "font"), [(1300, "13px serif"), (390, "17px monospace")])
def test_no_control_moves_and_none_loses_the_focus(page, tmp_path, width, font):
    page.set_viewport_size({"width": width, "height": 2300})
    with shown(page, EVERYTHING, tmp_path) as widget:
        page.add_style_tag(content=f".othello-widget {{ font: {font} !important }}")
        expect(widget.locator(".othello-plot svg")).to_be_visible()
        corners = "all => all.map(one => one.getBoundingClientRect()).map(box => [box.x, box.y])"
        controls, counter = widget.locator(FIXED_CONTROLS), widget.locator(".othello-counter")
        places = controls.evaluate_all(corners)

        back = widget.get_by_label("Previous move").bounding_box()
        for ply in range(5, -1, -1):
            page.mouse.click(back["x"] + 5, back["y"] + 5)
            expect(counter).to_have_text(f"{ply} / 6")
            assert controls.evaluate_all(corners) == places

        right = widget.bounding_box()["x"] + widget.bounding_box()["width"]
        table = widget.locator(".othello-explorer").bounding_box()
        assert table["x"] + table["width"] <= right <= width
        widget.get_by_role("button", name="Play f5").dblclick()
        expect(counter).to_have_text("4 / 6")
        expect(widget.get_by_role("button", name="Play d3")).to_be_focused()

        steps = [
            ("Hint", "Scores for Black"),
            ("Play from here", "Variation from move 5"),
            ("e6, legal move", "ZeroDivisionError"),
            ("Ask again", "widget.opponent = "),
            ("Make it the game", "Played on from: Ada"),
            ("Open the kept line", "Variation from move 5: d3 c5"),
            ("Back to the game", "No variation"),
        ]
        for name, words in steps:
            button = widget.get_by_role("button", name=name).element_handle()
            button.press("Enter")
            expect(widget).to_contain_text(words)
            assert button.evaluate("button => button === document.activeElement"), name
            assert controls.evaluate_all(corners) == places, name


DRILL = """from othello import othello
from othello.review import Drill, review_many
from othello.widget import GameWidget
GameWidget(Drill(review_many([othello.from_transcript("b1c1", size=4)]).puzzles()))"""


def test_a_drill_is_solved_wrongly_and_rightly_and_the_notebook_is_saved(page, tmp_path):
    with serving([DRILL], tmp_path, "lab") as address:
        page.goto(address)
        wait_for_kernel(page)
        run_cell(page, 0)
        widget, question = page.locator(".othello-widget"), page.locator(".othello-question")
        expect(question).to_have_text("Puzzle 1 of 1. Find White's best move.")
        expect(widget.get_by_role("button", name="Hint")).to_be_disabled()
        widget.get_by_label("c1, legal move").click()
        expect(question).to_contain_text("Wrong: c1 loses 24 discs. The best is a1")
        widget.get_by_label("c1, legal move").click()
        expect(widget.get_by_role("status")).to_contain_text("Black plays d")
        widget.get_by_role("button", name="Its game").click()
        expect(widget.get_by_role("status")).to_contain_text("White played c1")
        widget.get_by_role("button", name="Next puzzle").click()
        expect(question).to_contain_text("Puzzle 1 of 1, again")
        widget.get_by_label("a1, legal move").click()
        expect(question).to_contain_text("Right: a1 scores +10")
        page.keyboard.press("Control+s")
        wait_for(lambda: "This is a picture" in (tmp_path / "board.ipynb").read_text())
        widget.get_by_role("button", name="Next puzzle").click()
        expect(question).to_contain_text("You solved 0 of 1 puzzle at the first try")

        shutil.copy(tmp_path / "board.ipynb", tmp_path / "copy.ipynb")
        opening = "window.jupyterapp.commands.execute('docmanager:open', {path: 'copy.ipynb'})"
        page.evaluate(f"() => {{ {opening} }}")
        expect(page.get_by_text("This is a picture").locator("visible=true")).to_have_count(1)


MARIMO = """import marimo
app = marimo.App()
@app.cell
def _():
    import marimo as mo
    from othello.widget import GameWidget
    board = mo.ui.anywidget(GameWidget("f5d6c3d3c4f4f6f3e6e7", opponent="greedy", review=True))
    board
    return board, mo
@app.cell
def _(board, mo):
    mo.md(f"Python sees {len(board.game.history)} plies")
"""


def test_in_marimo(page, tmp_path):
    (tmp_path / "board.py").write_text(MARIMO)
    port = free_port()
    program = [sys.executable, "-m", "marimo", "run", "board.py", "--headless", f"--port={port}"]
    folders = {name: str(tmp_path) for name in ("XDG_CONFIG_HOME", "XDG_STATE_HOME")}
    environment = {**os.environ, **folders, "MARIMO_SKIP_UPDATE_CHECK": "1"}
    with running(program, port, cwd=tmp_path, env=environment):
        page.route(re.compile(r"^https://"), lambda route: route.abort())
        page.goto(f"http://127.0.0.1:{port}")
        widget = page.locator(".othello-widget")
        expect(widget.locator(".othello-plot")).to_contain_text("10 plies")
        board, panel = (
            widget.locator(f".othello-{name}").bounding_box() for name in ("board", "panel")
        )
        assert board["y"] == panel["y"]
        widget.get_by_label("d7, legal move").click()
        expect(widget.locator(".othello-plot")).to_contain_text("12 plies")
        expect(page.get_by_text("Python sees 12 plies")).to_be_visible()
        assert "[object Object]" not in widget.inner_text()
