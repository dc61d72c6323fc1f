import numpy as np
import pytest
from scipy.sparse import csr_matrix
from sklearn.metrics import cohen_kappa_score, silhouette_score
from sklearn.preprocessing import normalize

from docclust.algorithms.interface import Method
from docclust.evaluation import keyless
from docclust.evaluation.flows import Named, aligned, flow
from docclust.representations.corpus import Corpus
from docclust.representations.space import from_counts, represent
from tests.papers import papers


@pytest.fixture(params=range(3))
def case(request):
    """Unit rows in loose groups, and assignments with a gap in their numbers and a singleton."""
    rng = np.random.default_rng(request.param)
    assignments = rng.choice([0, 1, 3], 60)
    points = normalize(rng.random((60, 12)) ** 4 + 0.4 * np.eye(12)[assignments])
    assignments[0] = 5
    return points, csr_matrix(points, dtype=np.float32), assignments


def test_silhouette_equals_the_pairwise_one(case):
    points, vectors, assignments = case
    expected = silhouette_score(points, assignments, metric="cosine")
    assert keyless.silhouette(vectors, assignments) == pytest.approx(expected, abs=1e-5)


def test_records_in_no_cluster_count_as_zero(case):
    points, vectors, assignments = case
    expected = silhouette_score(points[:30], assignments[:30], metric="cosine") / 2
    assignments[30:] = -1
    assert keyless.silhouette(vectors, assignments) == pytest.approx(expected, abs=1e-5)


def test_cohesion_is_the_mean_cosine_with_the_centre(case):
    points, vectors, assignments = case
    centres = normalize([points[assignments == own].mean(axis=0) for own in assignments])
    expected = (points * centres).sum(axis=1).mean()
    assert keyless.cohesion(vectors, assignments) == pytest.approx(expected, abs=1e-5)


def test_agreement_is_kappa_with_each_record_left_out(case):
    points, vectors, assignments = case
    predicted = []
    for row, point in enumerate(points):
        rest, theirs = np.delete(points, row, axis=0), np.delete(assignments, row)
        keys = np.unique(theirs)
        centres = normalize([rest[theirs == key].sum(axis=0) for key in keys])
        predicted.append(keys[(centres @ point).argmax()])
    expected = cohen_kappa_score(assignments, predicted)
    assert keyless.agreement(vectors, assignments) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("assignments", "expected"), [([0, 0, 1, 1, -1], 1), ([0, 0, 0, 1], 0.8113), ([0, 0], 0)]
)
def test_balance(assignments, expected):
    assert keyless.balance(np.array(assignments)) == pytest.approx(expected, abs=1e-4)


def test_the_true_themes_outscore_random_groups_and_no_groups():
    records = papers()
    yardstick = keyless.Yardstick(records, Corpus.of(records), np.arange(240))
    true = yardstick.measure(np.arange(240) % 4)
    chance = yardstick.measure(np.random.default_rng(0).integers(0, 4, 240))
    assert true["mesh_agreement"] == 1 and abs(chance["mesh_agreement"]) < 0.2
    assert true["silhouette"] > 0.2 > 0 > chance["silhouette"]
    assert set(yardstick.measure(np.full(240, -1)).values()) == {0}


def test_themes_are_stable_and_noise_is_not():
    noise = from_counts(csr_matrix(np.random.default_rng(0).binomial(1, 0.2, (300, 200))))
    themes, method = represent(Corpus.of(papers())), Method("kmeans", k=4)
    assert keyless.Resampler(themes).stability(method) == [1, 1, 1]
    assert max(keyless.Resampler(noise).stability(method)) < 0.2


def test_a_cluster_that_persists_keeps_its_number():
    before = Named(np.array([0, 0, 0, 1, 1, -1]), {0: "a", 1: "b"})
    after = Named(np.array([2, 2, 1, 0, 0, -1]), {0: "b", 1: "new", 2: "a"})
    _, matched = aligned([before, after])
    assert matched.names == {0: "a", 1: "b", 2: "new"}
    assert flow(before.assignments, matched.assignments) == [
        (-1, -1, 1),
        (0, 0, 2),
        (0, 2, 1),
        (1, 1, 2),
    ]
