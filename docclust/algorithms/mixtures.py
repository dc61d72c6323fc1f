"""Mixtures of spherical Gaussians with one variance: EM, sGEM and LPR (second paper, section 3).

All points have unit length, so a squared distance is 1 − 2 x·m + ‖m‖², and sparse points stay
sparse.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from docclust.algorithms.gaussians import coordinates, sample, seeds
from docclust.algorithms.interface import Partition
from docclust.algorithms.pddp import pddp
from docclust.arrays import Floats, Ints, Sparse
from docclust.representations.linear import as_sparse, composites, multiply
from docclust.representations.space import Space

STEPS, MAX_DIMENSIONS = 100, 100
SAMPLE_PER_CLUSTER, MAX_SAMPLE = 200, 10_000
"""Starts are compared on a sample of this many records a cluster; the best is run on all."""

LEAST_SCATTER = 1e-4
"""A floor on the mean squared distance to the centres, for clusters of identical records."""


@dataclass(frozen=True, eq=False)
class Mixture:
    """The model's parameters."""

    means: Floats  # (k, dimensions)
    priors: Floats  # (k,)
    variance: float

    def log_joint(self, points: Sparse | Floats) -> Floats:
        """log p(point, cluster), shape (k, points)."""
        if isinstance(points, np.ndarray):
            scores = self.means @ points.T
        else:
            scores = np.ascontiguousarray(multiply(points, self.means.T).T)
        squares = np.einsum("ij,ij->i", self.means, self.means)
        scale = self.means.shape[1] / 2 * np.log(2 * np.pi * self.variance)
        scores -= ((1 + squares) / 2)[:, None]
        scores /= self.variance
        scores += (np.log(self.priors) - scale).astype(np.float32)[:, None]
        return scores


@dataclass(frozen=True, eq=False)
class Step:
    """A model, and what its E step found."""

    mixture: Mixture
    likelihood: float  # log-likelihood for each record; the complete one where steps are hard
    memberships: NDArray[Any]  # probabilities (points, k) if soft, or each point's cluster


type Steps = Callable[[Floats, Mixture], Iterator[Step]]


def em(
    space: Space, k: int, rng: np.random.Generator, dimensions: int, starts: int, tolerance: float
) -> Partition:
    """Soft assignments, which are kept as membership probabilities."""
    points = coordinates(space, dimensions or min(k + 2, MAX_DIMENSIONS))
    probabilities = _best(soft_steps, points, k, rng, starts, tolerance)
    return Partition(probabilities.argmax(axis=1), probabilities=probabilities)


def sgem(
    space: Space, k: int, rng: np.random.Generator, dimensions: int, starts: int, tolerance: float
) -> Partition:
    """Hard assignments, with priors (figure 1)."""
    points = coordinates(space, dimensions or min(k + 2, MAX_DIMENSIONS))
    return Partition(_best(hard_steps, points, k, rng, starts, tolerance))


def lpr(space: Space, k: int, rng: np.random.Generator, tolerance: float) -> Partition:
    """PDDP, then sGEM from its leaves, both on the term vectors. The tree is PDDP's."""
    leaves = pddp(space.vectors, k)
    mixture = _fit_hard(space.vectors, leaves.assignments, int(leaves.assignments.max()) + 1)
    last = converge(hard_steps(space.vectors, mixture, leaves.assignments), tolerance)
    return replace(leaves, assignments=last.memberships)


def soft_steps(points: Floats, mixture: Mixture) -> Iterator[Step]:
    """EM's steps, without end. The M step divides by the sum of the weights, not by m."""
    while True:
        weights = mixture.log_joint(points)
        peaks = weights.max(axis=0)
        weights -= peaks
        np.exp(np.maximum(weights, -60, out=weights), out=weights)  # denormal numbers are slow
        totals = weights.sum(axis=0)
        weights /= totals
        likelihood = float((peaks + np.log(totals)).mean(dtype=np.float64))
        yield Step(mixture, likelihood, weights.T)
        mixture = _fit(weights @ points, weights.sum(axis=1, dtype=np.float64))


def hard_steps(
    points: Sparse | Floats, mixture: Mixture, before: Ints | None = None
) -> Iterator[Step]:
    """sGEM's steps, without end. A cluster that would lose every record keeps them for a step."""
    k, matrix = len(mixture.means), as_sparse(points)
    while True:
        scores = mixture.log_joint(points)
        assignments = scores.argmax(axis=0)
        while before is not None:
            last_ones = np.bincount(assignments, minlength=k)[before] == 0
            if not last_ones.any():
                break
            assignments[last_ones] = before[last_ones]
        likelihood = scores[assignments, np.arange(len(assignments))].mean(dtype=np.float64)
        yield Step(mixture, float(likelihood), assignments)
        mixture, before = _fit_hard(matrix, assignments, k), assignments


def converge(steps: Iterator[Step], tolerance: float) -> Step:
    """The first step that gains less than the tolerance."""
    reached = -np.inf
    for step in islice(steps, STEPS):
        if step.likelihood - reached <= tolerance:
            break
        reached = step.likelihood
    return step


def _best(
    steps: Steps, points: Floats, k: int, rng: np.random.Generator, starts: int, tolerance: float
) -> NDArray[Any]:
    some = sample(points, min(k * SAMPLE_PER_CLUSTER, MAX_SAMPLE), rng)
    tries = (converge(steps(some, _start(some, k, rng)), tolerance) for _ in range(starts))
    best = max(tries, key=lambda step: step.likelihood)
    if some is not points:
        best = converge(steps(points, best.mixture), tolerance)
    return best.memberships


def _start(points: Floats, k: int, rng: np.random.Generator) -> Mixture:
    nearest = (points @ seeds(points, k, rng).T).argmax(axis=1)
    return _fit_hard(as_sparse(points), nearest, k)


def _fit_hard(points: Sparse, assignments: Ints, k: int) -> Mixture:
    return _fit(composites(points, assignments, k), np.bincount(assignments, minlength=k))


def _fit(sums: Floats, sizes: Floats | Ints) -> Mixture:
    """The M step, from each cluster's weighted sum of points and its total weight."""
    weights: Floats = np.maximum(sizes, 1e-30)
    means, priors = (sums / weights[:, None]).astype(np.float32), weights / weights.sum()
    scatter = 1 - priors @ np.einsum("ij,ij->i", means, means, dtype=np.float64)
    return Mixture(means, priors, max(float(scatter), LEAST_SCATTER) / means.shape[1])
