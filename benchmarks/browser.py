"""The running app in Chromium: from click to painted cards, and eight sessions at once.

It drives the app with the browser tests' own steps, and reads memory from Linux's /proc.
"""

import re
import shutil
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from playwright.sync_api import Locator, Page, expect, sync_playwright

from benchmarks.common import of_size, show, show_by_size, timed
from docclust.browsing.map import warm_up
from docclust.records import Collection, Origin, Record
from docclust.settings import home
from docclust.workspace import Workspace
from tests.browser import browsing
from tests.browser.driver import App, settle

NO_PUBMED = "http://127.0.0.1:9/"
PATIENCE_MS = 120_000
SESSIONS = 8

CLICK_TO_PAINT = """async (target, watched) => {
    const panels = ".st-key-cards *, .st-key-actions *";
    const hosts = () => [...document.querySelectorAll(panels)].map(e => e.shadowRoot);
    const read = () => [document, ...hosts().filter(Boolean)]
        .flatMap(root => [...root.querySelectorAll(watched)]).map(e => e.textContent).join();
    const frame = () => new Promise(requestAnimationFrame);
    const before = read(), started = performance.now();
    target.click();
    while (!read() || read() === before) {
        if (performance.now() - started > 60000) throw new Error(`${watched} did not change`);
        await frame();
    }
    await frame();
    return (performance.now() - started) / 1000;
}"""


def clicks(records: Sequence[Record], sizes: Sequence[int]) -> None:
    def measure(size: int) -> dict[str, float]:
        times = {}
        times["open: tokenise and scatter"], _ = timed(_open, page, app, of_size(records, size))
        times["then the map"], _ = timed(browsing.chart, page)
        card = browsing.cards(page).first.get_by_role("checkbox")
        times["tick a card"] = _click(page, card, "button.gather")
        browsing.tick(page, 1, 2)
        gather = browsing.gather_button(page)
        times["gather three cards"] = _click(page, gather, "[data-card] .label")
        browsing.chart(page)
        top = browsing.crumbs(page).first.get_by_role("button")
        times["go back"] = _click(page, top, "[data-card] .label")
        times["a frame while drawing a lasso"] = _drag(page)
        times["then the lasso's count"], _ = timed(expect(gather).to_be_enabled)
        settle(page)
        page.get_by_role("button", name="Pan", exact=True).click()
        times["a frame while panning"] = _drag(page)
        times["Tune, k from 2 to 30"], _ = timed(_tune, page)
        return times

    warm_up().join()
    with _page() as page:
        started = time.perf_counter()
        with App(home(), NO_PUBMED) as app:
            page.goto(app.url)
            page.get_by_role("textbox", name="Query").wait_for()
            print(f"\nFrom the start to the first page: {time.perf_counter() - started:.1f} s")
            _open(page, app, of_size(records, 500))
            browsing.chart(page)
            print(f"To the map of a search opened at once: {time.perf_counter() - started:.1f} s")
            measure(500)
            show_by_size("Seconds in the browser", sizes, measure)


def sessions(records: Sequence[Record], minutes: int) -> None:
    """Each session gathers, draws the map and starts afresh, checking that the sizes add up."""

    def session(number: int) -> int:
        rounds = 0
        with _page() as page:
            while time.monotonic() < end:
                size = 1000 + 50 * number + rounds % 50
                _open(page, app, of_size(records, size))
                before = [count for _, count in browsing.clusters(page)]
                browsing.tick(page, 0, 1)
                browsing.gather(page)
                browsing.chart(page)
                after = [count for _, count in browsing.clusters(page)]
                if (sum(before), sum(after)) != (size, sum(before[:2])):
                    raise AssertionError(f"Session {number} was shown {before}, then {after}.")
                rounds += 1
        return rounds

    def memory() -> Iterator[tuple[int, int]]:
        for minute in range(1, minutes + 1):
            if any(run.exception() for run in wait(running, 60, FIRST_EXCEPTION).done):
                return
            status = Path(f"/proc/{app.process.pid}/status").read_text()
            yield minute, int(re.findall(r"VmRSS:\s+(\d+)", status)[0]) // 1000

    with App(home(), NO_PUBMED) as app, ThreadPoolExecutor(SESSIONS) as pool:
        end = time.monotonic() + 60 * minutes
        running = [pool.submit(session, number) for number in range(SESSIONS)]
        show(f"{SESSIONS} sessions at once", ["minute", "server MB"], memory())
        if "Traceback" in (log := app.log.read_text()):
            print(log)
        rounds = sum(run.result() for run in running)
        print(f"\n{rounds} searches gathered and mapped, each with its own records.")


@contextmanager
def _page() -> Iterator[Page]:
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--enable-unsafe-swiftshader"]
        )
        page = chromium.new_page(viewport={"width": 1280, "height": 720})
        page.set_default_timeout(PATIENCE_MS)
        yield page


def _open(page: Page, app: App, records: list[Record]) -> None:
    saved = Workspace.create(Collection(records, Origin("benchmark")), "local")
    page.goto(f"{app.url}/browse?w={saved.id}")
    browsing.cards(page).first.wait_for()


def _tune(page: Page) -> None:
    page.get_by_test_id("stTopNavLink").filter(has_text="Tune").click()
    page.get_by_text("We recommend").wait_for()


def _drag(page: Page) -> float:
    """Drag round the middle of the map, a step each frame. Gives the mean time of a frame."""
    area = browsing.chart(page).locator(".nsewdrag")
    box = area.bounding_box()
    assert box
    turns = np.linspace(0, 2 * np.pi, 60)
    x = box["x"] + box["width"] * (0.5 + 0.3 * np.cos(turns))
    y = box["y"] + box["height"] * (0.5 + 0.3 * np.sin(turns))
    page.mouse.move(x[0], y[0])
    page.mouse.down()
    started = time.perf_counter()
    for point in zip(x, y, strict=True):
        page.mouse.move(*point)  # Chromium delivers a move with a frame, and then answers
    seconds = time.perf_counter() - started
    page.mouse.up()
    return seconds / len(turns)


def _click(page: Page, target: Locator, watched: str) -> float:
    settle(page)
    return target.evaluate(CLICK_TO_PAINT, watched)
