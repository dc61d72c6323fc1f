"""What the Gaussian methods share: the space in which they model records, and their seeds."""

import numpy as np
from sklearn.cluster import kmeans_plusplus

from docclust.arrays import Floats
from docclust.representations.linear import unit
from docclust.representations.space import Space


def coordinates(space: Space, dimensions: int) -> Floats:
    """The records on the unit sphere of an LSA space.

    Among thousands of terms, a Gaussian is so narrow that no record leaves its first cluster.
    """
    return unit(space.latent(dimensions))


def sample(points: Floats, size: int, rng: np.random.Generator) -> Floats:
    """At most `size` of the points, enough to fit a model that is then applied to all."""
    return points if len(points) <= size else points[rng.choice(len(points), size, replace=False)]


def seeds(points: Floats, k: int, rng: np.random.Generator) -> Floats:
    """K of the points, spread out by k-means++."""
    return kmeans_plusplus(points, k, random_state=int(rng.integers(2**31)))[0]
