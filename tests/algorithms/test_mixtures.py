from itertools import islice

import numpy as np
import pytest
from scipy.sparse import csr_matrix
from scipy.special import logsumexp, softmax
from scipy.stats import multivariate_normal

import docclust
from docclust.algorithms.mixtures import Mixture, hard_steps, soft_steps
from docclust.algorithms.pddp import pddp, principal_scores, scatter
from docclust.representations.linear import unit
from tests.algorithms.topics import groups, planted, space_of


def blurred(seed):
    """Unit points in overlapping groups of unequal size, and a poor first model of them."""
    rng = np.random.default_rng(seed)
    centres = rng.normal(size=(4, 6))[rng.choice(4, 400, p=[0.5, 0.3, 0.1, 0.1])]
    points = unit(centres + rng.normal(size=(400, 6))).astype(np.float32)
    return points, Mixture(points[:4] / 2, np.full(4, 0.25), 0.3)


def log_joint(points, model):
    densities = [multivariate_normal(mean, model.variance).logpdf(points) for mean in model.means]
    return np.column_stack(densities) + np.log(model.priors)


@pytest.mark.parametrize("steps", [soft_steps, hard_steps])
@pytest.mark.parametrize("seed", range(5))
def test_the_likelihood_never_falls(steps, seed):
    likelihoods = [step.likelihood for step in islice(steps(*blurred(seed)), 40)]
    assert np.diff(likelihoods).min() > -1e-5
    assert likelihoods[-1] > likelihoods[0] + 0.1


def test_em_follows_equations_5_and_6():
    points, start = blurred(0)
    first, second = islice(soft_steps(points, start), 2)
    joint = log_joint(points, start)
    weights = softmax(joint, axis=1)
    assert np.allclose(first.memberships, weights, atol=1e-5)
    assert first.likelihood == pytest.approx(logsumexp(joint, axis=1).mean(), abs=1e-4)
    means = weights.T @ points / weights.sum(axis=0)[:, None]
    squares = ((points[:, None] - means) ** 2).sum(axis=2)
    assert np.allclose(second.mixture.means, means, atol=1e-5)
    assert np.allclose(second.mixture.priors, weights.mean(axis=0), atol=1e-5)
    assert second.mixture.variance == pytest.approx((weights * squares).sum() / points.size, 1e-4)


@pytest.mark.parametrize("form", [np.asarray, csr_matrix])
def test_sgem_follows_figure_1(form):
    points, start = blurred(1)
    first, second = islice(hard_steps(form(points), start), 2)
    means = np.array([points[first.memberships == c].mean(axis=0) for c in range(4)])
    variance = ((points - means[first.memberships]) ** 2).mean()
    joint = log_joint(points, Mixture(means, np.bincount(first.memberships) / 400, variance))
    assert (second.memberships == joint.argmax(axis=1)).all()
    assert second.likelihood == pytest.approx(joint.max(axis=1).mean(), abs=1e-4)


def test_reallocation_empties_no_leaf_of_the_tree():
    points, start = blurred(2)
    hopeless = Mixture(start.means, np.array([0.4, 0.3, 0.3, 1e-20]), start.variance)
    step = next(hard_steps(points, hopeless, np.arange(400) % 4))
    assert set(step.memberships) == {0, 1, 2, 3}


def test_em_is_less_sure_of_a_record_between_two_topics():
    records, truth = planted((40, 40))
    one, other = (records[list(truth).index(topic)] for topic in (0, 1))
    between = {field: f"{one[field]} {other[field]}" for field in one}
    sureness = docclust.cluster([*records, between], k=2, algorithm="em").probabilities.max(axis=1)
    assert sureness[-1] < sureness[:-1].min()


def test_pddp_matches_a_dense_decomposition():
    vectors = space_of(planted((50, 30, 20, 10))[0]).vectors
    leaves = [np.arange(110)]

    def centred(rows):
        return vectors[rows].toarray() - vectors[rows].toarray().mean(axis=0)

    def spread(rows):
        return np.linalg.norm(centred(rows), axis=1).mean()

    first = np.linalg.svd(centred(leaves[0]))[0][:, 0]
    assert abs(np.corrcoef(first, principal_scores(vectors))[0, 1]) == pytest.approx(1, abs=1e-4)
    assert scatter(vectors) == pytest.approx(spread(leaves[0]), 1e-4)
    for _ in range(3):
        rows = leaves.pop(np.argmax([*map(spread, leaves)]))
        side = np.linalg.svd(centred(rows))[0][:, 0] > 0
        leaves += [rows[side], rows[~side]]
    assert groups(pddp(vectors, 4).assignments) == sorted(rows.tolist() for rows in leaves)
