"""Spherical k-means that moves one record at a time, as CLUTO does (Zhao and Karypis, 2004).

The criterion is the sum of the norms of the clusters' composite vectors. A record moves whenever
that gains, which escapes optima at which batch updates stick.
"""

import numpy as np

from docclust.algorithms.interface import Partition
from docclust.arrays import Floats, Ints, Sparse, kernel, on_threads
from docclust.representations.linear import add_rows, as_sparse, extended, padded, project_row
from docclust.representations.space import Space

SAMPLE_PER_CLUSTER = 400
"""Starts are compared on a sample of this many records a cluster; the best is refined on all."""

PASSES = 20

CLUSTERS_AT_ONCE = 128
"""Starts share one walk over the rows while they have no more clusters than this between them."""

STARTS_PER_THREAD = 5  # so that the usual ten keep two cores busy


def kmeans(space: Space, k: int, rng: np.random.Generator, starts: int) -> Partition:
    return Partition(spherical_kmeans(space.vectors, k, rng, starts))


def spherical_kmeans(
    points: Sparse | Floats, k: int, rng: np.random.Generator, starts: int = 10
) -> Ints:
    """The best of several starts on unit rows, sparse or dense. No cluster is empty."""
    matrix = as_sparse(points)
    size = matrix.shape[0]
    if size > 1.5 * k * SAMPLE_PER_CLUSTER:
        rows = rng.choice(size, k * SAMPLE_PER_CLUSTER, replace=False)
        found = spherical_kmeans(matrix[rows], k, rng, starts)
        return refine(matrix, extended(matrix, rows, found, k), k)

    parts = matrix.indptr, matrix.indices, matrix.data, matrix.shape[1]
    assignments = _seed(*parts, rng.random((starts, k)))

    def improve(batch: Ints) -> Floats:
        return _improve(*parts, batch, k)

    threaded = matrix.nnz > 20_000
    together = max(1, min(CLUSTERS_AT_ONCE // k, STARTS_PER_THREAD if threaded else starts))
    batches = [assignments[at : at + together] for at in range(0, starts, together)]
    criteria = on_threads(improve, batches) if threaded else [*map(improve, batches)]
    return assignments[np.concatenate(criteria).argmax()]


def refine(points: Sparse | Floats, assignments: Ints, k: int) -> Ints:
    """A partition of unit rows, improved until hardly any record gains by moving."""
    matrix, improved = as_sparse(points), assignments.astype(np.int32)
    _improve(matrix.indptr, matrix.indices, matrix.data, matrix.shape[1], improved[None], k)
    return improved


@kernel
def _seed(indptr: Ints, indices: Ints, data: Floats, width: int, draws: Floats) -> Ints:
    """For each start, a row of `draws`: k-means++ seeds, with each row assigned to its nearest."""
    size, (starts, k) = len(indptr) - 1, draws.shape
    assignments, distances = np.zeros((starts, size), np.int32), np.full((starts, size), 2.0)
    seeds = np.zeros((width, padded(starts)), np.float32)
    cosines = np.empty(seeds.shape[1], np.float32)
    for cluster in range(k):
        seeds[:] = 0
        for start in range(starts):
            running = np.cumsum(distances[start])
            drawn = np.searchsorted(running, draws[start, cluster] * running[-1], side="right")
            chosen = min(drawn, size - 1)
            for at in range(indptr[chosen], indptr[chosen + 1]):
                seeds[indices[at], start] = data[at]
            assignments[start, chosen], distances[start, chosen] = cluster, 0
        for row in range(size):
            project_row(indptr, indices, data, row, seeds, cosines)
            for start in range(starts):
                distance = max(1.0 - cosines[start], 1e-9)
                if distance < distances[start, row]:
                    assignments[start, row], distances[start, row] = cluster, distance
    return assignments


@kernel
def _improve(
    indptr: Ints, indices: Ints, data: Floats, width: int, assignments: Ints, k: int
) -> Floats:
    """Move rows in place in each start, a row of `assignments`, and return their criteria.

    The starts' clusters lie side by side, so that one product compares a row with them all.
    """
    starts, size = assignments.shape
    lanes = padded(starts * k)
    sums, sizes = np.zeros((width, lanes), np.float32), np.zeros(lanes, np.int64)
    for number, given in enumerate(assignments):
        own = given + np.int32(number * k)
        add_rows(indptr, indices, data, own, sums)
        for home in own:
            sizes[home] += 1
    squares = np.zeros(lanes)
    for term in range(width):
        for lane in range(lanes):
            squares[lane] += sums[term, lane] ** 2
    norms, dots = np.sqrt(squares), np.empty(lanes, np.float32)
    unsettled = np.arange(starts)
    for _ in range(PASSES):
        moves = np.zeros(starts, np.int64)
        for row in range(size):
            project_row(indptr, indices, data, row, sums, dots)
            for start in unsettled:
                first = np.uint64(start * k)
                old = first + np.uint64(assignments[start, row])
                if sizes[old] == 1:
                    continue
                without = max(squares[old] - 2 * dots[old] + 1, 0)
                new, best = old, norms[old] - np.sqrt(without) + 1e-6
                for offset in range(k):
                    cluster = first + np.uint64(offset)
                    joined = squares[cluster] + 2 * dots[cluster] + 1
                    if joined > (norms[cluster] + best) ** 2 and cluster != old:
                        new, best = cluster, np.sqrt(joined) - norms[cluster]
                if new != old:
                    for at in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
                        column, weight = np.uint64(indices[at]), data[at]
                        sums[column, old] -= weight
                        sums[column, new] += weight
                    squares[old], squares[new] = without, squares[new] + 2 * dots[new] + 1
                    norms[old], norms[new] = np.sqrt(squares[old]), np.sqrt(squares[new])
                    sizes[old] -= 1
                    sizes[new] += 1
                    assignments[start, row] = new - first
                    moves[start] += 1
        unsettled = np.flatnonzero(moves > size // 500)
        if not len(unsettled):
            break
    return norms[: starts * k].reshape(starts, k).sum(axis=1)
