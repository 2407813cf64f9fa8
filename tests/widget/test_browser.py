"""The widget in real JupyterLab, in headless Chromium, on loopback.

Screenshots in both themes are left in target/screenshots.
"""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

from support import ROOT

CHROMIUM = os.environ.get("OTHELLO_CHROMIUM") or shutil.which("chromium")
pytestmark = pytest.mark.skipif(
    not CHROMIUM, reason="no browser: put chromium on the PATH, or set OTHELLO_CHROMIUM"
)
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
    "GameWidget(othello(size=4), lambda position: 1 / 0)",
    "print('Python sees', live.game.transcript())",
]


@pytest.fixture
def lab(tmp_path, theme):
    """The address of a notebook of CELLS."""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in CELLS])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, tmp_path / "board.ipynb")
    settings = tmp_path / "settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "themes.jupyterlab-settings").write_text(
        json.dumps({"theme": f"JupyterLab {theme}"})
    )
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTERLAB_WORKSPACES_DIR"]
    environment = {**os.environ, **{name: str(tmp_path / name) for name in folders}}
    environment["JUPYTERLAB_SETTINGS_DIR"] = str(tmp_path / "settings")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port, token = free.getsockname()[1], secrets.token_hex()
    options = [
        *["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"],
        *[f"--IdentityProvider.token={token}", "--LabApp.extension_manager=readonly"],
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    command = [sys.executable, "-m", "jupyterlab", *options]
    with subprocess.Popen(command, cwd=tmp_path, env=environment) as server:
        try:
            while not is_listening(port):
                assert server.poll() is None
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/lab/tree/board.ipynb?token={token}"
        finally:
            server.terminate()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def page():
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET_BROWSER)
        yield browser.new_page(viewport={"width": 1300, "height": 1900})
        browser.close()


def run_cell(page, number):
    page.locator(".jp-Notebook .jp-Cell .cm-content").nth(number).click()
    page.keyboard.press("Control+Enter")


@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_click_reply_undo_and_replay(lab, page, theme):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(lab)
    expect(page.get_by_text("| Idle")).to_be_visible()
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
    replay.get_by_role("slider").fill("1")
    expect(replay.get_by_role("status")).to_have_text("Black plays d3. White to move.")
    replay.get_by_label("Next move").click()
    expect(replay.get_by_label("c3, white")).to_be_attached()
    replay.locator(".othello-mistakes button").last.click()
    expect(replay.get_by_role("status")).to_contain_text("worse than")

    failing.get_by_label("b1, legal move").click()
    expect(failing.get_by_role("alert")).to_contain_text("ZeroDivisionError")

    page.screenshot(path=ROOT / f"target/screenshots/lab-{theme.lower()}.png")
    assert page.title() != "run"
    local = ("http://127.0.0.1:", "blob:http://127.0.0.1:", "data:")
    assert [url for url in requests if not url.startswith(local)] == []
