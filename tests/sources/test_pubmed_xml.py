import csv
import gzip
import io
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docclust.errors import InputError
from docclust.records import Record
from docclust.sources.formats.pubmed_xml import Deletion, parse
from tests.standin import article_xml, set_xml

FULL = """<PubmedArticle><MedlineCitation><PMID Version="1">11</PMID><Article>
<Journal><JournalIssue><Volume>3</Volume><Issue>2</Issue>
<PubDate><Year>2020</Year><Month>03</Month><Day>05</Day></PubDate></JournalIssue>
<Title>Journal of Tests</Title></Journal>
<ArticleTitle>A <i>fine</i> <b>title</b>
   on CO<sub>2</sub><!-- note -->.</ArticleTitle>
<Pagination><StartPage>7</StartPage><EndPage>9</EndPage></Pagination>
<ELocationID EIdType="doi" ValidYN="Y">10.1000/own</ELocationID>
<Abstract><AbstractText Label="AIM">To count 10<sup>3</sup> Ca<sup>2+</sup>.</AbstractText>
<AbstractText Label="EMPTY"/><AbstractText Label="UNLABELLED">Done.</AbstractText>
<CopyrightInformation>Copyright.</CopyrightInformation></Abstract>
<AuthorList><Author><LastName>Author</LastName><ForeName>Ay</ForeName><Initials>A</Initials></Author>
<Author ValidYN="N"><LastName>Misprint</LastName></Author>
<Author><CollectiveName>Group <i>B</i></CollectiveName></Author></AuthorList>
<Language>eng</Language><Language>fre</Language>
<PublicationTypeList><PublicationType>Review</PublicationType></PublicationTypeList></Article>
<CommentsCorrectionsList><CommentsCorrections RefType="RetractionIn"><PMID>12</PMID>
</CommentsCorrections></CommentsCorrectionsList>
<MeshHeadingList><MeshHeading><DescriptorName>Asthma</DescriptorName>
<QualifierName MajorTopicYN="Y">therapy</QualifierName></MeshHeading></MeshHeadingList>
<OtherAbstract Language="fre"><AbstractText>Autre.</AbstractText></OtherAbstract>
<KeywordList><Keyword>one</Keyword></KeywordList><KeywordList><Keyword>two</Keyword></KeywordList>
</MedlineCitation><PubmedData><ArticleIdList><ArticleId IdType="pmc">PMC5</ArticleId>
</ArticleIdList><ReferenceList><Reference><ArticleIdList>
<ArticleId IdType="doi">10.1000/cited</ArticleId></ArticleIdList></Reference></ReferenceList>
</PubmedData></PubmedArticle>"""


def read(text):
    return list(parse(io.BytesIO(text.encode())))


def article(inner, after=""):
    citation = f"<MedlineCitation><PMID>1</PMID><Article>{inner}</Article>{after}</MedlineCitation>"
    (record,) = read(f"<MedlineCitationSet>{citation}</MedlineCitationSet>")
    return record


def test_a_whole_citation_and_nothing_from_its_references():
    assert read(set_xml([FULL])) == [
        Record(
            pmid="11",
            title="A fine title on CO2.",
            abstract="AIM: To count 10^3 Ca2+. Done.",
            mesh=["Asthma/*therapy"],
            year=2020,
            journal="Journal of Tests",
            authors=["Author A", "Group B"],
            pubtypes=["Review", "Retracted Publication"],
            doi="10.1000/own",
            language=["eng", "fre"],
            volume="3",
            issue="2",
            pages="7-9",
            date="2020 Mar 5",
            pmcid="PMC5",
            keywords=["one", "two"],
        )
    ]


def test_a_retraction_notice_is_not_retracted():
    assert not read(set_xml([FULL.replace("RetractionIn", "RetractionOf")]))[0].retracted


def test_mathml_reads_as_one_formula():
    math = """<m:math xmlns:m="http://www.w3.org/1998/Math/MathML"><m:semantics>
      <m:mfrac> <m:mi>a</m:mi> <m:msup><m:mn>10</m:mn><m:mn>2</m:mn></m:msup> </m:mfrac>
      <m:annotation>\\frac</m:annotation></m:semantics></m:math>"""
    assert article(f"<ArticleTitle>If {math} holds</ArticleTitle>").title == "If a/10^2 holds"


def test_the_vernacular_title_and_an_english_other_abstract_fill_gaps():
    record = article(
        "<ArticleTitle/><VernacularTitle>Titre</VernacularTitle>",
        '<OtherAbstract Language="fre"><AbstractText>Non.</AbstractText></OtherAbstract>'
        '<OtherAbstract Type="PIP"><AbstractText>Yes.</AbstractText></OtherAbstract>',
    )
    assert (record.title, record.abstract) == ("Titre", "Yes.")


def test_books_and_chapters():
    def book(chapter):
        return (
            "<PubmedBookArticle><BookDocument><PMID>2</PMID><Book><Publisher><PublisherName>Press"
            "</PublisherName></Publisher><BookTitle>Book</BookTitle><PubDate><Year>1999</Year>"
            '</PubDate><AuthorList Type="editors"><Author><LastName>Editor</LastName></Author>'
            f"</AuthorList></Book>{chapter}</BookDocument></PubmedBookArticle>"
        )

    whole, part = read(set_xml([book(""), book("<ArticleTitle>Chapter</ArticleTitle>")]))
    assert (whole.title, whole.journal, whole.authors) == ("Book", "Press", ["Editor"])
    assert (part.title, part.journal, part.authors, part.year) == ("Chapter", "Book", [], 1999)


def test_deletions_and_versions():
    versions = [article_xml(Record("1", f"v{n}"), n) for n in (2, 1, 3)]
    found = read(set_xml(versions, deleted=["8", "9"]))
    assert found == [Record("1", "v2"), Record("1", "v3"), Deletion("8"), Deletion("9")]


def test_outside_entities_are_not_loaded(tmp_path):
    private = tmp_path / "private.txt"
    private.write_text("contents")
    doctype = f'<!DOCTYPE PubmedArticleSet [<!ENTITY x SYSTEM "{private.as_uri()}">]>'
    body = article_xml(Record("1", "A HERE B")).replace("HERE", "&x;")
    assert read(f"{doctype}<PubmedArticleSet>{body}</PubmedArticleSet>")[0].title == "A &x; B"


def test_a_cut_file_gives_its_whole_records_and_then_the_line():
    items = parse(io.BytesIO(set_xml([Record("1", "a"), Record("2", "b")])[:-60].encode()))
    assert next(items).pmid == "1"
    with pytest.raises(InputError, match="cut off at line 4"):
        next(items)


@pytest.mark.parametrize("text", ["<html><body>Sorry</body></html>", "", "words"])
def test_other_content_is_refused(text):
    with pytest.raises(InputError):
        read(text)


def test_records_are_not_held():
    file = io.BytesIO(set_xml([FULL] * 3000).encode())
    tracemalloc.start()
    count = sum(1 for _ in parse(file))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 3000
    assert peak < 500_000


texts = st.text(st.characters(categories=["L", "N", "P", "S", "Zs"])).map(
    lambda text: " ".join(text.split())
)


@given(texts, texts, texts)
def test_any_text_comes_back(title, abstract, journal):
    record = Record("1", title, abstract, journal=journal)
    assert read(set_xml([record])) == [record]


def test_real_exports(shared):
    folder = shared / "data" / "exports"
    with (folder / "expected.tsv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
    rows = [row for row in rows if row["format"] == "pubmed_xml"]
    assert rows
    for row in rows:
        with (gzip.open if row["file"].endswith(".gz") else open)(folder / row["file"], "rb") as f:
            records = [item for item in parse(f) if isinstance(item, Record)]
        counts = len(records), sum(bool(r.abstract) for r in records)
        assert counts == (int(row["records"]), int(row["with_abstract"])), row["file"]
        assert records[0].title == row["first_title"]


def test_real_replies_agree_with_biopython(shared):
    from Bio import Entrez

    for name in ("ordinary-two-records", "structured-abstract", "collective-author"):
        content = (shared / "data" / "eutils" / f"efetch-{name}.xml").read_bytes()
        theirs = [a["MedlineCitation"] for a in Entrez.read(io.BytesIO(content))["PubmedArticle"]]
        for ours, citation in zip(parse(io.BytesIO(content)), theirs, strict=True):
            assert (ours.pmid, ours.title) == (
                citation["PMID"],
                citation["Article"]["ArticleTitle"],
            )
            assert len(ours.mesh) == len(citation.get("MeshHeadingList", []))
            assert len(ours.authors) == len(citation["Article"]["AuthorList"])
