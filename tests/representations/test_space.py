import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from docclust.errors import InputError
from docclust.representations import neighbours
from docclust.representations.corpus import Corpus
from docclust.representations.linear import composites, multiply, unit
from docclust.representations.space import from_counts, represent
from tests.algorithms.topics import planted, space_of


def random_counts(seed, shape=(60, 40)):
    rng = np.random.default_rng(seed)
    return rng.poisson(3, shape) * (rng.random(shape) < 0.4)


@given(st.integers(0, 1000))
def test_weights_follow_the_formula(seed):
    counts = random_counts(seed)
    df, cf = (counts > 0).sum(axis=0), counts.sum(axis=0)
    dense = np.log1p(counts) * np.sqrt(np.log(60.5 / df)) * np.log((cf + 3.9) / (df + 3))
    space = from_counts(sparse.csr_array(counts))
    assert np.allclose(space.vectors.toarray(), unit(dense), atol=1e-5)
    assert np.array_equal(space.counts.toarray(), counts)


@given(st.integers(0, 1000), st.integers(1, 40))
def test_the_kernels_agree_with_numpy(seed, width):
    rng = np.random.default_rng(seed)
    counts, dense, groups = random_counts(seed), rng.random((40, width)), rng.integers(-1, 3, 60)
    matrix = sparse.csr_matrix(counts, dtype=np.float32)
    assert np.allclose(multiply(matrix, dense), counts @ dense, rtol=1e-4)
    assert np.allclose(
        composites(matrix, groups, 3), [counts[groups == c].sum(0) for c in range(3)]
    )


def test_stored_zeros_and_repeated_cells_count_as_their_sums_and_the_input_is_untouched():
    untidy = sparse.csr_matrix(([1.0, 2, 0, 1, 4, 2], [1, 1, 2, 0, 1, 0], [0, 4, 6]), dtype="f4")
    tidy = sparse.csr_matrix([[1, 3, 0], [2, 4, 0]])
    assert np.allclose(from_counts(untidy).vectors.toarray(), from_counts(tidy).vectors.toarray())
    assert untidy.indices.tolist() == [1, 1, 2, 0, 1, 0]


@pytest.mark.parametrize("bad", [-1, np.nan, np.inf])
def test_counts_that_are_no_counts_are_refused(bad):
    with pytest.raises(InputError, match="finite and not negative"):
        from_counts(sparse.csr_matrix([[1, bad], [1, 1]]))


def test_a_record_of_rare_words_is_kept_and_an_empty_one_is_not():
    space = space_of(["asthma inhaler", "asthma inhaler", "zebrafish", "", "the of"])
    assert space.rows.tolist() == [0, 1, 2]


def test_what_a_subset_shares_loses_its_weight():
    records, truth = planted()
    corpus = Corpus([r["title"] for r in records], [r["abstract"] for r in records])

    def weight(rows):
        space = represent(corpus, rows=rows)
        names = [name.lower() for name in space.names(range(len(space.columns)))]
        return space.vectors[:, names.index("asthma")].max()

    assert weight(np.flatnonzero(truth == 0)) < weight(None) / 2


def test_words_and_concepts_weigh_the_same():
    space = space_of(planted()[0], "words+mesh")
    squares = space.vectors.toarray() ** 2
    assert np.allclose(squares[:, space.columns >= 0].sum(axis=1), 0.5, atol=1e-5)
    assert np.allclose(squares.sum(axis=1), 1, atol=1e-5)


def test_lsa_agrees_with_the_exact_decomposition():
    space = space_of(planted((60, 40, 30, 20))[0])
    left, values, _ = np.linalg.svd(space.vectors.toarray(), full_matrices=False)
    assert np.allclose(abs(space.latent(4)), abs(left[:, :4] * values[:4]), atol=1e-3)


@pytest.mark.parametrize(("size", "recall"), [(2, 1), (17, 1), (700, 1), (6000, 0.95)])
def test_neighbours_agree_with_brute_force(size, recall):
    rng = np.random.default_rng(0)
    points = unit(rng.normal(size=(30, 12))[rng.integers(30, size=size)] + rng.random((size, 12)))
    found, cosines = neighbours.nearest(points, 15)
    exact = points[:300] @ points.T
    np.fill_diagonal(exact, -2)
    assert np.allclose(np.take_along_axis(exact, found[:300], 1), cosines[:300], atol=1e-5)
    last = np.sort(exact)[:, -found.shape[1], None]
    assert (cosines[:300] >= last - 1e-5).mean() >= recall


def test_identical_points_have_neighbours_other_than_themselves():
    found, _ = neighbours.nearest(unit(np.ones((4000, 3))), 15)
    assert (found != np.arange(4000)[:, None]).all()
    assert (np.diff(np.sort(found)) > 0).all()
