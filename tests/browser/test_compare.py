import csv
import io

import pytest
from playwright.sync_api import expect

from docclust.records import Record
from tests.browser import browsing
from tests.browser.driver import go_to, search, settle, upload
from tests.papers import papers

pytestmark = pytest.mark.browser

HEADER_HEIGHT, ROW_HEIGHT = 35, 30


@pytest.fixture
def asthma(page):
    search(page, "asthma")
    go_to(page, "Compare")
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def rows(page, table=0):
    """The rows that a table offers to screen readers."""
    return page.get_by_test_id("stDataFrame").nth(table).locator("tbody tr")


def finished(page, count):
    expect(rows(page)).to_have_count(count)
    expect(page.get_by_role("button", name="Cancel")).to_have_count(0)
    settle(page)


def headers(page):
    return page.get_by_test_id("stDataFrame").first.locator("th").all_text_contents()


def downloaded(page):
    with page.expect_download() as download:
        page.get_by_test_id("stDownloadButton").get_by_role("button").click()
    return list(csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig"))))


def pick(page, label, *options):
    box = page.get_by_role("combobox", name=label)
    for option in options:
        box.click()
        box.fill(option)
        page.get_by_role("option", name=option).last.click()
        page.keyboard.press("Escape")
        settle(page)


def test_an_ordinary_search_is_compared_without_a_key(asthma):
    press(asthma, "Compare")
    finished(asthma, 4)
    assert headers(asthma)[2:6] == [
        "Silhouette ↑",
        "Stability ↑",
        "Indexer agreement ↑",
        "Balance ↑",
    ]
    table = downloaded(asthma)
    assert [row["runs"] for row in table] == ["1", "5", "1", "5"]
    best = max(range(4), key=lambda at: float(table[at]["silhouette"]))
    expect(rows(asthma).nth(best).locator("td").nth(2)).to_contain_text("★")
    asthma.get_by_text("All metrics").click()
    expect(asthma.locator(".js-plotly-plot")).to_have_count(6)
    asthma.reload()
    finished(asthma, 4)


def test_words_against_mesh_on_two_maps_and_as_a_flow(asthma):
    browsing.choose(asthma, "Answer key", "Major MeSH topics")
    expect(asthma.get_by_text("The key covers 160 of 240 records, in 4 classes.")).to_be_visible()
    press(asthma, "Words against MeSH")
    finished(asthma, 8)
    assert headers(asthma)[2] == "Misclassification ↓"
    expect(rows(asthma, 1)).to_have_count(4)
    expect(rows(asthma, 1).first).to_contain_text("(0.000 → ")
    asthma.get_by_role("tab", name="Two maps").click()
    expect(asthma.locator(".js-plotly-plot .point")).to_have_count(2 * 240)
    asthma.get_by_role("tab", name="Flow").click()
    expect(asthma.locator(".sankey-node")).to_have_count(8)


def test_a_column_is_the_key_and_a_row_opens_in_browse(page):
    upload(page, papers())
    go_to(page, "Compare")
    browsing.choose(page, "Answer key", "A column")
    expect(page.get_by_text("The key covers 240 of 240 records, in 4 classes.")).to_be_visible()
    press(page, "Compare")
    finished(page, 4)
    table = page.get_by_test_id("stDataFrame").first
    place = {"x": table.bounding_box()["width"] - 45, "y": HEADER_HEIGHT + 3.5 * ROW_HEIGHT}
    table.hover(position=place)
    table.click(position=place, delay=100)
    page.wait_for_url("**/browse?*")
    settle(page)
    expect(page.get_by_role("combobox", name="Algorithm")).to_have_value("K-means")
    assert [size for _, size in browsing.clusters(page)] == [60] * 4


def test_topic_searches_are_mixed_into_a_search_with_a_key(asthma):
    browsing.choose(asthma, "Answer key", "A mix of topic searches")
    pick(asthma, "Topics to mix", "air pollution", "Glucocorticoids")
    press(asthma, "Fetch and mix")
    expect(asthma.get_by_text("The key covers 80 of 80 records, in 2 classes.")).to_be_visible()
    press(asthma, "Compare")
    finished(asthma, 4)
    assert float(downloaded(asthma)[0]["misclassification"]) == 0


def test_a_refusal_does_not_stop_the_rest(page):
    upload(page, [Record(title=f"{name} zzyzx") for name in ("qqqx", "wwwx") * 10])
    go_to(page, "Compare")
    press(page, "Words against MeSH")
    expect(page.get_by_text("Too few records have a term")).to_have_count(4)
    finished(page, 4)


def test_cancelling_keeps_what_has_finished(slow_page):
    page = slow_page
    search(page, "asthma")
    go_to(page, "Compare")
    pick(page, "Methods", "Average link")
    press(page, "Words against MeSH")
    rows(page).first.wait_for(state="attached")
    press(page, "Cancel")
    expect(page.get_by_text("Cancelled. What had finished is shown.")).to_be_visible()
    settle(page)
    assert 0 < len(downloaded(page)) < 10
