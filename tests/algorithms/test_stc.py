from collections import defaultdict
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import docclust
from docclust.algorithms.reading import read
from docclust.algorithms.stc import components, telling_terms
from docclust.algorithms.suffixes import base_clusters
from tests.algorithms.topics import planted, space_of

WORDS = ["zebra", "violin", "granite", "tulip", "comet"]
SENTENCES = st.lists(
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=9), min_size=1, max_size=3
)


def found_phrases(texts, most, mute=()):
    """{phrase: (score, records)}, where the mute words add no length."""
    space = space_of(texts)
    names = [name.lower() for name in space.names(range(space.counts.shape[1]))]
    base = base_clusters(read(space), space.counts, ~np.isin(names, mute), most)
    assert (np.diff(base.scores) <= 0).all()
    return {
        " ".join(names[column] for column in phrase): (score, set(np.flatnonzero(holders)))
        for phrase, score, holders in zip(*base, strict=True)
    }


def brute_force(records, mute):
    """Every shared run of words that no one word always precedes or always follows."""
    uses = defaultdict(list)
    for row, sentences in enumerate(records):
        for words in sentences:
            padded = [object(), *words, object()]
            for start, stop in combinations(range(1, len(padded)), 2):
                uses[tuple(padded[start:stop])].append((row, padded[start - 1], padded[stop]))
    found = {}
    for phrase, places in uses.items():
        rows, before, after = map(set, zip(*places, strict=True))
        length = sum(word not in mute for word in phrase)
        if length and min(len(rows), len(before), len(after)) > 1:
            found[" ".join(phrase)] = len(rows) * (0.5 if length == 1 else min(length, 6)), rows
    return found


@given(st.lists(SENTENCES, min_size=2, max_size=25), st.sampled_from([(), ("zebra",)]))
def test_base_clusters_are_those_of_a_brute_force_search(records, mute):
    records = [*records, records[0][:1]]
    texts = [" ".join(" ".join(words).capitalize() + "." for words in own) for own in records]
    expected = brute_force(records, mute)
    assert found_phrases(texts, 10_000, mute) == expected
    best = found_phrases(texts, 5, mute)
    assert all(expected[phrase] == cluster for phrase, cluster in best.items())
    top_scores = sorted(score for score, _ in expected.values())[-5:]
    assert sorted(score for score, _ in best.values()) == top_scores


def test_zamir_and_etzionis_example():
    found = found_phrases(["cat ate cheese", "mouse ate cheese too", "cat ate mouse too"], 10)
    assert {phrase: rows for phrase, (_, rows) in found.items()} == {
        "cat ate": {0, 2},
        "ate": {0, 1, 2},
        "ate cheese": {0, 1},
        "mouse": {1, 2},
    }  # "too" is a stop word here, and "cheese" only ever ends "ate cheese"


def test_a_text_that_repeats_itself_gives_phrases_of_bounded_length():
    found = found_phrases(["zebra " * 5000, "zebra " * 4000], 500)
    assert max(len(phrase.split()) for phrase in found) == 50


def test_base_clusters_join_when_they_share_over_half_of_each():
    spans = [(0, 40), (19, 59), (38, 78), (58, 98), (0, 20)]
    holders = np.array([[start <= row < stop for row in range(100)] for start, stop in spans])
    assert [group.tolist() for group in components(holders, 0.5, 100)] == [[0, 1, 2], [3], [4]]


def test_a_giant_component_breaks_at_its_weakest_link():
    spans = [(0, 40), (2, 42), (20, 60), (22, 62)]
    holders = np.array([[start <= row < stop for row in range(100)] for start, stop in spans])
    assert [group.tolist() for group in components(holders, 0.5, 62)] == [[0, 1, 2, 3]]
    assert [group.tolist() for group in components(holders, 0.5, 61)] == [[0, 1], [2, 3]]


def test_rare_and_common_terms_add_no_length():
    shares = {"zebra": 3, "violin": 4, "granite": 40, "tulip": 41, "comet": 100}
    space = space_of([" ".join(w for w in shares if row < shares[w]) for row in range(100)])
    assert set(space.names(np.flatnonzero(telling_terms(space, 10)))) == {"violin", "granite"}


@pytest.mark.parametrize("ranking", ["cohesion", "score"])
def test_overlaps_left_overs_and_phrases_are_shown(ranking):
    life, trial = "Poor quality of life.", "Two randomized controlled trials."
    texts = [life] * 8 + [trial] * 6 + [f"{life} {trial}", "Zebra.", *WORDS[1:] * 2]
    result = docclust.cluster(texts, k=2, algorithm="stc", ranking=ranking)
    assert [c.members.tolist() for c in result.clusters] == [[*range(8), 14], [*range(8, 15)]]
    assert result.clusters[0].phrases == ["Poor quality of life"]
    assert result.clusters[1].phrases[0].endswith("randomized controlled trials")
    assert result.assignments[14] >= 0 and (result.assignments[15:] == -1).all()
    assert not len(result.unusable)


def test_concept_strings_join_different_wordings():
    texts = ["Breast cancer and tamoxifen.", "Breast neoplasms, tamoxifen."] * 3 + ["Gout."] * 6
    result = docclust.cluster(texts, k=2, algorithm="stc", representation="mesh")
    assert sorted(c.phrases for c in result.clusters) == [
        ["Breast Neoplasms · Tamoxifen"],
        ["Gout"],
    ]


def test_a_subset_is_read_in_its_own_order():
    space = space_of(planted()[0])
    whole, part = read(space), read(space.take(np.array([7, 2])))
    expected = [whole.columns[whole.offsets[row] : whole.offsets[row + 1]] for row in (7, 2)]
    assert part.columns.tolist() == np.concatenate(expected).tolist()
