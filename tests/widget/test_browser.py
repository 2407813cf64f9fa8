"""The widget in real JupyterLab and Notebook 7, in headless Chromium, on loopback.

Screenshots in both themes are left in target/screenshots.
"""

import contextlib
import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys

import nbformat
import psutil
import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect, sync_playwright

from support import ROOT, wait_for

CHROMIUM = os.environ.get("OTHELLO_CHROMIUM") or shutil.which("chromium")
needs_browser = pytest.mark.skipif(
    not CHROMIUM, reason="no browser: put chromium on the PATH, or set OTHELLO_CHROMIUM"
)
pytestmark = [needs_browser, pytest.mark.slow]
QUIET_BROWSER = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
HOSTILE_NAME = "<img src=x onerror=document.title='run'>"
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
    with socket.create_server(("127.0.0.1", 0)) as free:
        port, token = free.getsockname()[1], secrets.token_hex()
    options = [
        *["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"],
        "--ServerApp.port_retries=0",  # If another test took the port, fail rather than move.
        *[f"--IdentityProvider.token={token}", "--LabApp.extension_manager=readonly"],
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    options += [f"--{name}.expose_app_in_browser=True" for name in ("LabApp", "JupyterNotebookApp")]
    program = [sys.executable, "-m", "jupyterlab" if app == "lab" else "notebook", *options]
    with subprocess.Popen(program, cwd=tmp_path, env=environment) as server:
        try:
            wait_for(lambda: server.poll() is not None or is_listening(port), seconds=120)
            assert server.poll() is None
            route = "lab/tree" if app == "lab" else app
            yield f"http://127.0.0.1:{port}/{route}/board.ipynb?token={token}"
        finally:
            # Asked politely, it may wait for ever for a kernel that is still starting.
            for kernel in psutil.Process(server.pid).children(recursive=True):
                with contextlib.suppress(psutil.NoSuchProcess):
                    kernel.kill()
            server.kill()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def page(request):
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET_BROWSER)
        page = browser.new_page(viewport={"width": 1300, "height": 2300})
        page.set_default_timeout(60_000)
        yield page
        # It explains a failure.
        page.screenshot(path=ROOT / f"target/screenshots/{request.node.name}.png")
        browser.close()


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

    page.screenshot(path=ROOT / f"target/screenshots/{app}-{theme.lower()}.png")
    replay.get_by_role("button", name="Back to the game").click()
    expect(replay.locator(".othello-lines button")).to_contain_text(better)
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
        page.screenshot(path=ROOT / f"target/screenshots/{app}-explorer.png")

        command(page, "notebook:restart-kernel")
        page.get_by_role("dialog").get_by_role("button", name="Confirm Kernel Restart").click()
        expect(page.get_by_text("This board is dead, as its kernel")).to_be_visible()
        page.screenshot(path=ROOT / f"target/screenshots/{app}-dead.png")
        command(page, "docmanager:save")
        wait_for(lambda: "Moves: f5f4" in file.read_text())

        page.goto(address)
        wait_for_kernel(page)
        expect_pictures(page)
        page.screenshot(path=ROOT / f"target/screenshots/{app}-reopened.png")

        # A changed file has no signature, as if someone else had sent it.
        notebook = nbformat.read(file, as_version=4)
        notebook.cells[0].source += "  # Not trusted."
        nbformat.write(notebook, tmp_path / "sent.ipynb")
        page.set_viewport_size({"width": 400, "height": 2300})
        page.goto(address.replace("board.ipynb", "sent.ipynb") + "&reset")
        expect(page.get_by_text("# Not trusted.")).to_be_attached()
        expect_pictures(page)
        page.screenshot(path=ROOT / f"target/screenshots/{app}-untrusted.png")
        overflows = "all => all.map(one => one.getBoundingClientRect().right > innerWidth)"
        assert not any(page.locator("img[alt^='Othello']:visible").evaluate_all(overflows))

    page.route("**/*", lambda route: route.abort())  # An export would fetch MathJax.
    page.goto("about:blank")
    page.set_content(HTMLExporter().from_notebook_node(notebook)[0])
    expect_pictures(page)
