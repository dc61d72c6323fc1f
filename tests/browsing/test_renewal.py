import pytest

from docclust.browsing import renewal
from docclust.errors import InputError
from docclust.records import Collection, Search
from docclust.sources.export import export
from docclust.sources.library import Library
from docclust.sources.search import search
from tests.papers import papers
from tests.standin import StandIn


@pytest.fixture(params=["pubmed", "library"])
def source(request):
    return request.param


@pytest.fixture
def publish(monkeypatch, tmp_path):
    """Adds records to both sources, which start with 40."""
    with StandIn([]) as server:
        monkeypatch.setenv("DOCCLUST_EUTILS_URL", server.url)

        def publishing(records):
            server.records |= {record.pmid: record for record in records}
            file = tmp_path / f"{records[0].pmid}.jsonl"
            file.write_bytes(b"".join(export(records, "jsonl")))
            Library().add([file])

        publishing(papers(40))
        yield publishing


@pytest.mark.parametrize("limit", [10, 41])
def test_only_later_papers_are_new_however_much_was_taken(source, publish, limit):
    before = search(Search("asthma", source, limit))
    had = {record.pmid for record in before}
    assert {record.pmid for record in renewal.newer(before)} <= had
    publish(papers(3, first_pmid=5000))
    after = renewal.newer(before)
    assert {record.pmid for record in after} - had == {"5000", "5001", "5002"}
    assert (after.origin.matched, after.origin.search) == (43, before.origin.search)


def test_the_rest_keeps_the_years_and_makes_the_result_whole(source, publish):
    whole = renewal.whole(search(Search("asthma", source, 5, first_year=2020)))
    assert {r.pmid for r in whole} == {r.pmid for r in papers(40) if r.year >= 2020}
    assert not whole.partial


def test_files_cannot_be_searched_again():
    with pytest.raises(InputError, match="came from files"):
        renewal.newer(Collection(papers(3)))
