"""Real Chromium against the real server."""

import os

import pytest
from playwright.sync_api import sync_playwright

from tests.network import Signal
from tests.programs import program
from tests.servers import Server, fresh_database

BROWSERS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"]


@pytest.fixture(scope="module")
def browser_flags():
    return []


@pytest.fixture(scope="module")
def browser(browser_flags):
    path = program(*BROWSERS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=browser_flags)


def _served(tmp_path_factory):
    with fresh_database(os.environ.get("DATABASE_URL")) as env:
        server = Server(tmp_path_factory.mktemp("site") / "data", env=env)
        yield server
        server.stop()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    yield from _served(tmp_path_factory)


@pytest.fixture(scope="module")
def own_site(tmp_path_factory):
    """For tests that change what every visitor sees, such as by appointing a curator."""
    yield from _served(tmp_path_factory)


@pytest.fixture
def visit(browser, site):
    """Opens a page in a browser profile of its own. A script error fails the test."""
    contexts, errors = [], []

    def open_page(url="/", width=390, locale="en", **options):
        options.setdefault("base_url", site.url)
        viewport = {"width": width, "height": 800}
        context = browser.new_context(viewport=viewport, locale=locale, **options)
        context.set_default_timeout(10_000)
        context.on("weberror", lambda error: errors.append(error.error.message))
        context.on("console", lambda m: "Content Security" in m.text and errors.append(m.text))
        contexts.append(context)
        page = context.new_page()
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def phone(visit, site):
    """A page behind a `signal` of its own, which starts without lag."""
    signals = []

    def open_page(url="/", **options):
        signals.append(Signal(site.port, lag=0))
        page = visit(url, base_url=signals[-1].url, **options)
        page.signal = signals[-1]
        return page

    yield open_page
    for signal in signals:
        signal.close()
