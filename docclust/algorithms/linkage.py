"""Agglomerative clustering on cosine distance, and Buckshot, which uses it on a sample."""

import numpy as np

from docclust.algorithms.interface import Partition
from docclust.algorithms.kmeans import refine
from docclust.algorithms.merging import merge_all
from docclust.arrays import Floats, Ints, Sparse, in_ranges, kernel
from docclust.representations.linear import extended
from docclust.representations.space import Space


def single(space: Space, k: int, rng: np.random.Generator) -> Partition:
    return agglomerate(space.vectors, k, "single")


def complete(space: Space, k: int, rng: np.random.Generator) -> Partition:
    return agglomerate(space.vectors, k, "complete")


def average(space: Space, k: int, rng: np.random.Generator) -> Partition:
    return agglomerate(space.vectors, k, "average")


def buckshot(space: Space, k: int, rng: np.random.Generator) -> Partition:
    """K-means from the centres that average link finds in √(kn) records (Cutting et al., 1992)."""
    rows = rng.choice(space.size, round((k * space.size) ** 0.5), replace=False)
    seeds = agglomerate(space.vectors[rows], k, "average").assignments
    return Partition(refine(space.vectors, extended(space.vectors, rows, seeds, k), k))


def agglomerate(vectors: Sparse, k: int, rule: str) -> Partition:
    """Merge unit rows until k clusters are left. The merges after that are the clusters' tree."""
    size = vectors.shape[0]
    children, heights = merge_all(cosine_distances(vectors), size, rule)
    made = size - k

    top = np.arange(2 * size - 1)
    top[children[:made]] = size + np.arange(made)[:, None]
    while (top[top] != top).any():
        top = top[top]
    roots, assignments = np.unique(top[:size], return_inverse=True)

    numbers = np.arange(2 * size - 1) - (size + made) + k
    numbers[roots] = np.arange(k)
    joined, spans = numbers[children[made:]], [1] * k
    for left, right in joined:
        spans.append(spans[left] + spans[right])
    return Partition(assignments, tree=np.column_stack([joined, heights[made:], spans[k:]]))


def cosine_distances(vectors: Sparse) -> Floats:
    """The distances of all pairs of unit rows, in SciPy's condensed order."""
    size, by_term = vectors.shape[0], vectors.tocsc()
    distances = np.empty(size * (size - 1) // 2)
    rows = vectors.indptr, vectors.indices, vectors.data
    postings = by_term.indptr, by_term.indices, by_term.data
    in_ranges(lambda start, stop: _fill(rows, postings, distances, start, stop), size)
    return distances


@kernel
def _fill(
    rows: tuple[Ints, Ints, Floats],
    postings: tuple[Ints, Ints, Floats],
    distances: Floats,
    start: int,
    stop: int,
) -> None:
    """Each row against the later rows that share a term with it; all others are at distance 1."""
    (indptr, terms, weights), (starts, holders, held) = rows, postings
    size = len(indptr) - 1
    cosines = np.zeros(size, np.float32)
    for row in range(start, stop):
        for at in range(indptr[row], indptr[row + 1]):
            first, end, weight = starts[terms[at]], starts[terms[at] + 1], weights[at]
            later = first + np.searchsorted(holders[first:end], row, side="right")
            for place in range(np.uint64(later), np.uint64(end)):
                cosines[np.uint32(holders[place])] += weight * held[place]
        line, found = distances[row * (2 * size - row - 1) // 2 :], cosines[row + 1 :]
        for other in range(len(found)):
            line[other] = max(1.0 - found[other], 0.0)
            found[other] = 0
