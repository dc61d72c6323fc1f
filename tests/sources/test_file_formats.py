"""Each format, on small made-up files and on the public exports."""

import csv
import gzip
import io
import zipfile

import pytest

from docclust.records import Record
from docclust.sources.files import read, read_uploads
from docclust.sources.formats import values
from docclust.sources.formats.jsonl import from_dict, to_dict


def load(content):
    data = content.encode() if isinstance(content, str) else content
    return read_uploads([("export.dat", io.BytesIO(data))])


def article(pmid, title, version=1):
    return (
        f'<PubmedArticle><MedlineCitation><PMID Version="{version}">{pmid}</PMID><Article>'
        f"<ArticleTitle>{title}</ArticleTitle></Article></MedlineCitation></PubmedArticle>\n"
    )


def xml(*parts):
    return f"<PubmedArticleSet>\n{''.join(parts)}</PubmedArticleSet>\n"


def workbook(cells):
    """The least .xlsx that holds these cells, by address."""
    main = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    links = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    rows = "".join(
        f'<row r="{address.lstrip("ABCDFX")}"><c r="{address}"'
        + (f' t="inlineStr"><is><t>{v}</t></is>' if isinstance(v, str) else f"><v>{v}</v>")
        + "</c></row>"
        for address, v in cells.items()
    )

    def relation(kind, target):
        return (
            '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
            f'<Relationship Id="r1" Type="{links}/{kind}" Target="{target}"/></Relationships>'
        )

    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("_rels/.rels", relation("officeDocument", "xl/workbook.xml"))
        archive.writestr("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/a.xml"))
        archive.writestr(
            "xl/workbook.xml",
            f'<workbook xmlns="{main}" xmlns:r="{links}"><sheets>'
            '<sheet name="Hits" sheetId="1" r:id="r1"/></sheets></workbook>',
        )
        archive.writestr(
            "xl/worksheets/a.xml",
            f'<worksheet xmlns="{main}"><sheetData>{rows}</sheetData></worksheet>',
        )
    return file.getvalue()


TITLE = "Café spots in Sjögren’s disease."
SAME_PAPER = {
    "medline": "PMID- 123\nDP  - 2020\nVI  - 4\nPG  - 5-9\nTI  - Café spots in\n      Sjögren’s "
    "disease.\nAU  - Author A\nAU  - Author B\nAID - 10.1000/x [doi]\n",
    "ris": f"1.\nTY  - JOUR\nDB  - Ovid MEDLINE(R)\nID  - 123\nT1  - {TITLE}\nA1  - Author, A.\n"
    "A1  - Author B.\nY1  - 2020//\nVL  - 4\nSP  - 5\n EP  - 9\n"
    "DO  - https://doi.org/10.1000/x\nER  -\n",
    "csv": "My search\n\nPubMed ID;Article Title;Authors;Year;Volume;Page start;Page end;DOI\n;;;\n"
    f"123.0;{TITLE};Author A, Author B.;2020;4;5;9;10.1000/x\n",
    "pubmed csv": f'PMID,Title,Authors,Citation,Journal/Book\n123,{TITLE},"Author A, Author B.",'
    "J Tests. 2020 May;4(1):5-9. doi: 10.1000/x.,J Tests\n",
    "summary": f"1: Author A, Author B. {TITLE} J Tests. 2020\nMay;4(1):5-9. doi:\n10.1000/x. "
    "PMID: 123; PMCID: PMC9.\n",
    "abstract": f"1. J Tests. 2020 May;4(1):5-9.\n\n{TITLE}\n\nAuthor A(1), Author B(2).\n\n"
    "Author information:\n(1)A place.\n\nDOI: 10.1000/x\nPMID: 123 [Indexed for MEDLINE]\n",
    "wos": "FN Export\nVR 1.0\nPT J\nAU Author, A\n   Author, B\nTI Café spots in\n   Sjögren’s "
    "disease.\nSO J TESTS\nPY 2020\nVL 4\nBP 5\nEP 9\nDI 10.1000/x\nPM 123\nER\n\nEF\n",
    "wos tab": "PT\tAU\tTI\tSO\tPY\tVL\tBP\tEP\tDI\tPM\n"
    f"J\tAuthor, A; Author, B\t{TITLE}\tJ TESTS\t2020\t4\t5\t9\t10.1000/x\t123\t\n",
    "bibtex": "@Article{a,\n title = {{C}af\\'{e} spots in Sj{\\\"o}gren’s \\emph{disease}.},\n"
    ' author = {Author, A. and\n Author, B.}, year = 2020, volume = "4", pages = {5--9},\n'
    " doi = {10.1000/x}, note = {PMID: 123}}\n",
    "jsonl": f'{{"PMID": 123, "title": "{TITLE}", "authors": "Author A; Author B", "mesh": null,'
    ' "year": "2020", "volume": 4, "pages": "5-9", "doi": "doi:10.1000/x", "abstract": NaN}\n',
}


@pytest.mark.parametrize("kind", SAME_PAPER)
@pytest.mark.parametrize(
    ("encoding", "newline"),
    [("utf-8", "\n"), ("utf-8-sig", "\r"), ("utf-16", "\r\n"), ("cp1252", "\r\n")],
)
def test_every_format_gives_the_same_paper_however_it_is_saved(kind, encoding, newline):
    data = SAME_PAPER[kind].replace("\n", newline).encode(encoding)
    for content in (data, gzip.compress(data)):
        (r,) = load(content)
        assert (r.pmid, r.title, r.year, r.doi) == ("123", TITLE, 2020, "10.1000/x")
        assert (r.authors, r.volume, r.pages) == (["Author A", "Author B"], "4", "5-9")
        assert r.abstract == ""


def test_the_public_exports_give_their_known_counts(shared):
    folder = shared / "data" / "exports"
    lines = (folder / "expected.tsv").read_text(encoding="utf-8").splitlines()
    for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
        records = read(folder / row["file"])
        abstracts, pmids = (
            sum(bool(r.abstract) for r in records),
            sum(bool(r.pmid) for r in records),
        )
        assert (row["file"], len(records), abstracts, pmids, records[0].title) == (
            row["file"],
            *(int(row[count]) for count in ("records", "with_abstract", "with_pmid")),
            row["first_title"],
        )


def test_one_accent_far_into_a_file_is_read_rightly():
    text = "title\n" + "Plain words in a long title\n" * 20_000 + "Café\n"
    assert [load(text.encode(code))[-1].title for code in ("utf-8", "cp1252")] == ["Café"] * 2


def test_from_dict_takes_what_people_write():
    record = from_dict(
        {"pmid": 12.0, "year": "2019 Mar", "title": None, "mesh": "Lung, Hyperlucent; Mice", "n": 3}
    )
    assert record == Record("12", year=2019, mesh=["Lung, Hyperlucent", "Mice"], extra={"n": "3"})
    assert to_dict(record)["n"] == "3"
    assert from_dict({"pmid": "doc-1"}) == Record(extra={"pmid as given": "doc-1"})


@pytest.mark.parametrize(
    ("written", "pmid"),
    [
        ("27,237,801", "27237801"),
        ("2.7237801E+07", "27237801"),
        ("2.72378E+07", ""),
        ("https://pubmed.ncbi.nlm.nih.gov/27237801/", "27237801"),
        ("PMC27237801", ""),
        ("0", ""),
    ],
)
def test_pmid_spellings(written, pmid):
    assert values.pmid(written) == pmid


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("Author, A.B., Writer, C.", ["Author AB", "Writer C"]),
        ("Author A., Writer C.", ["Author A", "Writer C"]),
        ("Author A, Writer C; Test Group.", ["Author A", "Writer C", "Test Group."]),
        ("Author, First and Writer, Second", ["Author, First", "Writer, Second"]),
        ("Author, First A.", ["Author, First A."]),
        ("['Author A', \"O'Writer C\"]", ["Author A", "O'Writer C"]),
    ],
)
def test_author_spellings(cell, names):
    assert values.authors(cell) == names


@pytest.mark.parametrize(
    ("tags", "pmid"),
    [
        ("AN  - 77\nDP  - NLM\nID  - 5", "77"),
        ("DB  - Embase\nAN  - 88\nID  - 77\nL2  - http://ovidsp.ovid.com/x", "77"),
        ("DB  - Embase\nAN  - 88", ""),
        ("DB  - Embase\nC5  - 77", "77"),
        ("DB  - Scopus\nC2  - 77", "77"),
        ("C3  - PUBMED 77,EMBASE 88", "77"),
        ("L2  - http://www.ncbi.nlm.nih.gov/pubmed/77", "77"),
        ("ID  - 77\nAN  - 88\nC2  - 99", ""),
    ],
)
def test_ris_tells_a_pmid_from_other_numbers(tags, pmid):
    assert load(f"TY  - JOUR\nT1  - One\n{tags}\nER  - \n")[0].pmid == pmid


def test_ris_references_that_lack_a_first_or_last_line_stay_apart():
    found = load(
        "TY  - JOUR\nTI  - A\nTY  - JOUR\nTI  - B\nER  -\nTI  - C\nER  -\nTY  - JOUR\nTI  - D"
    )
    assert [record.title for record in found] == list("ABCD")
    assert "may be cut off: line 8" in found.origin.notes[2]


def test_medline_unfolds_keywords_and_needs_no_empty_lines():
    first, second = load("PMID- 1\nOT  - long\n      keyword\nCN  - A Group\nPMID- 2\nTI  - B\n")
    assert (first.keywords, first.authors, second.title) == (["long keyword"], ["A Group"], "B")


def test_abstract_text_keeps_only_the_abstract_and_reads_books():
    paper, chapter, letter = load(
        "1. J Tests. 2020;4:5.\n\nFirst.\n\n[Article in French]\n\nAuthor ABCD.\n\nComment in\n"
        "    J Tests. 2021;5:1.\n\n1. We read the\ntitle, abstract, keywords\n\n2. It held.\n\n"
        "Copyright © 2020.\n\nPMID: 11\n\nConflict of interest statement: None.\n\nTruly.\n\n\n"
        "2. Second.\n\nAuthor B(1).\n\nIn: A Book [Internet]. Town: Press; 2024 Jan–.\n2023 Aug 8."
        "\n\nChapter text.\n\nPMID: 12\n\n\n"
        "3. J Tests. 2020;4:6.\n\nThird.\n\n[No authors listed]\n\nShort text.\n\nPMID: 13\n"
    )
    assert paper.abstract == "1. We read the title, abstract, keywords 2. It held."
    assert (chapter.title, chapter.abstract, chapter.year) == ("Second.", "Chapter text.", 2024)
    assert (letter.authors, letter.abstract) == ([], "Short text.")


def test_summary_text_reads_books_and_titles_of_two_sentences():
    found = load(
        "1: Author A. Why? A reply. J Tests. 2020 May 3. doi: 10.1000/x. Epub ahead of print. "
        "PMID: 11.\n\n2: Author B. A chapter. 2024 May 3. In: A Book [Internet]. Town (FL): Press;"
        "\n2024 Jan–. PMID: 12.\n\n3: Author C. A report. Town: Press; 2019 Mar. PMID: 13.\n"
    )
    assert [(r.title, r.year) for r in found] == [
        ("Why? A reply.", 2020),
        ("A chapter.", 2024),
        ("A report.", 2019),
    ]


@pytest.mark.parametrize(
    "text", ["11\n12345678", "PMID\n11\n12345678\n", "PMID: 11\nPMID: 12345678\n", "11, 12345678"]
)
def test_pmid_lists(text):
    assert [record.pmid for record in load(text)] == ["11", "12345678"]


def test_bibtex_keeps_bare_signs_and_repeated_keys_and_skips_a_broken_entry():
    found = load(
        "@article{a, title={5% of $10 \\& $\\alpha$-cells}}\n@article{b, title={Open\n"
        '@article{a, title={Again}}\n@article{c, title="Twice", url={x}, url={y}}\n'
    )
    assert [record.title for record in found] == ["5% of $10 & α-cells", "Again", "Twice"]
    assert found.origin.notes[2].endswith("line 2.")


def test_a_table_keeps_every_other_column():
    (record,) = load("Title,Topic,,Topic,title,Abstract\nOne,a,b,c,d,[No abstract available]\n")
    assert record == Record(
        title="One", extra={"Topic": "a", "column 3": "b", "Topic (2)": "c", "title (2)": "d"}
    )


def test_a_broken_row_costs_only_itself():
    found = load(
        'title,year\n"Open,2001\nTwo,2002\n"Three",2003\ntitle,year\nFour, and,2004\n'
        '"Five" quoted,2005\nTotal,8011\n'
    )
    assert [record.title for record in found] == ["Two", "Three", '"Five" quoted']
    assert [note.rpartition(": ")[2] for note in found.origin.notes[2:]] == [
        "line 2.",
        "line 6.",
        "line 8.",
    ]


def test_a_workbook_is_read_from_its_header_down():
    cells = {"B2": "My hits", "B4": "Title", "C4": "PMID", "D4": "Date"}
    found = load(workbook(cells | {"B5": "One", "C5": 123, "D5": 43831, "D7": 43831}))
    assert list(found) == [Record("123", "One", year=2020, date="2020-01-01")]
    assert found.origin.notes[2].endswith("sheet Hits row 7.")


def test_a_stray_far_cell_is_refused_before_the_grid_is_built():
    with pytest.raises(ValueError, match="column XFD and row 1,000,000"):
        load(workbook({"A1": "Title", "A2": "One", "XFD1000000": "x"}))


def test_a_damaged_xml_record_costs_only_itself():
    found = load(xml(article(1, "A"), article(2, "B & C"), article(3, "D")) + xml(article(4, "E")))
    assert [record.title for record in found] == ["A", "D", "E"]
    assert found.origin.notes[2].endswith("damaged: line 3.")


def test_xml_never_loads_an_entity(tmp_path):
    (tmp_path / "other.txt").write_text("elsewhere")
    declared = f'<!DOCTYPE PubmedArticleSet [<!ENTITY e SYSTEM "{tmp_path.as_uri()}/other.txt">]>'
    found = load(declared + xml(article(1, "A &e;"), article(2, "B")))
    assert found[-1].title == "B"
    assert "elsewhere" not in repr(list(found))


def test_an_update_file_replaces_and_deletes_but_one_file_keeps_its_versions():
    baseline = xml(article(1, "Old"), article(2, "Gone"), article(3, "v1"), article(3, "v2", 2))
    update = xml(article(1, "New"), "<DeleteCitation><PMID>2</PMID></DeleteCitation>")
    found = read_uploads([("a", io.BytesIO(baseline.encode())), ("b", io.BytesIO(update.encode()))])
    assert [record.title for record in found] == ["New", "v1", "v2"]
    assert "b: removed 1 record that it lists as deleted." in found.origin.notes
