"""Exports, read back by the field's libraries and by our own readers."""

import csv
import io
from dataclasses import replace

import pytest
import rispy
from Bio import Medline
from hypothesis import given
from hypothesis import strategies as st

from docclust.errors import InputError
from docclust.records import Record
from docclust.sources.export import csv_bytes, export
from docclust.sources.files import read
from tests.sources.test_file_formats import load

WHOLE = ("jsonl", "csv", "ris", "medline")
PAPER = Record(
    pmid="123",
    title="=SUM(A1) in β-cells",
    abstract='AIM: To "test"; fully.',
    mesh=["Diabetes Mellitus, Type 2/*therapy", "Humans"],
    year=2020,
    journal="Journal of Tests",
    authors=["Author AB", "van Author C Jr", "Tests, Trials and More Group"],
    pubtypes=["Journal Article", "Research Support, N.I.H., Extramural"],
    doi="10.1000/a(1);2",
    language=["eng", "fre"],
    volume="4",
    issue="1-2",
    pages="5-9",
    date="2020 May 3",
    pmcid="PMC9",
    keywords=["t(9;22)", "Humans"],
    extra={"Topic": "cells"},
)
PATH = "diabetes › Islets"


def written(records, format, paths=None):
    return b"".join(export(records, format, paths))


def test_rispy_reads_the_whole_citation():
    (entry,) = rispy.loads(written([PAPER], "ris", [PATH]).decode())
    assert entry["authors"] == ["Author, A. B.", "van Author, C., Jr", PAPER.authors[2]]
    assert entry["keywords"] == [*PAPER.mesh, *PAPER.keywords, f"Cluster: {PATH}"]
    names = "title abstract secondary_title year volume number start_page end_page doi"
    assert [entry[name] for name in [*names.split(), "accession_number"]] == [
        *(PAPER.title, PAPER.abstract, PAPER.journal),
        *("2020", "4", "1-2", "5", "9", PAPER.doi, "123"),
    ]


def test_biopython_reads_the_whole_citation():
    entry, bare = Medline.parse(
        io.StringIO(written([PAPER, Record(title="B")], "medline", [PATH, ""]).decode())
    )
    assert [entry[tag] for tag in ("PMID", "TI", "AB", "JT", "DP", "VI", "IP", "PG")] == [
        *("123", PAPER.title, PAPER.abstract, PAPER.journal),
        *("2020 May 3", "4", "1-2", "5-9"),
    ]
    assert (entry["AU"], entry["MH"], entry["AID"]) == (
        PAPER.authors,
        PAPER.mesh,
        [f"{PAPER.doi} [doi]"],
    )
    assert (entry["OT"][-1], bare["TI"]) == (f"Cluster: {PATH}", "B")


@pytest.mark.parametrize("format", WHOLE)
def test_we_read_it_back_with_its_cluster(format):
    expected = replace(PAPER, extra={"Topic": "cells", "cluster": PATH})
    assert list(load(written([PAPER], format, [PATH]))) == [expected]
    assert "cluster" not in PAPER.extra


TEXT = st.text(
    st.sampled_from(list("ab Z1é中=+-@'\";,\\{}[]<|"))
    | st.characters(categories=("L", "N", "P", "S")),
    max_size=25,
).map(lambda text: " ".join(text.split()))
ITEMS = st.lists(TEXT.filter(bool), max_size=3)
RECORDS = st.builds(
    Record,
    title=TEXT.map(lambda text: f"{text} title".strip()),
    abstract=TEXT.map(lambda text: f"{text} text".strip()),
    journal=TEXT,
    mesh=ITEMS,
    keywords=ITEMS,
    pubtypes=ITEMS,
    authors=st.lists(st.from_regex(r"[A-Z][a-zé]{1,5} [A-Z]{1,3}", fullmatch=True), max_size=3),
    pages=st.from_regex(r"(e?[0-9]{1,4}(-[0-9]{1,3})?)?", fullmatch=True),
    extra=st.dictionaries(st.sampled_from(["Topic", "=x", 'a "b"']), TEXT.filter(bool)),
)


@given(st.lists(RECORDS, min_size=1, max_size=3))
@pytest.mark.parametrize("format", WHOLE)
def test_any_records_come_back_whole(format, records):
    assert list(load(written(records, format))) == records


@pytest.mark.parametrize("format", ["ris", "medline"])
def test_a_line_break_cannot_forge_a_record(format):
    forged = "A\nER  - \n\nTY  - JOUR\r\nPMID- 9\u2028TI  - B"
    (record,) = load(written([Record(title=forged)], format))
    assert (record.pmid, record.title.split()) == ("", forged.split())


def test_csv_suits_excel():
    content = csv_bytes(["=name"], [["=1+1"], [" @x"], ["\tx"], ["-2 mg"], [-2.5], ["é"]])
    assert content.decode() == "\ufeff'=name\r\n'=1+1\r\n' @x\r\n'\tx\r\n'-2 mg\r\n-2.5\r\né\r\n"
    (row,) = csv.DictReader(written([PAPER], "csv").decode("utf-8-sig").splitlines())
    assert (row["title"], row["pages"]) == (f"'{PAPER.title}", "5–9")


def test_an_imported_cluster_column_is_not_overwritten():
    (record,) = load(written([Record(title="A", extra={"cluster": "mine"})], "csv", [PATH]))
    assert record.extra == {"cluster": PATH, "imported cluster": "mine"}


def test_pmids():
    assert written([PAPER, Record(title="B")], "pmids") == b"123\n"
    with pytest.raises(InputError, match="None of these"):
        export([Record(title="B")], "pmids")


@pytest.mark.parametrize("format", WHOLE)
def test_the_public_exports_come_back_whole(shared, format):
    for path in (shared / "data" / "exports").glob("*_*"):
        records = list(read(path))
        for before, after in zip(records, load(written(records, format)), strict=True):
            if format == "medline":  # whose one tag holds both the date and the year
                after.date = before.date
            assert after == before, path.name
