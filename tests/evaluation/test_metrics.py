from itertools import permutations
from math import log2

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import docclust
from docclust.errors import InputError, TooLargeError


def scored(table):
    """The scores of a table with a row for each class and a column for each cluster."""
    pairs = [(i, j) for i, row in enumerate(table) for j, n in enumerate(row) for _ in range(n)]
    return docclust.score(*zip(*pairs, strict=True))


def test_table_3_of_yoo_and_hu():
    scores = scored([[20, 0, 0], [0, 50, 0], [0, 3, 27]])
    assert scores["misclassification"] == 0.03
    assert scores["purity"] == 0.97
    assert scores["f_measure"] == pytest.approx(0.2 + 0.5 * 100 / 103 + 0.3 * 54 / 57)
    mixed = -(50 / 53 * log2(50 / 53) + 3 / 53 * log2(3 / 53))
    assert scores["entropy"] == pytest.approx(0.53 * mixed / log2(3))


def test_a_table_in_which_two_classes_want_one_cluster():
    scores = scored([[5, 1], [4, 0]])
    assert scores["misclassification"] == 0.5  # 1 + 4 matched, or 5 + 0
    assert scores["purity"] == 0.6
    assert scores["f_measure"] == pytest.approx(0.6 * 10 / 15 + 0.4 * 8 / 13)
    assert scores["matched_f_measure"] == pytest.approx(0.6 * 2 / 7 + 0.4 * 8 / 13)
    assert scores["precision"] == pytest.approx(0.6 * 5 / 9 + 0.4 * 4 / 9)
    assert scores["recall"] == 0.9


def test_the_example_of_manning_raghavan_and_schutze():
    scores = scored([[5, 1, 2], [1, 4, 0], [0, 1, 3]])
    assert scores["purity"] == pytest.approx(12 / 17)
    assert scores["nmi"] == pytest.approx(0.36, abs=0.005)
    expected = 40 * 44 / 136  # pairs in one cluster, times pairs in one class, over all pairs
    assert scores["ari"] == pytest.approx((20 - expected) / (42 - expected))


def test_records_in_no_cluster_are_errors_and_one_more_group():
    scores = docclust.score(["a", "a", "b", "b"], [0, 0, -1, -1])
    assert scores["misclassification"] == 0.5
    assert scores["purity"] == scores["matched_f_measure"] == scores["ari"] == 1
    assert docclust.score([0, 1], [-1, -1])["misclassification"] == 1


def test_one_class_has_no_entropy():
    assert docclust.score([7, 7, 7], [0, 1, 1])["entropy"] == 0


@pytest.mark.parametrize("missing", [None, float("nan"), pd.NA])
def test_records_without_a_class_are_left_out(missing):
    truth = pd.Series(["a", missing, "b", missing], index=[9, 8, 7, 6])
    assert docclust.score(truth, np.array([0, 0, 1, 1])) == docclust.score([0, 1], [0, 1])


@pytest.mark.parametrize(
    ("truth", "assignments", "message"),
    [
        ([0, 1], [0], "2 classes but 1 assignments"),
        ([], [], "nothing to score"),
        ([["a"], ["b"]], [0, 1], "not a list"),
        ("topic", [0, 1, 0, 1, 0], "as a list"),
    ],
)
def test_bad_input_is_explained(truth, assignments, message):
    with pytest.raises(InputError, match=message):
        docclust.score(truth, assignments)


def test_identifiers_are_refused():
    with pytest.raises(TooLargeError, match="identifiers"):
        docclust.score(range(6000), range(6000))


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(-1, 3)), min_size=1, max_size=30))
def test_matching_is_the_best_of_all_and_order_does_not_matter(pairs):
    scores = docclust.score(*zip(*pairs, strict=True))
    best = max(sum(to[c] == cluster for c, cluster in pairs) for to in permutations(range(4)))
    assert scores["misclassification"] == pytest.approx(1 - best / len(pairs))
    assert scores["matched_f_measure"] <= scores["f_measure"] + 1e-12
    assert docclust.score(*zip(*reversed(pairs), strict=True)) == pytest.approx(scores)
