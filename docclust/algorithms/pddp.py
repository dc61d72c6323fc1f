"""Principal direction divisive partitioning (Boley, 1998), the first stage of LPR."""

import numpy as np

from docclust.algorithms.divisive import divide
from docclust.algorithms.interface import Partition
from docclust.arrays import Bools, Floats, Ints, Sparse
from docclust.representations.latent import eigenvectors
from docclust.representations.linear import composites, multiply

BLOCK, ROUNDS = 8, 8
SAMPLE = 20_000
"""A larger leaf's direction is found from this many of its rows."""

SAME = 2e-3
"""Rows whose mean distance to their centroid is less differ by rounding alone."""


def pddp(vectors: Sparse, k: int) -> Partition:
    """Cut the leaf of greatest scatter at its mean, across its first principal direction."""

    def split(rows: Ints) -> Bools | None:
        leaf = vectors[rows]
        return principal_scores(leaf) > 0 if scatter(leaf) > SAME else None

    return divide(vectors.shape[0], k, split, lambda rows: scatter(vectors[rows]))


def scatter(vectors: Sparse) -> float:
    """The mean distance from unit rows to their centroid."""
    size = vectors.shape[0]
    centroid = composites(vectors, np.zeros(size, np.int32), 1)[0] / size
    squares = 1 - 2 * (vectors @ centroid) + centroid @ centroid
    return float(np.sqrt(np.maximum(squares, 0)).mean())


def principal_scores(vectors: Sparse) -> Floats:
    """Each row's place along the first principal direction, up to scale.

    The products are centred instead of the matrix, which therefore stays sparse.
    """
    size, rng = vectors.shape[0], np.random.default_rng(0)
    some = vectors if size <= SAMPLE else vectors[rng.choice(size, SAMPLE, replace=False)]
    transposed = some.T.tocsr()

    def centred_gram(block: Floats) -> Floats:
        product = multiply(some, multiply(transposed, block - block.mean(axis=0)))
        return product - product.mean(axis=0)

    start = rng.standard_normal((some.shape[0], BLOCK), np.float32)
    scores = vectors @ (transposed @ eigenvectors(centred_gram, start, ROUNDS)[1][:, 0])
    return scores - scores.mean()
