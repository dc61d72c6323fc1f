from dataclasses import replace

import numpy as np
import pytest

from docclust.browsing.better_query import check, propose
from docclust.errors import InputError
from docclust.records import Collection, Origin, Search
from docclust.representations.corpus import Corpus
from docclust.sources.export import export
from docclust.sources.library import Library
from docclust.sources.search import search
from tests.papers import papers
from tests.standin import StandIn

NONE = np.array([], int)
ROWS = np.arange(240)
POLLUTION, OTHERS = ROWS[ROWS % 4 == 1], ROWS[ROWS % 4 != 1]


@pytest.fixture(params=["pubmed", "library"])
def collection(request, monkeypatch, tmp_path):
    """The made-up papers as the result of a search, which either source can answer again."""
    file = tmp_path / "papers.jsonl"
    file.write_bytes(b"".join(export(papers(), "jsonl")))
    Library().add([file])
    with StandIn(papers()) as server:
        monkeypatch.setenv("DOCCLUST_EUTILS_URL", server.url)
        yield Collection(papers(), Origin("asthma", Search("asthma", request.param)))


def proposed(collection, kept, dropped, starred=NONE):
    query = propose(collection, Corpus.of(collection), kept, dropped, starred)
    return replace(collection.origin.search or Search(""), query=query)


def pmids(records):
    return {record.pmid for record in records}


def test_a_gathered_theme_is_found_even_where_it_has_no_mesh(collection):
    better = proposed(collection, POLLUTION, OTHERS)
    assert better.query == '(asthma) AND ("Air Pollution"[mh] OR "air pollution"[tiab])'
    assert pmids(search(better)) == pmids(collection[row] for row in POLLUTION)


def test_a_dropped_theme_is_excluded(collection):
    better = proposed(collection, OTHERS, POLLUTION)
    assert better.query.startswith("(asthma) NOT (")
    assert pmids(search(better)) == pmids(collection[row] for row in OTHERS)


@pytest.mark.parametrize(("kept", "dropped"), [(POLLUTION, OTHERS), (OTHERS, POLLUTION)])
def test_a_star_among_the_dropped_is_never_lost(collection, kept, dropped):
    found = pmids(search(proposed(collection, kept, dropped, dropped[:1])))
    assert collection[dropped[0]].pmid in found
    assert len(found) < 200


def test_the_check_counts_at_the_source_and_rescues_stars(collection):
    edited = replace(collection.origin.search, query="ozone[tiab] OR omalizumab[tiab]")
    truly = pmids(search(edited))
    star = next(row for row in POLLUTION if collection[row].pmid not in truly)
    result = check(edited, collection, POLLUTION, OTHERS, np.array([star]))
    truly.add(collection[star].pmid)
    assert pmids(search(result.search)) == truly
    assert result.matched == len(truly)
    assert set(result.kept_lost) == {row for row in POLLUTION if collection[row].pmid not in truly}
    assert set(result.dropped_found) == {row for row in OTHERS if collection[row].pmid in truly}


def test_a_star_that_the_source_lacks_is_reported(collection):
    records = [replace(collection[1], pmid="77"), replace(collection[5], pmid=""), collection[0]]
    own = replace(collection, records=records)
    result = check(collection.origin.search, own, ROWS[:2], ROWS[2:3], ROWS[:1])
    assert (list(result.stars_lost), result.unchecked) == ([0], 1)


def test_imported_records_get_their_subject_in_place_of_a_query():
    better = proposed(Collection(papers()), POLLUTION, OTHERS)
    assert better.query.startswith('("Asthma"[mh] OR asthma[tiab]) AND ("Air Pollution"[mh]')


def test_a_star_without_a_pmid_is_kept_by_its_title():
    records = papers()
    records[0] = replace(records[0], pmid="", title='The "odd" [one] OR (two)', abstract="")
    better = proposed(Collection(records), POLLUTION, OTHERS, ROWS[:1])
    assert better.query.endswith(" OR (odd[ti])")


@pytest.mark.parametrize(
    ("records", "dropped", "message"),
    [(papers(), NONE, "Gather or drop"), (papers(1) * 240, OTHERS, "No words or headings")],
)
def test_choices_that_teach_nothing_get_a_message(records, dropped, message):
    with pytest.raises(InputError, match=message):
        proposed(Collection(records), POLLUTION, dropped)
