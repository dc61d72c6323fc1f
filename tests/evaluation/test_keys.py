import pytest

from docclust.errors import InputError
from docclust.evaluation import keys
from docclust.evaluation.mixing import TOPIC_COLUMN, mix
from docclust.evaluation.topics import MajorTopics, headings_named
from docclust.records import Record
from tests.papers import THEMES, papers
from tests.standin import StandIn


def classes(key):
    return [key.classes[label] if label >= 0 else None for label in key.labels]


def test_a_major_topic_includes_narrower_headings_and_starred_qualifiers():
    indexing = [
        ["*Otitis Media"],
        ["Gout/*drug therapy"],
        ["Gout", "*Otitis"],
        ["*Gout", "*Otitis"],
        ["Gout"],
    ]
    topics = MajorTopics(Record(mesh=mesh) for mesh in indexing)
    key = keys.from_topics(topics, ["Asthma", "Gout", "Otitis"], 5)
    assert classes(key) == ["Otitis", "Gout", "Otitis", None, None]
    assert (key.covered, key.classes) == (3, ["Gout", "Otitis"])


def test_suggested_topics_leave_out_the_search_itself():
    records = papers()
    for record in records:
        record.mesh = [heading.replace("Asthma", "*Asthma") for heading in record.mesh]
    key = keys.key_named(records, "MeSH")
    assert set(key.classes) == {heading for heading, _, _ in THEMES.values()}
    assert key.covered == 160


def test_unindexed_records_give_no_key():
    with pytest.raises(InputError, match="0 of these 2 records have any major topic"):
        keys.key_named([Record(title="a"), Record(title="b")], "mesh")


def test_a_column_as_people_type_it():
    cells = [("Decision", "Include"), ("Decision", " include"), ("decision ", "Include")]
    cells += [("Decision", "Exclude"), ("Decision", " "), ("Note", "x")]
    key = keys.key_named([Record(extra=dict([cell])) for cell in cells], "DECISION")
    assert classes(key) == ["Include"] * 3 + ["Exclude", None, None]


def test_a_field_can_be_the_key():
    records = [Record(year=2001), Record(), Record(year=2002)]
    assert classes(keys.key_named(records, "year")) == ["2001", None, "2002"]


def test_an_unknown_or_useless_column_is_explained():
    with pytest.raises(InputError, match="Choose from: theme, journal, year"):
        keys.key_named(papers(), "topic")
    with pytest.raises(InputError, match="'language' has 1"):
        keys.key_named(papers(), "language")


def test_topics_may_be_named_by_entry_terms():
    assert headings_named(["breast cancer", " GOUT", ""]) == ["Breast Neoplasms", "Gout"]
    with pytest.raises(InputError, match="“Gowt” is not a MeSH heading"):
        headings_named(["Asthma", "Gowt"])
    with pytest.raises(InputError, match="two different"):
        headings_named(["Breast Neoplasms", "breast cancer"])


def test_mixed_searches_carry_their_key(monkeypatch):
    records = papers()
    records[0].mesh.append("*Air Pollution")
    with StandIn(records) as server:
        monkeypatch.setenv("DOCCLUST_EUTILS_URL", server.url)
        mixed = mix(["glucocorticoids", "Air Pollution"], "pubmed", 100)
        with pytest.raises(InputError, match="has Gout as a major topic"):
            mix(["Gout", "Air Pollution"], "pubmed", 100)
    assert len(mixed) == 79 and records[0].pmid not in {record.pmid for record in mixed}
    key = keys.from_column(mixed, TOPIC_COLUMN)
    assert all(f"*{name}" in r.mesh for r, name in zip(mixed, classes(key), strict=True))
