"""The few matrix products on which clustering spends its time."""

import numpy as np
from scipy.sparse import csr_matrix

from docclust.arrays import Floats, Ints, Sparse, in_ranges, kernel


@kernel
def padded(columns: int) -> int:
    """A dense matrix's width, rounded up to whole SIMD registers for `project_row`."""
    return (columns + 7) // 8 * 8


@kernel
def project_row(
    indptr: Ints, indices: Ints, data: Floats, row: int, dense: Floats, out: Floats
) -> None:
    """Set `out` to one sparse row times a dense matrix.

    Four terms are added at a time, and indexes are unsigned, so that the loop is vectorised.
    """
    width = np.uint64(dense.shape[1])
    at, stop = indptr[row], indptr[row + 1]
    for j in range(width):
        out[j] = 0
    while at + 4 <= stop:
        a, b = np.uint64(indices[at]), np.uint64(indices[at + 1])
        c, d = np.uint64(indices[at + 2]), np.uint64(indices[at + 3])
        p, q, r, s = data[at], data[at + 1], data[at + 2], data[at + 3]
        for j in range(width):
            out[j] += p * dense[a, j] + q * dense[b, j] + r * dense[c, j] + s * dense[d, j]
        at += 4
    for rest in range(at, stop):
        a, p = np.uint64(indices[rest]), data[rest]
        for j in range(width):
            out[j] += p * dense[a, j]


@kernel
def _multiply(
    indptr: Ints, indices: Ints, data: Floats, dense: Floats, out: Floats, start: int, stop: int
) -> None:
    for row in range(start, stop):
        project_row(indptr, indices, data, row, dense, out[row])


def multiply(matrix: Sparse, dense: Floats) -> Floats:
    """A CSR matrix times a dense one, in float32."""
    dense = np.ascontiguousarray(dense, dtype=np.float32)
    out = np.empty((matrix.shape[0], dense.shape[1]), dtype=np.float32)
    parts = matrix.indptr, matrix.indices, matrix.data
    least = matrix.shape[0] * 8_000_000 // max(1, matrix.nnz * dense.shape[1]) + 1
    in_ranges(lambda start, stop: _multiply(*parts, dense, out, start, stop), len(out), least)
    return out


@kernel
def add_rows(indptr: Ints, indices: Ints, data: Floats, assignments: Ints, sums: Floats) -> None:
    """Add each row to its cluster's column of `sums`, passing over rows in no cluster."""
    for row, cluster in enumerate(assignments):
        if cluster >= 0:
            for at in range(indptr[row], indptr[row + 1]):
                sums[np.uint64(indices[at]), np.uint64(cluster)] += data[at]


def composites(matrix: Sparse, assignments: Ints, k: int) -> Floats:
    """The sum of each cluster's rows: shape (k, columns)."""
    sums = np.zeros((matrix.shape[1], k), dtype=np.float32)
    add_rows(matrix.indptr, matrix.indices, matrix.data, assignments.astype(np.int32), sums)
    return sums.T


def extended(matrix: Sparse, rows: Ints, found: Ints, k: int) -> Ints:
    """A partition of some rows, with each other row at the nearest of its centres."""
    assignments = np.full(matrix.shape[0], -1, np.int32)
    assignments[rows] = found
    if len(rows) == len(assignments):
        return assignments
    nearest = multiply(matrix, unit(composites(matrix, assignments, k)).T).argmax(axis=1)
    return np.where(assignments < 0, nearest, assignments)


def unit(points: Floats) -> Floats:
    """Rows scaled to unit length; zero rows stay zero."""
    lengths = np.sqrt(np.einsum("ij,ij->i", points, points))[:, None]
    return points / np.maximum(lengths, 1e-12)


def as_sparse(points: Sparse | Floats) -> Sparse:
    """Dense rows in CSR form, so that one kernel serves term vectors and LSA coordinates."""
    if not isinstance(points, np.ndarray):
        return points
    size, dims = points.shape
    indices = np.tile(np.arange(dims, dtype=np.int32), size)
    indptr = np.arange(size + 1, dtype=np.int32) * dims
    return csr_matrix((points.astype(np.float32).ravel(), indices, indptr), shape=points.shape)
