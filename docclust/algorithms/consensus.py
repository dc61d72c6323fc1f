"""The default method."""

import numpy as np

from docclust.algorithms.interface import Partition
from docclust.algorithms.kmeans import spherical_kmeans
from docclust.representations.linear import unit
from docclust.representations.space import Space


def consensus(space: Space, k: int, rng: np.random.Generator) -> Partition:
    return Partition(spherical_kmeans(unit(space.latent(k + 2)), k, rng))
