from collections import Counter

import numpy as np
import pytest

from docclust.browsing.fields import Fields, Filters
from docclust.browsing.finding import commonest_concepts, find, in_order, similar
from docclust.records import Record
from tests.browsing.workspaces import started
from tests.papers import papers

RECORDS = [
    Record(title="Anosmia after infection", year=2021, authors=["Müller A"]),
    Record(title="Loss of smell", abstract="A long-term (c++) study.", year=2023),
    Record(title="Smelling salts and the long road", pmid="777"),
    Record(title="Gastroenteritis in β cells", year=1999),
]


def test_filters_and_counts_agree_with_plain_loops():
    records = papers()
    fields, rows = Fields(records), np.arange(10, 200)
    kept = fields.passing(rows, Filters((2017, 2021), ("Review",), ("eng",), True))
    assert kept.tolist() == [
        row
        for row in rows
        if 2017 <= (r := records[row]).year <= 2021 and "Review" in r.pubtypes and r.abstract
    ]
    authors = fields.authors.commonest(rows)
    assert authors == Counter(name for row in rows for name in records[row].authors)
    assert list(authors.values()) == sorted(authors.values(), reverse=True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("SMELL", [1, 2]),
        ("smell* AND long", [1, 2]),
        ('"long term"', [1]),
        ("loss of smell", [0, 1]),
        ("salts OR infection", [0, 2]),
        ("enteritis", []),
        ("(c++)", [1]),
        ("müller", [0]),
        ("β", [3]),
        ("777", [2]),
        ('"', []),
        ("\\", []),
    ],
)
def test_finding(text, expected):
    assert find(started(RECORDS), text).tolist() == expected


def test_orders():
    view = started(RECORDS, k=1)
    assert in_order(view, view.rows, "Newest").tolist() == [1, 0, 3, 2]
    assert in_order(view, view.rows, "Oldest").tolist() == [3, 0, 1, 2]
    assert in_order(view, view.rows, "Title").tolist() == [0, 3, 1, 2]
    assert in_order(view, view.rows, "Best fit", "long")[:2].tolist() == [2, 1]
    view = started()
    records, fit = view.workspace.collection, view.grouping.fit
    keys = [(bool(records[r].abstract), fit[r]) for r in in_order(view, view.rows, "Best fit")]
    assert keys == sorted(keys, reverse=True)


def test_similar_articles_share_the_topic_and_leave_out_the_article_itself():
    found = similar(started().workspace, 5)
    assert len(found) == 5 and 5 not in found and set(found % 12) == {5}


def test_concepts_are_counted_by_record_within_a_facet():
    counts = commonest_concepts(started().workspace, np.arange(240), "drugs", 30)
    mentions = sum("omalizumab" in (r.title + r.abstract).lower() for r in papers())
    assert counts["Omalizumab"] == mentions and "Asthma" not in counts
