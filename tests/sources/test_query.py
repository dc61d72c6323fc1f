"""The library's query language, on a library of made-up records."""

import random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from docclust.errors import InputError
from docclust.records import Collection, Record, Search
from docclust.sources.library import Library
from docclust.sources.query import MAX_DEPTH
from docclust.sources.search import complete, matching, search
from tests.standin import article_xml, set_xml

RECORDS = [
    Record(
        "1",
        "Asthma in a child",
        "Inhaled steroids were tried.",
        ["Asthma/*drug therapy", "Humans"],
        date="2020 Mar 5",
        journal="The Journal of Tests & Trials : official organ",
        authors=["Author AB", "Müller C"],
        pubtypes=["Randomized Controlled Trial"],
        language=["eng"],
        doi="10.1000/One",
    ),
    Record(
        "2",
        "Steroid therapies",
        "Asthma was rare. Vaccination helped.",
        ["Asthma/prevention & control", "*Wounds and Injuries"],
        date="2021",
        authors=["Author C", "Co-Author A"],
        pubtypes=["Review"],
        language=["fre"],
    ),
    Record("3", "A tumour of the breast", "", ["*Breast Neoplasms/surgery"], date="1978 Jul-Sep"),
    Record(
        "4", "Breast neoplasm", "Hearing aids and vaccines.", date="2022 Dec", keywords=["gout"]
    ),
    Record("12345", "Growths, randomised", "", ["Neoplasms"], date="2019"),
]


def fill(tmp_path, articles):
    path = tmp_path / "records.xml"
    path.write_text(set_xml(articles), encoding="utf-8")
    Library().add([path])


@pytest.fixture
def library(tmp_path):
    fill(tmp_path, [article_xml(RECORDS[0], abbreviation="J Tests Trials"), *RECORDS[1:]])


def pmids(query, **options):
    return [int(record.pmid) for record in search(Search(query, "library", **options))]


CASES = {
    "asthma": [1, 2],
    "ASTHMA[TI]": [1],
    "asthma[Title/Abstract] NOT asthma[ti]": [2],
    "asthma AND NOT child": [2],
    "gout[tiab]": [4],
    "gout OR asthma AND child": [1],
    "gout OR (asthma AND child)": [1, 4],
    "gout or child": [1, 4],
    "the steroid therapy for asthma": [1, 2],
    "asthma children": [1],
    "breast cancer": [3, 4],
    "breast tumours": [3, 4],
    "tumor[ti]": [],
    "randomized": [12345],
    "“inhaled steroids”": [1],
    '"steroids inhaled"': [],
    '"steroids tried"[tiab:~1]': [1],
    '"steroid"[tiab]': [2],
    "vaccin*": [2, 4],
    '"inhal* steroid*"': [1],
    "Author A[au]": [1],
    "author[au]": [1, 2],
    "Author, A.B.[au]": [1],
    "muller c": [1],
    "J Tests Trials[ta]": [1],
    "journal of tests and trials[journal]": [1],
    "Tests[ta]": [],
    "2021[dp]": [2],
    "1978:2019[dp]": [3, 12345],
    "2020/03/05:2021/01[dp]": [1, 2],
    "2020/03/06:2020/12[dp]": [],
    '("2021/06/01"[Date - Publication] : "3000"[Date - Publication])': [4],
    "review[pt]": [2],
    "clinical trial[pt]": [1],
    "french[la] OR eng[la]": [1, 2],
    "neoplasms[mh]": [3, 12345],
    "cancer[MeSH Terms]": [3, 12345],
    "neoplasms[mh:noexp]": [12345],
    "neoplasms[majr]": [3],
    "neoplasms[majr:noexp]": [],
    "neoplasms/surgery[majr]": [3],
    "asthma[majr]": [1],
    "asthma/dt[mh]": [1],
    "asthma/prevention and control[mh]": [2],
    "asthma/prevention & control[majr]": [],
    "asthma/therapy[mh]": [1, 2],
    "asthma/therapy[mh:noexp]": [],
    "asthma and wounds and injuries[mh]": [2],
    "wounds and injuries": [2],
    "asthma review[pt]": [2],
    "asthma randomised controlled trial[pt]": [1],
    "asthma french[la]": [2],
    "asthma 2020[dp]": [1],
    "asthma 2020": [1],
    "wounds and injuries review[pt]": [2],
    "wounds and injuries and steroid[ti]": [2],
    "gout|child": [1, 4],
    "PMID: 4, 12345": [4, 12345],
    "surgery[sh]": [3],
    "hasabstract": [1, 2, 4],
    "12345": [12345],
    "3[pmid] OR 4[uid]": [3, 4],
    "10.1000/one": [1],
    "哮喘": [],
    "NEAR title: x^ {y} + -z": [],
}


def test_queries(library):
    assert {query: sorted(pmids(query)) for query in CASES} == CASES


def test_a_term_with_a_single_letter_is_a_phrase(tmp_path):
    fill(tmp_path, [Record("1", "Hepatitis A in a school"), Record("2", "Hepatitis B in a school")])
    assert pmids("hepatitis a") == [1]


def test_order_years_and_limit(library):
    assert pmids("asthma") == [1, 2]
    assert pmids("asthma", order="date") == [2, 1]
    assert pmids("asthma", last_year=2020) == [1]
    found = search(Search("asthma OR gout[ot]", "library", limit=1, order="date", first_year=2021))
    assert (found[0].pmid, found.origin.matched) == ("4", 2)
    assert found.origin.notes == ("Took the 1 newest of 2 records.",)
    assert '"Asthma"[mh]' in found.origin.translation


def test_matching_and_complete(library):
    assert matching("asthma", "library", ["2", "3"]) == (2, {"2"})
    assert complete(Collection([Record("4")]), "library")[0].title == "Breast neoplasm"


def test_an_unknown_heading_is_noted(library):
    assert "not in MeSH" in search(Search("asthmma[mh]", "library")).origin.notes[0]


@pytest.mark.parametrize(
    ("query", "problem", "pointed_at"),
    [
        ("asthma[xx] AND b", r"no tag \[xx\]", "[xx]"),
        ("asthma[ti:noexp]", "no tag", "[ti:"),
        ("a AND (b OR (c)", "never closed", "(b"),
        ("a) OR b", "never opened", ") OR"),
        ('a "b c', "never closed", '"b'),
        ("asthma[ti", "never closed", "[ti"),
        ("a AND OR b", "missing", "OR b"),
        ("a AND #2", "no search history", "#2"),
        ("NOT a", "missing", "NOT"),
        ("a () b", "missing", ") b"),
        ("(a OR b)[ti]", "must follow a word", "[ti]"),
        ("a AND soon[dp]", "Write a date", "soon"),
        ("asthma/cure[mh]", "not a MeSH subheading", "asthma"),
        ("x OR colo*r", "must end a word", "colo"),
        ("word " * 50 + "AND ???", "no letter", "???"),
    ],
)
def test_an_error_points_at_the_fault(query, problem, pointed_at):
    with pytest.raises(InputError, match=problem) as raised:
        pmids(query)
    _, shown, caret = str(raised.value).split("\n")
    assert shown[caret.index("^") :].startswith(pointed_at)


@pytest.mark.parametrize("wrap", ["gout OR (asthma AND ({}))", "asthma NOT gout NOT ({})"])
def test_nesting_works_up_to_its_limit(library, wrap):
    query = "the breast cancer risk of smith j"
    for _ in range(MAX_DEPTH // 2):
        query = wrap.format(query)
    assert pmids(query, first_year=1900) in ([4], [])
    for deeper in (wrap.format(query), "(" * 5000 + "a" + ")" * 5000):
        with pytest.raises(InputError, match=r"nested|brackets are open"):
            pmids(deeper)


def test_boolean_queries_agree_with_sets(tmp_path):
    rng = random.Random(0)
    words = ["w1", "w2", "w3", "w4", "w5"]
    titles = {n: rng.sample(words, 2) for n in range(1, 60)}
    fill(tmp_path, [Record(str(n), " ".join(title)) for n, title in titles.items()])
    operators = {"AND": set.intersection, "OR": set.union, "NOT": set.difference}

    def operand(depth):
        if depth and rng.random() < 0.4:
            text, found = expression(depth - 1)
            return f"({text})", found
        word = rng.choice(words)
        return word, {n for n, title in titles.items() if word in title}

    def expression(depth):
        text, found = operand(depth)
        for name in rng.choices(list(operators), k=rng.randrange(4)):
            more, other = operand(depth)
            text, found = f"{text} {name} {more}", operators[name](found, other)
        return text, found

    for text, expected in (expression(2) for _ in range(100)):
        assert set(pmids(text)) == expected, text


PARTS = [*'()"*/:-,é²_', " ", " ", "AND", "or", "gout", "a", "2020", "[mh]", "[au]", "[dp]", "[ti]"]


@settings(max_examples=400, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from([*PARTS, "[ta]", "[tiab:~2]"]) | st.characters(), max_size=8))
def test_any_query_gives_records_or_a_message(library, parts):
    try:
        found = pmids("".join(parts))
    except InputError as error:
        assert "fts5" not in str(error)
    else:
        assert set(found) <= {1, 2, 3, 4, 12345}
