"""One app, one stand-in PubMed and one Chromium for the session; a fresh profile for each test."""

import os
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driver import PATIENCE, ROOT, App, settle
from tests.papers import papers
from tests.standin import StandIn

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("the browser tests need Chromium on PATH")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        # Software WebGL, so that the map draws on a machine with no graphics card.
        chromium = playwright.chromium.launch(
            executable_path=path, args=["--enable-unsafe-swiftshader"]
        )
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def standin():
    """A PubMed that holds `papers()`, all of which match "asthma"."""
    with StandIn(papers()) as server:
        yield server


@pytest.fixture(scope="session")
def app(browser, standin, tmp_path_factory):
    with App(tmp_path_factory.mktemp("app") / "home", standin.url) as running:
        yield running


@pytest.fixture
def visit(browser):
    """Opens a URL in a new profile. The test fails if a page asks for anything from outside."""
    contexts, outside = [], []

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    def visiting(url, **options):
        context = browser.new_context(viewport={"width": 1280, "height": 720}, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE * 1000)
        context.route(_is_outside, refuse)
        page = context.new_page()
        page.goto(url)
        if url.startswith("http"):
            page.get_by_test_id("stTopNavLink").first.wait_for()
            settle(page)
        return page

    yield visiting
    for context in contexts:
        context.close()
    assert not outside


@pytest.fixture
def page(app, visit):
    """The Search page, at 1280 x 720."""
    return visit(app.url)


@pytest.fixture
def hold(tmp_path):
    """While this file exists, no linkage finishes in the app behind `slow_page`."""
    file = tmp_path / "hold"
    file.touch()
    return file


@pytest.fixture
def slow_page(hold, standin, visit, tmp_path):
    launcher = ["-P", str(ROOT / "tests/browser/held.py")]
    with App(tmp_path / "home", standin.url, launcher, HOLD=str(hold)) as running:
        yield visit(running.url)


def _is_outside(url):
    return url.startswith("http") and urlsplit(url).hostname not in ("127.0.0.1", "localhost")
