from dataclasses import replace

import lxml.html
import numpy as np
import pytest

import docclust
from docclust.records import Collection, Origin, Record, Search
from docclust.ui import report
from tests.papers import HOSTILE_TITLE, papers


@pytest.fixture(autouse=True)
def quick_map(monkeypatch):
    """UMAP has its own tests, and takes long to load."""
    rng = np.random.default_rng(0)
    monkeypatch.setattr(report, "layout", lambda space: rng.random((space.size, 2)))


def page_of(records, origin=Origin(), **options):  # noqa: B008
    collection = Collection(records, origin)
    html = report.html_report(collection, docclust.cluster(collection, **options))
    return lxml.html.fromstring(html.encode())


def test_it_records_how_it_was_made():
    search = Search("asthma", first_year=2015)
    page = page_of(papers(40), Origin("asthma", search, 90, date="2026-03-04"), k=4, seed=7)
    facts = dict(zip(page.xpath("//dt/text()"), page.xpath("//dd/text()"), strict=True))
    assert facts.items() >= {
        ("Query", "asthma"),
        ("Searched on", "2026-03-04"),
        ("Seed", "7"),
        ("MeSH edition", "2024"),
        ("Source", "PubMed, 90 matches"),
    }
    assert "split-merge" in facts["Method"]


def test_every_record_is_listed_once_as_text():
    title = f"{HOSTILE_TITLE} </script><img src=x>"
    records = [*papers(30), Record(title=title, abstract=title, doi='1/"><i>'), Record(pmid="5")]
    page = page_of(records, Origin(title))
    expected = [record.title or "(no title)" for record in records]
    assert sorted(page.xpath("//ol/li/a/text()")) == sorted(expected)
    assert not page.xpath("//img | //i | //b | //*[@src]")


def test_a_large_collection_holds_back_articles_and_says_what_it_omits(monkeypatch):
    for name, value in {"IN_PAGE": 20, "WITH_ABSTRACT": 40, "BATCH": 25}.items():
        monkeypatch.setattr(report, name, value)
    page = page_of([replace(paper, abstract=paper.title) for paper in papers()], k=4)
    held = "".join(page.xpath("//script[@type='text/html']/text()"))
    assert len(page.xpath("//ol/li")) + held.count("<li>") == 240
    assert 20 <= len(page.xpath("//ol/li")) < 24
    assert 40 <= len(page.xpath("//li/details")) + held.count("<details>") < 44
    assert "Abstracts are given for about 40 records" in page.text_content()


@pytest.mark.parametrize("records", [papers(1), papers(1) * 5, [Record(pmid="1")]])
def test_the_smallest_collections_have_a_report(records):
    assert len(page_of(records).xpath("//ol/li")) == len(records)
