"""What follows browsing: a better query, new papers, the rest of a result, and the report."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.browser.browsing import clusters, crumbs, export, gather, press, tab, tick
from tests.browser.driver import browse, search, settle, upload
from tests.papers import HOSTILE_TITLE, papers

pytestmark = pytest.mark.browser


def total(page):
    return sum(size for _, size in clusters(page))


def test_a_better_query_is_checked_and_run_in_one_click(page):
    search(page, "asthma")
    browse(page)
    size = clusters(page)[0][1]
    tick(page, 0)
    gather(page)
    tab(page, "Better query")
    press(page, "Propose a better query")
    expect(page.get_by_label("Proposed query")).to_have_value(re.compile(r"\(asthma\) AND .*tiab"))
    counts = page.get_by_test_id("stMetricValue").filter(visible=True)
    expect(counts).to_have_count(3)
    matches, kept, _ = counts.all_inner_texts()
    assert kept == f"{size} of {size}"
    assert size <= int(matches) <= 60

    page.get_by_label("Proposed query").fill("zzzz")
    press(page, "Check again")
    expect(page.get_by_text(f"It would lose {size} kept records")).to_be_visible()

    page.get_by_label("Proposed query").fill("monoclonal")
    before = page.url
    press(page, "Run this query")
    expect(page).not_to_have_url(before)
    expect(page.get_by_role("navigation", name="Trail")).to_contain_text("monoclonal")
    assert total(page) == 60


def test_new_papers_join_the_clusters_as_they_stand(page, standin, monkeypatch):
    search(page, "asthma")
    browse(page)
    labels = [label for label, _ in clusters(page)]
    press(page, "Check for new papers")
    expect(page.get_by_text("No new papers since")).to_be_visible()
    later = {paper.pmid: paper for paper in papers(4, first_pmid=9000)}
    monkeypatch.setattr(standin, "records", standin.records | later)
    press(page, "Check for new papers")
    expect(page.locator("[data-card] .badge.new")).to_have_count(4)
    assert ([label for label, _ in clusters(page)], total(page)) == (labels, 244)


def test_the_rest_of_a_result_is_fetched_from_the_timeline(page):
    page.get_by_label("Records to take", exact=True).fill("100")
    search(page, "asthma")
    browse(page)
    tab(page, "Timeline")
    press(page, "Fetch the rest (140)")
    expect(page.get_by_role("button", name="Fetch the rest")).to_have_count(0)
    expect(crumbs(page).last).to_have_text("Regrouped(240)")
    settle(page)
    assert total(page) == 240


def test_the_report_opens_alone_and_keeps_titles_as_text(page, visit, tmp_path):
    records = papers(3100)
    title = f"{HOSTILE_TITLE} </script><img src=x>"
    upload(page, [replace(record, title=f"{title} {record.title}") for record in records])
    browse(page)
    shown = clusters(page)
    file = tmp_path / "report.html"
    file.write_text(export(page, "HTML report"), "utf-8")

    report = visit(file.as_uri(), offline=True)
    expect(report.locator("#map .annotation").first).to_be_visible()
    expect(report.locator("#hierarchy .slice").first).to_be_visible()
    assert report.locator(".cluster strong").all_inner_texts() == [label for label, _ in shown]
    first = report.locator(".cluster").first
    first.locator("summary").first.click()
    first.get_by_role("button", name="Show more articles").click()
    expect(first.locator("li")).to_have_count(shown[0][1])
    expect(first.locator("li").last).to_contain_text(title)
    expect(report.locator("img")).to_have_count(0)
