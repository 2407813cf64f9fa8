"""Headless Chromium, for the tests of pages and of the widget.

Each test leaves a screenshot in target/screenshots.
"""

import contextlib
import os
import shutil
import socket

import pytest
from playwright.sync_api import expect, sync_playwright

from support import ROOT

CHROMIUM = os.environ.get("OTHELLO_CHROMIUM") or shutil.which("chromium")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
HOSTILE_NAME = "</script><img src=x onerror=document.title='run'>"
DESKTOP, PHONE = {"width": 1366, "height": 768}, {"width": 390, "height": 800}
in_browser = [
    pytest.mark.slow,
    pytest.mark.skipif(not CHROMIUM, reason="put chromium on the PATH, or set OTHELLO_CHROMIUM"),
]


@contextlib.contextmanager
def new_page(name, **options):
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        page = browser.new_page(**options)
        page.set_default_timeout(60_000)
        yield page
        screenshot(page, name)
        browser.close()


def screenshot(page, name):
    page.screenshot(path=ROOT / f"target/screenshots/{name}.png")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
