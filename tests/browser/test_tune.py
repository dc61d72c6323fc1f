import re

import pytest
from playwright.sync_api import expect

from tests.browser import browsing
from tests.browser.driver import browse, go_to, search, settle, upload
from tests.papers import papers

pytestmark = pytest.mark.browser

RECOMMENDED = re.compile(r"Use \d+ clusters in Browse")


def test_without_records_the_page_leads_to_search(app, visit):
    page = visit(f"{app.url}/tune")
    expect(page.get_by_role("link", name="Go to Search")).to_be_visible()


def test_a_sweep_recommends_a_k_and_applies_it(page):
    search(page, "asthma")
    browse(page)
    go_to(page, "Tune")
    apply = page.get_by_role("button", name=RECOMMENDED)
    k = int(apply.inner_text().split()[1])
    assert k in (4, 12)  # the planted themes, or their topics
    expect(page.get_by_text(f"We recommend {k} clusters.")).to_be_visible()
    for title in ("Quality", "Stability", "Indexer agreement", "Cluster sizes"):
        expect(page.get_by_test_id("stMain")).to_contain_text(title)
    expect(page.locator(".sankey-node")).to_have_count(3 * k)
    page.reload()
    apply.click()
    page.wait_for_url("**/browse?*")
    settle(page)
    assert len(browsing.clusters(page)) == k


def test_another_k_is_shown_with_the_labels_that_browse_then_gives_it(page):
    upload(page, papers(12))
    go_to(page, "Tune")
    page.get_by_role("button", name=RECOMMENDED).wait_for()
    page.get_by_role("slider", name="Look at k").press("End")
    apply = page.get_by_role("button", name="Browse with k = 6")  # two records a cluster
    apply.wait_for()
    expect(page.locator(".sankey-node")).to_have_count(4 + 5 + 6)
    shown = [label.rstrip("…") for label in page.locator(".node-label").all_text_contents()]
    apply.click()
    page.wait_for_url("**/browse?*")
    settle(page)
    labels = [label for label, _ in browsing.clusters(page)]
    assert len(labels) == 6 and all(label.startswith(tuple(shown)) for label in labels)


def test_too_few_records_are_explained(page):
    upload(page, papers(3))
    go_to(page, "Tune")
    expect(page.get_by_text("A sweep needs four or more records")).to_be_visible()
