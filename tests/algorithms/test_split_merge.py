import numpy as np
import pytest
from scipy import sparse

import docclust
from docclust.algorithms.centres import Centres
from docclust.representations.linear import unit
from docclust.representations.space import from_counts
from tests.algorithms.topics import groups
from tests.papers import papers


def topics(sizes, seed=0):
    """Counts in which each topic has its own words and three themes with theirs."""
    rng = np.random.default_rng(seed)
    truth = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    counts = rng.poisson(0.1, (len(truth), 200 + 32 * len(sizes)))
    for row, topic in enumerate(truth):
        own = 200 + 32 * topic
        theme = own + 8 * rng.integers(1, 4)
        counts[row, own : own + 8] += rng.poisson(3, 8)
        counts[row, theme : theme + 8] += rng.poisson(1.5, 8)
    return sparse.csr_matrix(counts), truth


def error(truth, result):
    return docclust.score(truth, result.assignments)["misclassification"]


@pytest.mark.parametrize("sizes", [(900, 30, 30), (5000, 2000, 100, 100)])
def test_small_topics_survive_beside_a_big_one_which_kmeans_cuts_up(sizes):
    counts, truth = topics(sizes)
    assert error(truth, docclust.cluster(counts, k=len(sizes))) < 0.01
    assert error(truth, docclust.cluster(counts, k=len(sizes), algorithm="kmeans")) > 0.2


@pytest.mark.parametrize("sizes", [(60, 60), (300, 40, 40, 40), (40,) * 9, (30,) * 18])
def test_distinct_topics_are_counted(sizes):
    counts, truth = topics(sizes)
    assert groups(docclust.cluster(counts).assignments) == groups(truth)


def test_one_topic_gives_a_page_to_browse():
    counts = sparse.csr_matrix(np.random.default_rng(0).poisson(0.3, (800, 300)))
    sizes = [len(cluster.members) for cluster in docclust.cluster(counts).clusters]
    assert 5 <= len(sizes) <= 15
    assert max(sizes) < 400


def test_order_changes_nothing_even_where_there_is_no_structure():
    rng = np.random.default_rng(0)
    counts, order = sparse.csr_matrix(rng.poisson(0.3, (400, 200))), rng.permutation(400)
    first, second = docclust.cluster(counts), docclust.cluster(counts[order], seed=5)
    assert groups(first.assignments[order]) == groups(second.assignments)


def test_leaving_out_agrees_with_brute_force_before_and_after_a_merge():
    vectors = from_counts(topics((15, 10, 5))[0]).vectors
    dense, fine = vectors.toarray(), np.arange(30) % 4
    centres = Centres.of(vectors, fine, 4)
    for judged in (centres, centres.joined(np.array([0, 1, 0, 2]))):
        own, other, _ = judged.compared()
        for row, home in enumerate(judged.assignments):
            rest = np.arange(30) != row
            sums = [dense[rest & (judged.assignments == c)].sum(0) for c in range(len(judged.gram))]
            cosines = unit(np.array(sums)) @ dense[row]
            assert own[row] == pytest.approx(cosines[home], abs=1e-5)
            assert other[row] == pytest.approx(np.delete(cosines, home).max(), abs=1e-5)


def test_bare_titles_that_repeat_the_query_form_no_topic_and_are_not_central():
    filler = " ".join(f"measure{letter}" for letter in "abcdefghijklmnop")
    full = [f"{r.title}. {r.abstract} {filler}" for r in papers() if r.abstract]
    result = docclust.cluster([*full, *["Asthma."] * 40], k=4)
    themes = [r.extra["theme"] for r in papers() if r.abstract]
    assert docclust.score(themes, result.assignments[: len(full)])["misclassification"] == 0
    assert (result.assignments >= 0).all()
    assert all(cluster.central.max() < len(full) for cluster in result.clusters)
