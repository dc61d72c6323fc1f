import gzip
import json
from collections import defaultdict
from itertools import islice

import numpy as np
import pytest

from docclust.mesh.entries import Entry
from docclust.mesh.indexing import index_of
from docclust.mesh.rules import ALIASES, GENERAL
from docclust.mesh.tagger import FIRST_CONCEPT
from docclust.mesh.thesaurus import SHIPPED, Thesaurus, pack, thesaurus
from docclust.representations.concepts import concepts, entries_in, tagging
from docclust.representations.corpus import Corpus


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Breast cancer, breast tumours and Breast Neoplasms", ["Breast Neoplasms"]),
        ("hearing aids", ["Hearing Aids"]),
        ("HEARING AIDS", ["Hearing Aids"]),
        ("This aids those who will, and may lead to a cold", []),
        ("AIDS and WHO", ["Acquired Immunodeficiency Syndrome", "World Health Organization"]),
        ("WHO WILL SEE WHAT AIDS THEM", []),
        ("a CAT", []),
        ("lead poisoning in a cat", ["Lead Poisoning", "Cats"]),
        ("neoplasms, breast and lung", ["Neoplasms", "Breast", "Lung"]),
        ("the lung. Cancer", ["Lung", "Neoplasms"]),
        ("non-small cell lung cancer", ["Carcinoma, Non-Small-Cell Lung"]),
        ("Wills, Turkey, turkeys, feet", ["Wills", "Turkey", "Turkeys", "Foot"]),
        (
            "anaemia, oedema, haemorrhage, oesophagus",
            ["Anemia", "Edema", "Hemorrhage", "Esophagus"],
        ),
        ("a general organ", []),
        ("T-cells and T cells", ["T-Lymphocytes"]),
        ("Alzheimer’s disease", ["Alzheimer Disease"]),
        ("vitamin A in COVID 19", ["Vitamin A", "COVID-19"]),
        ("NF-κB and IL-6", ["NF-kappa B", "Interleukin-6"]),
        ("quality of life", ["Quality of Life"]),
        ("diabetes on MRI", ["Diabetes Mellitus", "Magnetic Resonance Imaging"]),
        ("Men, women and humans: a double-blind method", []),
        ("nirmatrelvir/ritonavir", ["nirmatrelvir", "Ritonavir"]),
        ("Remdesivir or tocilizumab", ["remdesivir", "tocilizumab"]),
        ("", []),
    ],
)
def test_concepts(text, expected):
    assert concepts(text) == expected


def test_a_term_does_not_run_from_a_title_into_its_abstract():
    assert sorted(Corpus(["Lung"], ["cancer"]).concepts.names) == ["Lung", "Neoplasms"]


def test_the_tagger_equals_a_plain_longest_match():
    rng = np.random.default_rng(0)
    pieces = ["ka", "lo", "mu", "ni", "po", "ru"]
    terms = sorted({" ".join(rng.choice(pieces, rng.integers(1, 5))) for _ in range(120)})
    table = Thesaurus(pack([Entry(f"D{n}", term, [], []) for n, term in enumerate(terms)], "x"))
    text, expected, at = list(rng.choice(pieces, 2000)), [], 0
    while at < len(text):
        size = next((n for n in (4, 3, 2, 1) if " ".join(text[at : at + n]) in terms), 0)
        expected += [terms.index(" ".join(text[at : at + size]))] if size else []
        at += size or 1
    tags = tagging(Corpus([""], [" ".join(text)]).tokens, table).tags
    assert (tags[tags >= FIRST_CONCEPT] - FIRST_CONCEPT).tolist() == expected


def test_a_drug_code_is_not_found_in_ordinary_words():
    table = Thesaurus(pack([Entry("D1", "Dihydrotachysterol", ["AT-10", "AT 10"], [])], "x"))
    assert entries_in("at 10 weeks", table) == []


@pytest.mark.parametrize(
    ("facet", "expected"),
    [
        ("diseases", {"Asthma", "Schizophrenia"}),
        ("drugs", {"Aspirin", "remdesivir"}),
        ("procedures", {"Biopsy", "Psychotherapy"}),
        ("organisms", {"Mice"}),
        ("anatomy", {"Liver"}),
    ],
)
def test_facets(facet, expected):
    text = "asthma, schizophrenia, aspirin, remdesivir, biopsy, psychotherapy, mice, liver, Peru"
    corpus = Corpus([""], [text])
    assert set(np.array(corpus.concepts.names)[corpus.in_facet(facet)]) == expected


def test_ancestors_count_with_decaying_weight():
    corpus = Corpus(["", ""], ["breast cancer", "tocilizumab"])
    counts, names = corpus.concept_tree
    first, second = (dict(zip(names, row, strict=True)) for row in counts.toarray())
    assert names[:2] == corpus.concepts.names
    assert [first[h] for h in ("Breast Neoplasms", "Breast Diseases", "Neoplasms")] == [
        1,
        0.5,
        0.25,
    ]
    assert second["Antibodies, Monoclonal, Humanized"] == 0.5
    assert "Proteins" not in names


def test_a_typed_heading_or_wording_finds_its_concept():
    corpus = Corpus(["Type 2 diabetes and asthma"], [""])
    for typed in ("Diabetes Mellitus, Type 2", "diabetes mellitus, type 2", "NIDDM"):
        assert [corpus.concepts.names[at] for at in corpus.concept_ids(typed)] == [
            "Diabetes Mellitus, Type 2"
        ]


def test_looking_up_headings():
    table = thesaurus()
    assert (
        table.heading("NEOPLASMS, breast") == table.heading("breast cancer") == "Breast Neoplasms"
    )
    assert (table.heading("humans"), table.heading("no such thing")) == ("Humans", None)
    assert table.tree_numbers("Breast Neoplasms") == ["C04.588.180", "C17.800.090.500"]
    assert table.tree_numbers("remdesivir") == table.narrower("no such thing") == []
    assert "Breast Tumors" in table.entry_terms("Breast Neoplasms")


@pytest.mark.parametrize("heading", ["Neoplasms", "Eye", "Antibodies, Monoclonal", "Severe Dengue"])
def test_narrower_headings_are_those_with_a_longer_tree_number(heading):
    table = thesaurus()
    roots = tuple(f"{number}." for number in table.tree_numbers(heading))
    below = [e.heading for e in table.entries() if any(p.startswith(roots) for p in e.places)]
    assert roots
    assert table.narrower(heading) == below


def test_the_shipped_table_is_small_and_indexed_by_the_present_rules():
    """If this fails, raise RULES in thesaurus.py and run scripts/build_mesh.py."""
    table = thesaurus()
    assert SHIPPED.stat().st_size < 5_000_000
    assert all(map(np.array_equal, table.index, index_of(table.entries()), strict=True))
    assert (GENERAL | ALIASES.keys()) - set(table.headings) == set()


def test_the_shipped_table_finds_most_of_what_the_full_edition_finds(shared):
    def rows(name):
        with gzip.open(shared / "data/mesh" / name, "rt", encoding="utf-8") as lines:
            return [line.rstrip("\n").split("\t") for line in lines][1:]

    def found(table):
        tagged = tagging(tokens, table)
        at = np.flatnonzero(tagged.tags >= FIRST_CONCEPT)
        records = (tokens.offsets.searchsorted(at, "right") - 1) // 2
        return set(zip(records, np.array(table.headings, object)[tagged.tags[at] - 2], strict=True))

    terms, places, texts = defaultdict(list), defaultdict(list), []
    for row in rows("terms-2024.tsv.gz"):
        terms[row[0], row[1]].append(row[4])
    for row in rows("trees-2024.tsv.gz"):
        places[row[0]].append(row[2])
    for path in sorted(shared.glob("data/medline/records-*.jsonl.gz")):
        with gzip.open(path) as lines:
            texts += map(json.loads, islice(lines, 0, None, 10))
    tokens = Corpus([r["title"] for r in texts], [r.get("abstract", "") for r in texts]).tokens
    entries = [Entry(id_, heading, own, places[id_]) for (id_, heading), own in terms.items()]
    full = found(Thesaurus(pack(entries, "2024")))
    share = len(full & found(thesaurus())) / len(full)
    print(f"coverage {share:.3f} on {len(texts)} records")
    assert share >= 0.88
