import re

import pytest
from playwright.sync_api import expect

from docclust.sources.export import export
from tests.browser.driver import browse, go_to, search, settle, upload_files
from tests.papers import HOSTILE_TITLE, papers
from tests.standin import Reply

pytestmark = pytest.mark.browser


def counts(page):
    page.get_by_text("Without MeSH").wait_for()
    texts = page.get_by_test_id("stMetric").all_inner_texts()
    return dict(re.split(r"\n+", text.strip()) for text in texts)


def test_a_search_shows_its_counts_translation_and_warnings(page):
    page.get_by_label("Records to take", exact=True).fill("60")
    search(page, "asthma OR zzzz")
    expected = {"Matched": "240", "Fetched": "60", "Without abstract": "3", "Without MeSH": "20"}
    assert counts(page) == expected
    expect(page.locator("code", has_text="asthma OR zzzz[All Fields]")).to_be_visible()
    expect(page.get_by_test_id("stAlert")).to_contain_text(re.compile("zzzz.*60 best", re.S))
    expect(page.get_by_role("link", name="NCBI's disclaimer")).to_be_visible()
    page.reload()
    expect(page.get_by_role("textbox", name="Query")).to_have_value("asthma OR zzzz")
    settle(page)
    assert counts(page) == expected


def test_years_and_order_reach_the_source(page, standin):
    page.get_by_label("From year").fill("2020")
    page.get_by_label("To year").fill("2021")
    page.get_by_role("combobox", name="Order").click()
    page.get_by_role("option", name="Most recent").click()
    search(page, "asthma")
    assert counts(page)["Matched"] == str(sum(paper.year in (2020, 2021) for paper in papers()))
    assert [r for r in standin.requests if r.utility == "esearch"][-1].form["sort"] == "pub_date"


def test_an_empty_query_and_no_hits_say_what_to_do(page):
    search(page, " ")
    expect(page.get_by_test_id("stAlert")).to_contain_text("query")
    search(page, "zzzz")
    expect(page.get_by_text("No records match. Check the spelling")).to_be_visible()


def test_a_slow_search_can_be_cancelled(page, standin):
    standin.faults["esearch"].append(Reply(stall=20))
    page.get_by_role("textbox", name="Query").fill("palivizumab")
    page.get_by_role("button", name="Search", exact=True).click()
    expect(page.get_by_role("progressbar")).to_be_attached()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("progressbar")).to_have_count(0)
    expect(page.get_by_role("button", name="palivizumab")).to_have_count(0)


def test_a_failing_pubmed_offers_the_library_and_an_example_is_one_click(page, standin):
    standin.faults["esearch"].extend([Reply("down", 503)] * 20)
    try:
        search(page, "dengue")
    finally:
        standin.faults.clear()
    page.get_by_role("button", name="Search the local library instead").click()
    expect(page.get_by_text("Local library read the query")).to_be_visible()
    asked = len(standin.requests)
    page.get_by_role("button", name="Breast cancer", exact=True).click()
    expect(page.locator("[data-card]").first).to_be_visible()
    assert len(standin.requests) == asked


def test_files_are_merged_reported_and_completed_on_request(page, standin):
    asked = len(standin.requests)
    files = {
        "a_*b*.ris": b"".join(export(papers(10), "ris")),
        "ids.txt": b"".join(export(papers(15), "pmids")),
    }
    upload_files(page, files)
    report = page.get_by_test_id("stAlert")
    expect(report).to_contain_text("Read 25 records, merged 10")
    expect(report).to_contain_text("a_*b*.ris")
    assert (counts(page)["Without abstract"], len(standin.requests)) == ("5", asked)
    page.get_by_role("button", name="Complete from PubMed").click()
    expect(report).to_contain_text("Completed 5 of 5")
    settle(page)
    assert counts(page)["Without abstract"] == "0"
    expect(page.get_by_role("button", name="ids.txt")).to_have_count(1)


def test_a_file_that_cannot_be_read_is_named(page):
    upload_files(page, {"paper.pdf": b"%PDF-1.7\n"})
    expect(page.get_by_test_id("stAlert")).to_contain_text("Cannot read paper.pdf")


def test_recent_work_is_reopened_and_deleted(page, app, visit):
    search(page, "wildfires")
    browse(page)
    address = page.url
    later = visit(app.url)
    later.get_by_role("button", name="wildfires").click()
    later.wait_for_url(address)
    go_to(later, "Search")
    later.get_by_role("button", name="Delete", exact=True).first.click()
    later.get_by_role("button", name="Delete for good").click()
    expect(later.get_by_role("button", name="wildfires")).to_have_count(0)
    page.reload()
    expect(page.get_by_test_id("stAlertContentError")).to_be_visible()


def test_a_query_stays_text_wherever_it_is_shown(page):
    for query in (HOSTILE_TITLE, ":smile: a -> b http://a.example :red[c] `d` &amp;"):
        search(page, f"{query} OR ozone")
        expect(page.get_by_role("heading", name=f"{query} OR ozone", exact=True)).to_be_visible()
        expect(page.get_by_role("button", name=query)).to_be_visible()
