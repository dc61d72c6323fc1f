import numpy as np
import pytest
from scipy.stats import multivariate_normal
from sklearn.metrics import adjusted_rand_score

import docclust
from docclust.algorithms.kstar import RIDGE, Units, _winners, kstar_means
from tests.algorithms.topics import groups, planted


@pytest.mark.parametrize("seed", range(5))
def test_surplus_seeds_die(seed):
    rng = np.random.default_rng(seed)
    truth = rng.choice(3, 1000, p=[0.3, 0.4, 0.3])
    points = np.array([[1, 1], [1, 5], [5, 5]])[truth] + rng.normal(0, 0.35, (1000, 2))
    assert groups(kstar_means(points, 6, rng)) == groups(truth)


def test_surplus_seeds_die_on_text():
    records, truth = planted((60, 60, 60))
    assert groups(docclust.cluster(records, k=8, algorithm="kstar").assignments) == groups(truth)


def test_a_wide_cluster_keeps_its_edge_beside_a_narrow_one():
    rng = np.random.default_rng(0)
    truth = np.arange(8000) % 2
    wide, narrow = rng.normal(0, 1, (8000, 2)), rng.normal([4, 0], 0.1, (8000, 2))
    points = np.where(truth[:, None], narrow, wide)
    by_nearest_mean = adjusted_rand_score(truth, points[:, 0] > 2)
    assert adjusted_rand_score(truth, kstar_means(points, 2, rng)) > 0.98 > by_nearest_mean


def test_the_winner_is_the_likeliest_gaussian():
    rng = np.random.default_rng(0)
    points, means = rng.normal(size=(300, 4)), rng.normal(size=(5, 4))
    covariances = np.array([np.cov(rng.normal(size=(4, 8))) for _ in means])
    shares = rng.dirichlet(np.full(5, 3))
    ridge = RIDGE * shares @ np.trace(covariances, axis1=1, axis2=2) / 4 * np.eye(4)
    gaussians = map(multivariate_normal, means, covariances + ridge, strict=True)
    expected = (np.column_stack([g.pdf(points) for g in gaussians]) * shares).argmax(axis=1)
    units = Units(means, covariances, shares)
    whitening, volumes = units.metric(10**12, units.pooled())
    single = points.astype(np.float32), means.astype(np.float32)
    assert (_winners(*single, whitening, volumes - 2 * np.log(shares)) == expected).all()


def test_joined_seeds_have_the_moments_of_all_their_inputs():
    points = np.random.default_rng(0).normal(size=(50, 3)).cumsum(axis=0)
    parts = points[:20], points[20:]
    means = np.array([part.mean(axis=0) for part in parts])
    covariances = np.array([np.cov(part.T, bias=True) for part in parts])
    both = Units(means, covariances, np.array([0.4, 0.6])).joined(np.array([1, 0]))
    assert np.allclose(both.means, points.mean(axis=0))
    assert np.allclose(both.covariances, np.cov(points.T, bias=True))
