"""Spherical k-means that moves one record at a time, as CLUTO does (Zhao and Karypis, 2004).

The criterion is the sum of the norms of the clusters' composite vectors. A record moves whenever
that gains, which escapes optima at which batch updates stick.
"""

import numpy as np

from docclust.algorithms.interface import Partition
from docclust.arrays import Floats, Ints, Sparse, kernel, on_threads
from docclust.representations.linear import add_rows, as_sparse, extended, project_row
from docclust.representations.space import Space

SAMPLE_PER_CLUSTER = 400
"""Starts are compared on a sample of this many records a cluster; the best is refined on all."""

PASSES = 20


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

    def start(draws: Floats) -> tuple[float, Ints]:
        parts = matrix.indptr, matrix.indices, matrix.data
        assignments = _seed(*parts, matrix.shape[1], draws)
        return _improve(*parts, matrix.shape[1], assignments, k), assignments

    draws = rng.random((starts, k))
    results = on_threads(start, draws) if matrix.nnz > 20_000 else map(start, draws)
    return max(results, key=lambda result: result[0])[1]


def refine(points: Sparse | Floats, assignments: Ints, k: int) -> Ints:
    """A partition of unit rows, improved until hardly any record gains by moving."""
    matrix, improved = as_sparse(points), assignments.astype(np.int32)
    _improve(matrix.indptr, matrix.indices, matrix.data, matrix.shape[1], improved, k)
    return improved


@kernel
def _seed(indptr: Ints, indices: Ints, data: Floats, width: int, draws: Floats) -> Ints:
    """K-means++ seeds, with each row assigned to its nearest."""
    size = len(indptr) - 1
    assignments = np.zeros(size, np.int32)
    distances = np.full(size, 2.0)
    seed = np.zeros(width, np.float32)
    for cluster, draw in enumerate(draws):
        running = np.cumsum(distances)
        chosen = min(np.searchsorted(running, draw * running[-1], side="right"), size - 1)
        for at in range(indptr[chosen], indptr[chosen + 1]):
            seed[indices[at]] = data[at]
        for row in range(size):
            cosine = np.float32(0)
            for place in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
                cosine += data[place] * seed[np.uint32(indices[place])]
            distance = max(1.0 - cosine, 1e-9)
            if distance < distances[row] and distances[row] > 0:
                assignments[row], distances[row] = cluster, distance
        assignments[chosen], distances[chosen] = cluster, 0
        seed[:] = 0
    return assignments


@kernel
def _improve(
    indptr: Ints, indices: Ints, data: Floats, width: int, assignments: Ints, k: int
) -> float:
    """Move rows in place, and return the criterion."""
    lanes = k if k < 3 else (k + 7) // 8 * 8
    sums = np.zeros((width, lanes), np.float32)
    add_rows(indptr, indices, data, assignments, sums)
    squares, sizes = np.zeros(lanes), np.zeros(k, np.int64)
    for term in range(width):
        for cluster in range(lanes):
            squares[cluster] += sums[term, cluster] ** 2
    for cluster in assignments:
        sizes[cluster] += 1
    norms, dots = np.sqrt(squares), np.empty(lanes, np.float32)
    for _ in range(PASSES):
        moves = 0
        for row, old in enumerate(assignments):
            if sizes[old] == 1:
                continue
            project_row(indptr, indices, data, row, sums, dots)
            without = max(squares[old] - 2 * dots[old] + 1, 0)
            new, best = old, norms[old] - np.sqrt(without) + 1e-6
            for cluster in range(k):
                joined = squares[cluster] + 2 * dots[cluster] + 1
                if joined > (norms[cluster] + best) ** 2 and cluster != old:
                    new, best = cluster, np.sqrt(joined) - norms[cluster]
            if new != old:
                for at in range(indptr[row], indptr[row + 1]):
                    sums[np.uint64(indices[at]), old] -= data[at]
                    sums[np.uint64(indices[at]), new] += data[at]
                squares[old], squares[new] = without, squares[new] + 2 * dots[new] + 1
                norms[old], norms[new] = np.sqrt(squares[old]), np.sqrt(squares[new])
                sizes[old] -= 1
                sizes[new] += 1
                assignments[row] = new
                moves += 1
        if moves <= len(assignments) // 500:
            break
    return norms.sum()
