import os

import pytest
from playwright.sync_api import sync_playwright

from consensus.reports.html.report import render
from tests.browser import chromium
from tests.browser.example import reviewed


@pytest.fixture(scope="session")
def example():
    return reviewed()


# Not for the session: while Playwright is open its event loop runs, and no other test can start one.
@pytest.fixture(scope="module")
def browser(example):
    """`example` needs an event loop of its own, so it goes first."""
    if not chromium.executable():
        stop = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        stop("No Chromium or Chrome on PATH: install one, or set CHROMIUM to its path.")
    with sync_playwright() as playwright, chromium.launch(playwright) as running:
        yield running


@pytest.fixture
def show(browser, tmp_path):
    """Opens a result's report from a file. The page gains `asked`, its requests, and `logged`."""
    with browser.new_context(offline=True) as context:

        def opened(result, width=1280, height=800, edit=str, **media):
            path = tmp_path / "report.html"
            path.write_text(edit(render(result)))
            page = context.new_page()
            page.asked, page.logged = [], []
            page.on("request", lambda request: page.asked.append(request.url))
            page.on("console", lambda message: page.logged.append(message.text))
            page.set_viewport_size({"width": width, "height": height})
            page.emulate_media(**media)
            page.goto(path.as_uri())
            return page

        yield opened
