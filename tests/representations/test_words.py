import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from docclust.representations.corpus import Corpus
from docclust.representations.tokens import number, spans, tokenise


def words(abstract, title=""):
    found = Corpus([title], [abstract]).words
    return [found.names[term] for term in found.sequence]


@pytest.mark.parametrize(
    "name", ["p53", "IL-6", "5-HT", "β-amyloid", "SARS-CoV-2", "COVID-19", "NF-κB", "PD-L1", "CD63"]
)
def test_gene_and_drug_names_survive(name):
    assert words(f"The {name}-related changes") == [name, "related", "changes"]


def test_stop_words_and_bare_numbers_go():
    assert words("Of the 1,250 cats, 3.5% took 10mg on the 2nd day") == ["cats", "took", "day"]


@pytest.mark.parametrize(
    "spellings",
    [
        "tumour Tumors tumor",
        "anaemia anemia",
        "randomised randomized",
        "gastroesophageal gastrooesophageal",
        "IL-6 IL6 IL‐6",
        "Crohn's Crohn’s Crohn",
        "Sjögren Sjogren Sjo\u0308gren",
        "infected infection",
        "NSAID NSAIDs",
    ],
)
def test_spellings_of_a_word_are_one_term(spellings):
    assert Corpus([""], [spellings]).words.counts.toarray().tolist() == [[len(spellings.split())]]


def test_acronyms_are_not_the_words_that_they_look_like():
    assert words("WHO aids all who have AIDS or ALL") == ["WHO", "aids", "AIDS", "ALL"]


def test_a_title_in_capitals_is_read_as_ordinary_words():
    assert words("", "ALL OIL PRICES RISE") == ["oil", "prices", "rise"]


def test_a_term_is_named_by_its_commonest_spelling_in_running_text():
    assert set(words("Studies of studies, studies and a study.", "Study Study")) == {"studies"}


def test_section_headings_go_but_the_same_words_in_a_sentence_stay():
    text = "MATERIALS AND METHODS: Cats. Main outcome measures: purring. PEARLS: Good design: milk."
    assert words(text) == ["Cats", "purring", "Good", "design", "milk"]


@pytest.mark.parametrize(
    "notice",
    [
        "© 2021 Example Press Ltd.",
        "Copyright © 2021. Published by Example Press.",
        "Copyright 2004 Example Press",
        "(c) 2008 Example Press.",
        "This article is protected by copyright. All rights reserved.",
    ],
)
def test_copyright_lines_go(notice):
    assert words(f"Cats purr. {notice}") == ["Cats", "purr"]


def test_a_paper_about_copyright_keeps_its_words():
    assert words("Copyright law limits mining") == ["Copyright", "law", "limits", "mining"]


def test_other_scripts_give_terms():
    assert words("Рак лёгкого. 乳腺癌。स्तन कैंसर") == ["Рак", "лёгкого", "乳腺", "腺癌", "स्तन", "कैंसर"]


def test_sentences_and_records_are_marked():
    found = Corpus(["The cats", "", "Dogs"], ["E. coli grows. The milk sours", "", ""]).words
    assert found.offsets.tolist() == [0, 6, 6, 7]
    assert found.opens_sentence.tolist() == [True, True, False, False, True, False, True]


def test_counts_equal_a_plain_count_across_batches_and_threads():
    rng = np.random.default_rng(0)
    titles, abstracts = (
        [
            " ".join(f"w{n}" for n in rng.integers(0, 40_000, rng.integers(most)))
            for _ in range(1300)
        ]
        for most in (5, 120)
    )
    found = Corpus(titles, abstracts).words
    for row, title, abstract in zip(found.counts, titles, abstracts, strict=True):
        counted = {found.names[at]: n for at, n in zip(row.indices, row.data, strict=True)}
        assert counted == Counter(title.split() * 3 + abstract.split())


@given(st.lists(st.text(alphabet=st.characters(), max_size=60), max_size=4))
def test_any_text_gives_tokens_that_are_its_own_pieces(texts):
    tokens = tokenise(texts, [""] * len(texts))
    pieces = [text[start:end].lower() for text in texts for start, end in spans(text)]
    assert [tokens.forms[form].lower() for form in tokens.sequence] == pieces


@given(st.text(alphabet="ab z,.;()\n", max_size=80))
def test_plain_text_splits_as_a_regular_expression_does(text):
    assert [text[start:end] for start, end in spans(text)] == re.findall("[a-z]+", text)


def test_numbering_agrees_with_numpy_as_the_table_grows():
    hashes = np.random.default_rng(0).integers(0, 90_000, 200_000).astype(np.uint64)
    numbers, firsts = number(hashes)
    assert firsts.tolist() == sorted(np.unique(hashes, return_index=True)[1])
    assert (hashes[firsts][numbers] == hashes).all()


def test_an_empty_corpus_has_no_terms():
    corpus = Corpus([], [])
    assert corpus.words.counts.shape == corpus.concept_tree[0].shape == (0, 0)


def test_threads_share_one_result():
    corpus = Corpus(["Cats purr"] * 600, [""] * 600)
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: corpus.words, range(8)))) == 1


def test_a_typed_phrase_finds_its_terms():
    corpus = Corpus(["Tumors in cats"], [""])
    assert [corpus.words.names[at] for at in corpus.word_ids("the TUMOUR of dogs")] == ["Tumors"]


def test_mentions_mark_whole_phrases_and_any_wording_of_a_concept():
    text = "AIM: 🙂 Breast tumours, purring cats, purring dogs, Type 2 diabetes and a heart attack."
    terms = [
        "Breast Neoplasms",
        "purring cat",
        "Diabetes Mellitus, Type 2",
        "myocardial infarction",
    ]
    marked = [text[start:end] for start, end in Corpus(["T"], [text]).mentions(0, terms)]
    assert marked == ["Breast tumours", "purring cats", "Type 2 diabetes", "heart attack"]
    assert Corpus([""], [text]).mentions(0, []) == Corpus([""], [""]).mentions(0, terms) == []


def test_the_authors_short_form_of_the_query_is_no_term():
    abstracts = ["Long COVID (LC) harms the LV.", "In long-COVID (LC) the LV fails. LC lasts."]
    assert "LC" in Corpus(["", ""], abstracts).words.names
    names = Corpus(["", ""], abstracts, '"long covid"[tiab]').words.names
    assert "LC" not in names and "LV" in names
