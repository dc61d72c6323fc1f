"""Files in which a careless reader would lose or invent records."""

import json

import pytest

from docclust.errors import InputError
from docclust.sources.export import export
from tests.papers import papers
from tests.sources.test_file_formats import load, workbook

TABLES = {
    "cells that are columns' names": "Title,Source,Excluded at\nA,Embase,\nB,PubMed,Title\nC,,Text",
    "more of them than the header has": "Title,Format,Source\nA,,\nB,Abstract,Journal\nC,,",
    "an index column": ",Title,Source\n0,A,PubMed\n1,B,Embase\n2,C,Embase",
    "a wider table joined on": "Title,Abstract\nA,x\nB,y\nTitle,Abstract,Year\nC,z,2020",
    "another order joined on": "Title,Year\nA,2020\nYear,Title\n2020,B\n2021,C",
    "a caption that is a column's name": "Summary\nID,Title\n1,A\n2,B\n3,C",
    "an index column joined on": "Title,Abstract\nA,x\n,Title,Abstract\n0,B,y\n1,C,z",
    "a caption with two names": "Title,Mine,Author,Jo\nID,Title,Abstract,Keep\n1,A\n2,B\n3,C",
    "two tiers": "Citation,,Title,Abstract\nAuthors,Title,Keep,Keep\nx,A,in,in\nx,B\nx,C",
    "a labelled caption": "Title,My review\nMade,today\nTitle,Abstract\nA,x\nB,y\nC,z",
}


@pytest.mark.parametrize("text", TABLES.values(), ids=TABLES)
def test_the_header_is_told_from_captions_and_cells(text):
    cells = {
        f"{column}{row}": cell
        for row, line in enumerate(text.splitlines(), 1)
        for column, cell in zip("ABCD", line.split(","), strict=False)
    }
    for content in (text, workbook(cells)):
        assert [record.title for record in load(content)] == ["A", "B", "C"]


def test_a_title_that_is_a_columns_name_is_a_title():
    found = load("Title,Type,Place\nA,Article,Book\nAbstracts,Meeting,Journal\nC,Article,Book")
    assert [record.title for record in found] == ["A", "Abstracts", "C"]


def test_stray_quotes_in_tab_parted_rows_swallow_nothing():
    found = load('Title\tAbstract\n"A\tx\nB\ty\nC\tsaid 5"\nD\t"two\nlines"\n')
    assert [record.abstract for record in found] == ["x", "y", 'said 5"', "two\nlines"]


@pytest.mark.parametrize("line", ["{at},{pmid}", '"{at}",{pmid}', "{at}\t{pmid}", "{pmid},2019"])
def test_row_numbers_and_years_beside_pmids_are_not_pmids(line):
    pmids = [str(31_000_000 + at) for at in range(12_000)] + ["1234"]
    text = "\n".join(line.format(at=at, pmid=pmid) for at, pmid in enumerate(pmids, 1))
    assert [record.pmid for record in load(text)] == pmids


@pytest.mark.parametrize("titles", [["A", "B"], {"0": "A", "1": "B"}])
@pytest.mark.parametrize("indent", [None, 2])
def test_json_may_hold_whole_columns(titles, indent):
    found = load(json.dumps({"title": titles, "year": [2020, 2021]}, indent=indent))
    assert [(record.title, record.year) for record in found] == [("A", 2020), ("B", 2021)]


def test_a_column_with_a_usual_name_stays_a_column_through_json_lines():
    found = list(load("Title,Abstract,Summary\nA,,my note\n"))
    assert list(load(b"".join(export(found, "jsonl")))) == found


def test_a_wrapped_abstract_and_ovids_line_breaks_are_text():
    text = "TY  - JOUR\nAB  - One.<ovid:br/>People with\nMS - a disease\nTI - A\nER  - \n"
    assert [(r.title, r.abstract) for r in load(text)] == [("A", "One. People with MS - a disease")]


@pytest.mark.parametrize("first", ["ris", "medline"])
@pytest.mark.parametrize(
    "second",
    [b"@article{a,\n title={A}\n}\n", b"PT J\nAU Doe, J\nTI A\nER\n", b"PMID,Title\n1,A", None],
)
def test_exports_of_two_kinds_in_one_file_are_refused(first, second):
    second = second or b"".join(export(papers(2), "medline" if first == "ris" else "ris"))
    with pytest.raises(InputError, match="each export as its own file"):
        load(b"".join(export(papers(2), first)) + second)


def test_and_may_part_authors():
    found = load('Title,Authors\nA,"Doe J, Roe K and Poe L"\nB,Food and Drug Administration\n')
    assert [len(record.authors) for record in found] == [3, 1]
